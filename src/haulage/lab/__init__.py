"""The playtest lab: many games, played by bots."""
