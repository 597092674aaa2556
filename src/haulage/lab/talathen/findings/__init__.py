"""What a playtest of campaigns shows: each finding, its cause and its remedies."""
