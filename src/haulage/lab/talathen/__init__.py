"""Talathen in the lab: campaigns played out by policies, and what they show."""
