"""What has happened at the table, ready to be shown or read out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext, ngettext

from games.arithmetic.checker import Verdict
from games.models import Seat
from games.secret_code import race
from games.secret_code.hindsight import Better, better_way, verdict_on
from games.secret_code.state import Outcome, Play, State
from games.tables.game import Scene
from games.templatetags.arithmetic import equation, sign, written

# A play is told to every tablet at the table, and again after each of the next moves.
_better_way = lru_cache(maxsize=512)(better_way)
_verdict_on = lru_cache(maxsize=512)(verdict_on)


@dataclass(frozen=True)
class Told:
    """A play as one tablet is told of it."""

    play: Play
    number: int  # in its turn
    seat: Seat
    verdict: Verdict | None
    # What a classmate could have done better is nobody else's business.
    with_hindsight: bool
    better: Better | None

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
        values = {"name": self.seat.name, "code": self.play.code}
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
            return gettext("Not one die wasted!")
        return gettext("There is no way with whole numbers.")


def tell(play: Play, scene: Scene[State]) -> Told:
    seat = scene.seats[play.seat]
    with_hindsight = seat in scene.mine or (seat.by_computer and not play.cracked)
    better = _better_way(play, scene.state.rules.operations) if with_hindsight else None
    verdict = _verdict_on(play) if play.cracked else None
    number = scene.state.turns[play.seat].index(play)
    return Told(play, number, seat, verdict, with_hindsight, better)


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


def beats(play: Play) -> int:
    """How many things a child has to take in: each step, and then what came of them."""
    return max(len(play.spent), 1)


def title(scene: Scene[State]) -> str:
    if scene.active is None:
        return _winning([scene.seats[seat].name for seat in scene.state.winners])
    name = {"name": scene.active.name}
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
