"""Hints for a code that takes two steps, the first of them below zero or a fraction."""

from games.arithmetic.beyond import Beyond, for_checker, read_steps
from games.arithmetic.calculation import Step, apply, in_order
from games.arithmetic.checker import sound_results
from games.arithmetic.clues import Clue, Idea, question
from games.arithmetic.guide import Guide
from games.arithmetic.onward import Search
from games.arithmetic.printer import show_step
from games.arithmetic.solver import solve
from games.arithmetic.tracing import unspent_dice

_THINKING = {Beyond.NEGATIVE: Idea.GO_BELOW_ZERO, Beyond.FRACTION: Idea.MAKE_A_FRACTION}


def guide_beyond(search: Search, beyond: Beyond, text: str = "") -> Guide:
    """`text` is the tapped steps so far. A typed line gets the hints for an empty pad."""
    fresh = solve(search.dice, search.code, operations=search.operations, fractions=True)
    assert fresh  # such a question is certified
    way = Clue(Idea.WAY, tuple(sorted(fresh.dice)), written=tuple(map(show_step, fresh.steps)))
    own = sound_results(for_checker(read_steps(text)), search.dice, operations=search.operations)
    if not own:
        first = Clue(Idea.STEP, written=(question(fresh.steps[0]),))
        return Guide(None, Clue(_THINKING[beyond]), Clue(Idea.USE, way.have), first, way, 2)
    results = [each.value for each in own if each.value is not None]
    if search.code in results:
        return Guide(Clue(Idea.DONE), free=True)
    on_pad = [*results, *unspent_dice(search.dice, own)]
    pairs = (
        pair
        for place, result in enumerate(results)
        for other in on_pad[place + 1 :]
        for pair in ((other, result), (result, other))
    )
    for left, right in pairs:
        for operation in in_order(search.operations):
            if apply(left, operation, right) == search.code:
                last = Step(left, operation, right, search.code)
                step = Clue(Idea.STEP, written=(question(last),))
                return Guide(Clue(Idea.LEADS_ON), Clue(Idea.WHAT_IS_MISSING), None, step, way, 1)
    return Guide(Clue(Idea.DEAD_END), way=way, to_go=2, free=len(on_pad) < 2)
