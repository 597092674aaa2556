"""The web table: the store, the seats and the routes, and a folder of pages for each game."""
