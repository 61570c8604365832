"""Reads the ready-made twelve-week terms from terms.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from games.tables.options import Options
from practice.course.missions import MISSIONS, Mission
from practice.drills.presets import OWN_FACTS, PRESETS, TABLE_PRESETS, Preset
from practice.models.checks import Check

_DRILLS = {preset.key: preset for preset in (*PRESETS.values(), OWN_FACTS, *TABLE_PRESETS)}


@dataclass(frozen=True)
class Week:
    number: int
    check: Check.Kind | None = None
    mission: Mission | None = None
    drill: Preset | None = None
    game: Options | None = None


def term_for(year_level: int) -> tuple[Week, ...]:
    """Twelve weeks. Raises KeyError unless the level is in classrooms.models.YEAR_LEVELS."""
    terms = tomllib.loads(Path(__file__).with_name("terms.toml").read_text(encoding="utf-8"))
    taught = [_week(number, entry) for number, entry in enumerate(terms[str(year_level)], start=2)]
    return Week(1, Check.Kind.COURSE), *taught, Week(len(taught) + 2, Check.Kind.COURSE)


def _week(number: int, entry: Mapping[str, Any]) -> Week:
    return Week(
        number,
        mission=MISSIONS[entry["mission"]] if "mission" in entry else None,
        drill=_DRILLS[entry["drill"]] if "drill" in entry else None,
        game=Options(**entry["game"]) if "game" in entry else None,
    )
