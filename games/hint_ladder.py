"""Which rung a pupil may take, and how much the hint says as it follows the pad.

Following is free, so it must not do the searching. It judges only steps that the pupil has worked
out, never a line or a chosen step that is new since the last hint was taken. And once the pupil is
nearer to the code than when they took it, it no longer says where to start or names a step.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import QueryDict

from games.arithmetic.beyond import read_steps
from games.arithmetic.guide import Clue, Guide, Idea
from games.arithmetic.onward import tokens_of, worked_out
from games.hint_fetching import Rung, hint_fetcher
from games.hint_request import HintRequest
from games.pad import Entry

LONGEST_STEP = 20
TURN_BACK = {Idea.DEAD_END, Idea.DETOUR, Idea.OTHER_LINE, Idea.OTHER_STEP}


@dataclass(frozen=True)
class WantedRung:
    """The page names the rung that it wants, so a request sent twice takes only one."""

    rung: int = 0  # none: follow the pad
    text: str = ""
    typing: bool = False
    pending: str = ""

    @classmethod
    def sent(cls, form: QueryDict) -> Self:
        rung = {str(rung.value): rung.value for rung in Rung}.get(form.get("rung", ""), 0)
        pending = form.get("pending", "")[:LONGEST_STEP]
        return cls(rung, Entry.sent(form).text, form.get("tapped") == "0", pending)

    @property
    def line(self) -> str:
        is_steps = worked_out(self.text) or read_steps(self.text)
        return "" if is_steps else " ".join(tokens_of(self.text))


@dataclass(frozen=True)
class Taken:
    """The highest rung taken, and where the pupil was then."""

    rung: int = 0
    to_go: int = 0
    line: str = ""

    @classmethod
    def stored(cls, rung: int, data: Mapping[str, Any] | None) -> Self:
        data = data or {}
        # The first release stored a whole Ladder, with the steps still to do.
        return cls(rung, data.get("to_go", len(data.get("steps", ()))), data.get("line", ""))

    def to_json(self) -> dict[str, Any]:
        return {"to_go": self.to_go, "line": self.line}


@dataclass(frozen=True)
class Shown:
    taken: Taken
    code: int
    guide: Guide
    own: Clue | None
    clues: tuple[Clue, ...]
    offered: int | None  # the rung on the button
    pending: str = ""  # the chosen step that it speaks of

    @property
    def turn_back(self) -> bool:
        return self.own is not None and self.own.idea in TURN_BACK


def climb(roll: HintRequest, *, taken: Taken, asked: WantedRung) -> Shown:
    """Changes nothing. If `taken` differs in the result, the caller stores it."""
    if asked.rung > taken.rung:
        guide = _guide(roll, asked, taken.rung)
        if asked.rung == _offered(roll, guide, taken.rung):
            guide = _guide(roll, asked, asked.rung) if roll.deciding else guide
            taken = Taken(asked.rung, guide.to_go, asked.line)
        elif not (guide.free or (taken.rung and _speaks_of_new_work(guide))):
            return _follow(roll, taken, asked)
        return _shown(roll, guide, taken, pending=asked.pending)
    return _follow(roll, taken, asked)


def _speaks_of_new_work(guide: Guide) -> bool:
    """Good news is free where no rung is left to add to it. A wrong guess always costs a rung."""
    return guide.own is not None and guide.own.idea not in TURN_BACK


def _follow(roll: HintRequest, taken: Taken, asked: WantedRung) -> Shown:
    if not taken.rung:
        return Shown(taken, roll.code, Guide(), None, (), Rung.THINK.value)
    judged = replace(asked, pending="")
    if taken.rung == Rung.WHOLE_WAY or asked.line in ("", taken.line):
        return _shown(roll, _guide(roll, judged, taken.rung), taken)
    kept = taken.line if f"{asked.line} ".startswith(f"{taken.line} ") else ""
    guide = _guide(roll, replace(judged, text=kept, typing=True), taken.rung)
    shown = _shown(roll, guide, taken)
    # Praise for the start of the line would read as praise for the rest.
    clues = tuple(clue for clue in shown.clues if not _is_typed(clue, asked.line))
    return replace(shown, own=shown.own if shown.turn_back else None, clues=clues)


def _is_typed(clue: Clue, line: str) -> bool:
    if clue.idea not in (Idea.STEP, Idea.LINE_GOES_ON, Idea.TRY_STEP):
        return False
    return f" {' '.join(tokens_of(clue.written[0]))} " in f" {line} "


def _guide(roll: HintRequest, asked: WantedRung, rung: int) -> Guide:
    return hint_fetcher.guide(
        replace(
            roll,
            dice=sorted(roll.dice),
            deciding=roll.deciding and rung < Rung.WHOLE_WAY,
            steps=asked.text,
            typing=asked.typing,
            pending=asked.pending,
        )
    )


def _offered(roll: HintRequest, guide: Guide, rung: int) -> int | None:
    """Each rung up to the third costs the same, so the only one to skip to is the last."""
    if guide.free or rung >= Rung.WHOLE_WAY:
        return None
    if not rung:
        return Rung.THINK.value
    if rung < Rung.FIRST_STEP:
        if (guide.point, guide.step)[rung - 1]:
            return rung + 1
        if not guide.think:
            return None  # until the pupil has undone or worked out their step
    return Rung.WHOLE_WAY.value if roll.deciding or (guide.way and guide.to_go) else None


def _shown(roll: HintRequest, guide: Guide, taken: Taken, pending: str = "") -> Shown:
    nearer = guide.to_go < taken.to_go
    point = guide.point
    if nearer and point and point.idea is not Idea.USE:
        point = None
    step = None if nearer else guide.step
    clues = {
        Rung.THINK.value: (guide.think,),
        Rung.POINT.value: (guide.think, point),
        Rung.FIRST_STEP.value: (point, step) if step else (guide.think, point),
        Rung.WHOLE_WAY.value: (guide.way or guide.think,),
    }.get(taken.rung, ())
    offered = _offered(roll, guide, taken.rung)
    return Shown(taken, roll.code, guide, guide.own, tuple(filter(None, clues)), offered, pending)
