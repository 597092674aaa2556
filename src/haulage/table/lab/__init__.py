"""The playtest lab at the table: the owner's buttons, and the page of a playtest."""
