"""Reads the course from wings/*.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from games.arithmetic.calculation import read_operations
from games.arithmetic.facts import table_facts
from games.arithmetic.puzzles import Recipe, TileRecipe
from practice.course.teaching import Example
from practice.exercises.families import Family
from practice.exercises.mixes import Mix, Part

FOLDER = Path(__file__).with_name("wings")
STRANDS = ("adding", "times", "reasoning")
CURRICULA = ("common_core", "england", "germany")
# For missions that name no `art`, in turn.
EXHIBITS = ("vase", "painting", "statue", "armour", "dinosaur", "gem")
_UNLESS_STATED = {"required": "", "faces": 9, "kinds": ["crack"]}


@dataclass(frozen=True)
class Mission:
    number: int
    key: str
    # In English: they are translated where they are shown.
    title: str
    tip: str
    at_home: str
    art: str
    wing: int
    strand: str
    age: int
    # The first is where a pupil who is stuck here is led.
    needs: tuple[str, ...]
    objectives: dict[str, list[str]] = field(compare=False)
    watch: tuple[Example, ...] = field(compare=False, repr=False)
    together: tuple[Example, ...] = field(compare=False, repr=False)
    # None: the mission is to play a full game.
    mix: Mix | None = field(compare=False, repr=False)
    goal: int
    length: int

    @property
    def is_game(self) -> bool:
        return self.mix is None

    @property
    def texts(self) -> list[str]:
        taught = (text for example in (*self.watch, *self.together) for text in example.texts)
        return [self.title, self.tip, self.at_home, *taught]


@dataclass(frozen=True)
class Wing:
    number: int
    title: str
    missions: tuple[Mission, ...]


def read_wings(folder: Path) -> dict[int, Wing]:
    wings: dict[int, Wing] = {}
    for path in sorted(folder.glob("*.toml")):
        number, data = int(path.stem), tomllib.loads(path.read_text(encoding="utf-8"))
        first = 1 + sum(len(wing.missions) for wing in wings.values())
        missions = (_mission(e, place, number) for place, e in enumerate(data["mission"], first))
        wings[number] = Wing(number, data["wing"]["title"], tuple(missions))
    return wings


def _mission(entry: Mapping[str, Any], number: int, wing: int) -> Mission:
    parts = tuple(_part(entry.get("numbers", {}), **part) for part in entry.get("parts", ()))
    return Mission(
        number=number,
        wing=wing,
        art=entry.get("art", f"art/exhibits/{EXHIBITS[number % len(EXHIBITS)]}.svg"),
        needs=tuple(entry["needs"]),
        objectives=entry["objectives"],
        watch=Example.each_of(entry["watch"]),
        together=Example.each_of(entry.get("together", ())),
        mix=Mix(parts) if parts else None,
        goal=entry["mastery"]["flawless"] if parts else 0,
        length=entry["mastery"]["of"] if parts else 0,
        **{name: entry[name] for name in ("key", "title", "tip", "at_home", "strand", "age")},
    )


def _part(shared: Mapping[str, Any], kind: str, share: int = 1, **own: Any) -> Part:
    settings = {**own.pop("numbers", shared), **own}
    if "line" in settings:
        family = Family.read(settings)
        return Part(kind, TileRecipe((), family.operations), share, family)
    if "tables" in settings:
        facts = table_facts(settings["tables"], read_operations(settings["operations"]))
        return Part(kind, TileRecipe(facts), share)
    return Part(kind, Recipe.from_json({**_UNLESS_STATED, **settings}), share)


WINGS = read_wings(FOLDER)
MISSIONS = {mission.key: mission for wing in WINGS.values() for mission in wing.missions}
# For the message catalogues.
TEXTS = {
    number: [wing.title, *(text for mission in wing.missions for text in mission.texts)]
    for number, wing in WINGS.items()
}
