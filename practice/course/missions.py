"""Reads the course from missions.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.arithmetic.calculation import read_operations
from games.arithmetic.checker import Verdict, check
from games.arithmetic.facts import table_facts
from games.arithmetic.puzzles import Recipe, TileRecipe
from practice.exercises.mixes import Mix, Part

FILE = Path(__file__).with_name("missions.toml")
_UNLESS_STATED = {"required": "", "faces": 9, "kinds": ["crack"]}


@dataclass(frozen=True)
class Example:
    dice: list[int]
    code: int
    # Empty if it cannot be cracked.
    answer: str = ""

    @property
    def way(self) -> Verdict | None:
        return check(self.answer, self.dice, self.code) if self.answer else None


@dataclass(frozen=True)
class Mission:
    number: int
    key: str
    # In English: they are translated where they are shown.
    title: str
    tip: str
    art: str
    example: Example
    # None: the mission is to play a full game.
    mix: Mix | None
    goal: int
    length: int

    @property
    def is_game(self) -> bool:
        return self.mix is None

    @property
    def tiles(self) -> bool:
        return bool(self.mix and isinstance(self.mix.parts[0].numbers, TileRecipe))


def read_course(text: str) -> dict[str, Mission]:
    return {
        entry["key"]: Mission(
            number=number,
            example=Example(**entry["example"]),
            mix=_mix(entry["puzzles"], entry["shares"]) if "puzzles" in entry else None,
            goal=entry["mastery"]["flawless"] if "puzzles" in entry else 0,
            length=entry["mastery"]["of"] if "puzzles" in entry else 0,
            **{name: entry[name] for name in ("key", "title", "tip", "art")},
        )
        for number, entry in enumerate(tomllib.loads(text)["mission"], start=1)
    }


def _mix(numbers: Mapping[str, Any], shares: Mapping[str, Any]) -> Mix:
    """A kind has its share, or a table with its share and the settings in which it differs."""
    owns = {kind: own if isinstance(own, dict) else {"share": own} for kind, own in shares.items()}
    return Mix(
        tuple(Part(kind, _recipe({**numbers, **own}), own["share"]) for kind, own in owns.items())
    )


def _recipe(settings: Mapping[str, Any]) -> Recipe | TileRecipe:
    if "tables" in settings:
        return TileRecipe(table_facts(settings["tables"], read_operations(settings["operations"])))
    return Recipe.from_json({**_UNLESS_STATED, **settings})


MISSIONS = read_course(FILE.read_text(encoding="utf-8"))
# For the message catalogues.
TEXTS = [text for mission in MISSIONS.values() for text in (mission.title, mission.tip)]
