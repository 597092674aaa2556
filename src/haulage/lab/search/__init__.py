"""Searching for the smallest change that meets a goal, in any game."""
