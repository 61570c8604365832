"""Which games count for one that a teacher has set."""

from dataclasses import replace

from games.models import Table
from practice.models.assignments import Level
from practice.play.offers import offer_at

# What a game that was cut short needs in order to count. No single turn has this many.
FEWEST_ROLLS = 8


def settles(table: Table, set_game: Level) -> bool:
    """Whether the table has the rules that were set. How the starter is picked does not matter."""
    same_rules = replace(table.options, race=False) == set_game.options
    return same_rules and offer_at(table).for_lessons
