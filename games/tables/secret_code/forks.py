"""At a fork a pupil need not say which code they mean: their calculation says it."""

from collections.abc import Sequence

from django.http import QueryDict

from games.arithmetic.calculation import Operations, spell, value_of
from games.arithmetic.checker import Problem, check
from games.hint_ladder import Shown, Taken, WantedRung, climb
from games.hint_request import HintRequest
from games.pad import Entry, Judgement, judge
from games.secret_code.state import State


def chosen_lane(form: QueryDict) -> int | None:
    """The tile that the pupil tapped, if any."""
    text = form.get("lane", "")
    return int(text) if len(text) == 1 and text in "0123456789" else None


def judge_roll(state: State, entry: Entry, chosen: int | None) -> tuple[int, Judgement]:
    return judge_fork(state.roll, state.codes, state.rules.operations, entry, chosen)


def judge_fork(
    roll: Sequence[int],
    codes: Sequence[int],
    operations: Operations,
    entry: Entry,
    chosen: int | None = None,
) -> tuple[int, Judgement]:
    """Against the code that it cracks; else that it all but cracks, was tapped, or is nearest."""
    judged = [judge(entry, dice=roll, code=code, operations=operations) for code in codes]
    calculation = check(entry.text, roll, codes[0]).calculation if len(codes) > 1 else None
    made = (calculation and value_of(calculation)) or 0
    lane = min(
        range(len(codes)),
        key=lambda lane: (
            not judged[lane].correct,
            judged[lane].problem is not Problem.NEEDS_BRACKETS,
            lane != chosen,
            abs(codes[lane] - made),
        ),
    )
    return lane, judged[lane]


def hint_for(
    state: State, taken: Taken, asked: WantedRung, chosen: int | None
) -> tuple[int, Shown]:
    """A hint never leads down a path that cannot be cracked while the other can.

    It looks for the fewest dice, because those that are left are rolled again.
    """
    operations = spell(state.rules.operations)
    hints = [
        climb(HintRequest(state.roll, code, operations, fewest=True), taken=taken, asked=asked)
        for code in state.codes
    ]
    lane = min(
        range(len(hints)),
        key=lambda lane: (
            hints[lane].guide.finds_no_way,
            lane != chosen,
            hints[lane].turn_back,
            hints[lane].guide.to_go,
        ),
    )
    return lane, hints[lane]
