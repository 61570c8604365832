from games.arithmetic.calculation import spell
from games.arithmetic.solver import survey
from practice.models import Puzzle, Run


def known_puzzle(pupil, dice=(7, 4, 6), code=18, kind="crack", **more) -> Puzzle:
    """The first of two equal puzzles in a run of free practice."""
    run = Run.objects.create(
        pupil=pupil, preset="mixed", graded=False, operations="+-*/", hints=True, length=2
    )
    found = survey(dice, code)
    facts = {"fewest": found.fewest, "invited": spell(found.invited), "needed": spell(found.needed)}
    first, _ = (
        Puzzle.objects.create(
            run=run, position=position, kind=kind, dice=list(dice), code=code, **facts, **more
        )
        for position in (1, 2)
    )
    return first
