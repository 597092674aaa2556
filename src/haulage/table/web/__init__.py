"""What all pages share: access, the public API, the socket, rendering, and a table's frame."""
