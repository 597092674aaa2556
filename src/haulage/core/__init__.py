"""What any game needs. Nothing here names a game."""
