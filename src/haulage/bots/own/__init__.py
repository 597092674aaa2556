"""Users' own bots at a table, where they run in processes of their own. Start at `bot.py`."""
