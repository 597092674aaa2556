"""The Logistico map editor. The browser keeps the draft, and the server checks it."""
