"""At a fork a pupil need not say which code they mean: their calculation says it."""

from django.http import QueryDict

from games.arithmetic.calculation import spell, value_of
from games.arithmetic.checker import Problem, check
from games.arithmetic.hints import Ladder, OwnSteps
from games.hint_fetching import hint_fetcher
from games.hint_request import HintRequest
from games.pad import Entry, Judgement, judge
from games.secret_code.state import State


def chosen_lane(form: QueryDict) -> int | None:
    """The tile that the pupil tapped, if any."""
    text = form.get("lane", "")
    return int(text) if len(text) == 1 and text in "0123456789" else None


def judge_roll(state: State, entry: Entry, chosen: int | None) -> tuple[int, Judgement]:
    """Against the code that it cracks; else that it all but cracks, was tapped, or is nearest."""
    codes, operations = state.codes, state.rules.operations
    judged = [judge(entry, dice=state.roll, code=code, operations=operations) for code in codes]
    calculation = check(entry.text, state.roll, codes[0]).calculation if len(codes) > 1 else None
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


def hint_for(state: State, steps: str, chosen: int | None) -> tuple[int, Ladder]:
    """A hint never leads down a path that cannot be cracked while the other can."""
    dice, operations = sorted(state.roll), spell(state.rules.operations)
    ladders = [
        hint_fetcher.ladder(HintRequest(dice, code, operations, steps=steps))
        for code in state.codes
    ]
    lane = min(
        range(len(ladders)),
        key=lambda lane: (
            not ladders[lane].solvable,
            lane != chosen,
            ladders[lane].own_steps is not OwnSteps.LEAD_ON,
            ladders[lane].dice_count,
        ),
    )
    return lane, ladders[lane]
