"""Policies for Talathen: ways to run the whole logistics command, from a briefing alone."""
