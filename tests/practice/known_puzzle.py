from games.arithmetic.calculation import spell
from games.arithmetic.solver import survey
from practice.course.teaching import read_question
from practice.drills.presets import PRESETS
from practice.exercises.question import Question
from practice.models import Puzzle, Run


def known_puzzle(pupil, dice=(7, 4, 6), code=18, kind="crack", **more) -> Puzzle:
    """The first of two equal puzzles in a run of free practice."""
    run = Run.objects.create(pupil=pupil, preset="mixed", graded=False, hints=True, length=2)
    found = survey(dice, code)
    facts = {"fewest": found.fewest, "invited": spell(found.invited), "needed": spell(found.needed)}
    facts["operations"] = "+-*/"
    first, _ = (
        Puzzle.objects.create(
            run=run, position=position, kind=kind, dice=list(dice), code=code, **facts, **more
        )
        for position in (1, 2)
    )
    return first


def pool_of(drill) -> list[Question]:
    return [Question.from_json(each) for part in drill.pool for each in part]


def rolls_in(preset):
    """The numbers of a ready-made drill's codes to crack."""
    return next(part.numbers for part in PRESETS[preset].mix.parts if part.kind == "crack")


def puzzle_about(pupil, **entry) -> Puzzle:
    """The first of two equal puzzles, written as a mission's example is."""
    run = Run.objects.create(pupil=pupil, preset="mixed", graded=False, hints=True, length=2)
    columns = read_question(entry).to_json()
    first, _ = (Puzzle.objects.create(run=run, position=place, **columns) for place in (1, 2))
    return first
