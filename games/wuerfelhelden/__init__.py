"""Würfelhelden: two to four players hunt villains with dice. Plain Python, no Django."""
