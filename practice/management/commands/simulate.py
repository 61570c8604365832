import json
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, TypeVar

from django.core.management.base import CommandError, CommandParser

from classrooms.management.base import PlainCommand
from games.arithmetic.calculation import read_operations
from games.secret_code import computer as agents
from games.secret_code import simulation as secret_code
from games.secret_code.house_rules import FACES, HouseRules, Variant
from games.secret_code.rules import PLAYER_COUNTS
from games.wuerfelhelden import computer as heroes
from games.wuerfelhelden import simulation as wuerfelhelden
from practice.simulation import course, year

Options = dict[str, Any]
Figures = dict[str, Any]
Level = TypeVar("Level", bound=StrEnum)

MOST_GAMES = 1_000_000
MOST_PUPILS = 300
# The options that each subject takes, besides --seed and --json.
_OF_GAMES = {"players", "games", "level", "short"}
OPTIONS = {
    "secret-code": _OF_GAMES | {"variant", "operations", "faces"},
    "wuerfelhelden": _OF_GAMES,
    "course": {"pupils", "days"},
}


class Command(PlainCommand):
    help = "Let computer players play many games, or simulated pupils work through the course."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("subject", choices=list(OPTIONS))
        add("--seed", type=int, default=1, help="the same seed gives the same output")
        add("--json", action="store_true", help="answer in JSON")
        add("--players", type=int, choices=PLAYER_COUNTS, help="2 unless told")
        add("--games", type=int, help="1000 unless told")
        add("--level", action="append", help="once for each seat; strong unless told")
        add("--short", action="store_const", const=True, help="the short game")
        add("--variant", action="append", choices=[variant.value for variant in Variant])
        add("--operations", help='those allowed, such as "+-"')
        add("--faces", type=int, choices=FACES, help="of each die; 9 unless told")
        add("--pupils", type=int, help=f"of each model in the year; {year.PUPILS} unless told")
        add(
            "--days",
            type=int,
            help=f"of the year's {len(year.SCHOOL_DAYS)}; {year.DAYS} unless told",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        subject = options["subject"]
        for name in sorted((OPTIONS["secret-code"] | OPTIONS["course"]) - OPTIONS[subject]):
            if options[name] is not None:
                raise CommandError(f"{subject} takes no --{name}")
        run = {"secret-code": _secret_code, "wuerfelhelden": _wuerfelhelden, "course": _course}
        figures = run[subject](options)
        self.stdout.write(json.dumps(figures) if options["json"] else "\n".join(_lines(figures)))


def _secret_code(options: Options) -> Figures:
    levels = _levels(options, agents.Level)
    try:
        rules = HouseRules(
            board="short" if options["short"] else "full",
            variants=frozenset(map(Variant, options["variant"] or ())),
            operations=read_operations(options["operations"] or "+-*/"),
            faces=options["faces"] or HouseRules.faces,
        )
    except ValueError as error:
        raise CommandError(error) from None
    games = (secret_code.play(levels, rules=rules, seed=seed) for seed in _seeds(options))
    return _figures(
        ((state.winners, {"rounds": state.round, "rolls": rolls}) for state, rolls in games),
        seats=len(levels),
    )


def _wuerfelhelden(options: Options) -> Figures:
    levels, short = _levels(options, heroes.Level), bool(options["short"])
    games = (wuerfelhelden.play(levels, seed=seed, short=short) for seed in _seeds(options))
    return _figures(((end.winners, {"rounds": end.round}) for end in games), seats=len(levels))


def _course(options: Options) -> Figures:
    pupils = year.PUPILS if options["pupils"] is None else options["pupils"]
    if not year.PUPILS <= pupils <= MOST_PUPILS:
        raise CommandError(f"--pupils must be from {year.PUPILS} to {MOST_PUPILS}")
    days = year.DAYS if options["days"] is None else options["days"]
    if not year.DAYS <= days <= len(year.SCHOOL_DAYS):
        raise CommandError(f"--days must be from {year.DAYS} to {len(year.SCHOOL_DAYS)}")
    return course.simulate(seed=options["seed"], pupils=pupils, days=days)


def _levels(options: Options, known: type[Level]) -> list[Level]:
    names = options["level"] or ["strong"] * (options["players"] or 2)
    if len(names) not in PLAYER_COUNTS or options["players"] not in (None, len(names)):
        raise CommandError("give --level once for each of the two to four players")
    try:
        return [known(name) for name in names]
    except ValueError:
        raise CommandError(f"--level must be one of {', '.join(known)}") from None


def _seeds(options: Options) -> Iterator[str]:
    games = 1000 if options["games"] is None else options["games"]
    if not 1 <= games <= MOST_GAMES:
        raise CommandError(f"--games must be from 1 to {MOST_GAMES}")
    return (f"{options['seed']} {game}" for game in range(games))


def _figures(results: Iterable[tuple[tuple[int, ...], dict[str, int]]], *, seats: int) -> Figures:
    games, shared, wins, totals = 0, 0, Counter[int](), Counter[str]()
    for winners, lengths in results:
        games += 1
        shared += len(winners) > 1
        wins.update(winners)
        totals.update(lengths)
    return {
        "games": games,
        **{f"mean_{name}": round(total / games, 3) for name, total in totals.items()},
        "wins_by_seat": [wins[seat] for seat in range(seats)],
        "shared_wins": shared,
    }


def _lines(figures: Figures, indent: str = "") -> Iterator[str]:
    for name, value in figures.items():
        label = f"{indent}{name.replace('_', ' ')}:"
        if isinstance(value, dict):
            yield label
            yield from _lines(value, indent + "  ")
        else:
            yield f"{label} {', '.join(map(str, value)) if isinstance(value, list) else value}"
