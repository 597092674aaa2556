"""Fitting the bots' valuation: `verdicts` makes the examples, and `training` learns them."""
