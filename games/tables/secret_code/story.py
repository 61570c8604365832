"""What has happened at the table, ready to be shown or read out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, ngettext

from games.arithmetic.calculation import Operations
from games.arithmetic.checker import Verdict
from games.arithmetic.printer import Notation
from games.secret_code import race
from games.secret_code.hindsight import Better, better_way, verdict_on
from games.secret_code.state import Outcome, Play, State
from games.tables.game import Scene
from games.templatetags.arithmetic import equation, notation, sign, written


@dataclass(frozen=True)
class Told:
    """A play as one tablet is told of it."""

    play: Play
    number: int  # in its turn
    operations: Operations
    name: str
    agent: str
    by_computer: bool
    # What a classmate could have done better is nobody else's business.
    with_hindsight: bool

    @cached_property
    def verdict(self) -> Verdict | None:
        return verdict_on(self.play) if self.play.cracked else None

    @cached_property
    def better(self) -> Better | None:
        return better_way(self.play, self.operations) if self.with_hindsight else None

    @property
    def codes(self) -> tuple[int, ...]:
        return (self.play.code,) if self.play.cracked else self.play.codes

    @property
    def dice(self) -> list[tuple[int, bool]]:
        """Each die, and whether it was spent."""
        spent, marked = Counter(self.play.spent), []
        for die in self.play.roll:
            marked.append((die, spent[die] > 0))
            spent[die] -= 1
        return marked

    @property
    def headline(self) -> str:
        values = {"name": self.name, "code": self.play.code}
        match self.play.outcome:
            case Outcome.CRACKED:
                return gettext("%(name)s cracked the %(code)d!") % values
            case Outcome.GAVE_UP:
                return gettext("%(name)s ended the turn.") % values
            case Outcome.SKIPPED:
                return gettext("%(name)s was skipped.") % values

    @property
    def lesson(self) -> str:
        if not self.with_hindsight or self.play.outcome is Outcome.SKIPPED:
            return ""
        if self.better:
            return lesson_of(self.better)
        if self.play.cracked:
            return gettext("There is no shorter way. Well done!")
        return gettext("There is no way with whole numbers.")


# A play is told to every tablet at the table, and again after each of the next moves.
_told = lru_cache(maxsize=512)(Told)


def tell(play: Play, scene: Scene[State]) -> Told:
    seat, state = scene.seats[play.seat], scene.state
    with_hindsight = seat in scene.mine or (seat.by_computer and not play.cracked)
    number = state.turns[play.seat].index(play)
    player = seat.player_name, seat.agent, seat.by_computer
    return _told(play, number, state.rules.operations, *player, with_hindsight)


def card(play: Play, scene: Scene[State], *, latest: bool = False) -> SafeString:
    return _card(tell(play, scene), latest, get_language(), notation())


@lru_cache(maxsize=512)
def _card(told: Told, latest: bool, language: str, signs: Notation) -> SafeString:
    return render_to_string("games/secret_code/_play.html", {"told": told, "latest": latest})


def lesson_of(better: Better) -> str:
    count = len(better.solution.dice)
    way = written(better.solution.calculation) + (f" = {better.code}" if count > 1 else "")
    # No-break spaces keep the calculation on one line.
    values = {"count": count, "way": way.replace(" ", "\u00a0")}
    if not better.play.cracked and count == 1:
        return gettext("One die already showed the code: %(way)s") % values
    if not better.play.cracked:
        return gettext("There was a way: %(way)s") % values
    return (
        ngettext(
            "%(count)d die would have done: %(way)s",
            "%(count)d dice would have done: %(way)s",
            count,
        )
        % values
    )


def title(scene: Scene[State]) -> str:
    if scene.active is None:
        return _winning([scene.seats[seat].name for seat in scene.state.winners])
    name = {"name": scene.active.player_name}
    if scene.my_turn:
        return gettext("Your turn, %(name)s!") % name
    return gettext("%(name)s is playing") % name


def _winning(names: Sequence[str]) -> str:
    values = {"name": names[-1], "others": ", ".join(names[:-1])}
    if len(names) == 1:
        return gettext("%(name)s wins!") % values
    return gettext("%(others)s and %(name)s win!") % values


def announcement(scene: Scene[State]) -> str:
    return " ".join(filter(None, _sentences(scene)))


def _sentences(scene: Scene[State]) -> Iterator[str]:
    state = scene.state
    if state.turn:
        told = tell(state.turn[-1], scene)
        yield told.headline
        yield from (f"{equation(step)}." for step in (told.verdict.steps if told.verdict else ()))
        yield told.lesson
    if not (state.roll and state.turn):
        yield title(scene)
    if state.racing and (factor := state.runners[state.seat].question):
        yield f"{factor} {sign('*')} {race.TABLE} = ?"
    if state.roll:
        yield gettext("Dice: %(dice)s.") % {"dice": ", ".join(map(str, state.roll))}
        yield ngettext("Code: %(codes)s.", "Codes to choose from: %(codes)s.", len(state.codes)) % {
            "codes": ", ".join(map(str, state.codes))
        }
