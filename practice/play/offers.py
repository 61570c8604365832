"""How the course offers each game: what it costs and pays, and what its lobby asks.

A game's folder in this package has an `offer.py` with an `OFFER`. A game without one is free and
pays nothing.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

from django import forms

from games.models import Table
from games.tables.catalogue import all_games, folders_in, game_named
from games.tables.game import Game
from games.tables.options import Options
from practice.models.play import GameRules


@dataclass(frozen=True)
class Offer:
    name: str

    # True of one game: the one that teachers start and set, and that the lobby opens with.
    for_lessons = False
    # A seat costs a ticket, unless the teacher has made such games free or switched them off.
    takes_tickets = False
    # The lobby's fields for the game's options, and the template that draws them from `form`.
    options_form = forms.Form
    options_template = ""
    # The module with the routes of its own views.
    urls = ""

    @property
    def game(self) -> Game[Any]:
        return game_named(self.name)

    def options(self, chosen: Mapping[str, Any], rules: GameRules) -> Options:
        """From the cleaned fields of `options_form`, and what the teacher allows."""
        return Options()

    def credit(self, table: Table, state: Any) -> None:
        """Books what the pupils have earned. It runs after every move, in its transaction."""


@cache
def all_offers() -> dict[str, Offer]:
    """By the game's name. The one for lessons comes first."""
    own = folders_in("practice.play")
    offers = [
        import_module(f"practice.play.{name}.offer").OFFER if name in own else Offer(name)
        for name in all_games()
    ]
    return {offer.name: offer for offer in sorted(offers, key=lambda offer: not offer.for_lessons)}


def offer_at(table: Table) -> Offer:
    return all_offers()[table.game]


def lesson_offer() -> Offer:
    return next(iter(all_offers().values()))
