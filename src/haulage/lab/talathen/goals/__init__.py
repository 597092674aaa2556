"""How to make something happen: a GM's goals, and the numbers that may move."""
