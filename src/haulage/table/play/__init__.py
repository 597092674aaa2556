"""The tables in play, and each game as they host it. Nothing here knows of HTTP."""
