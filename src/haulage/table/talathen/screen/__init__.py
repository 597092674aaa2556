"""The shared screen: a campaign as a stage, for a television."""
