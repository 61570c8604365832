from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from classrooms.access import PupilRequest, for_pupils, next_at_tablet
from games.arithmetic.puzzles import Kind
from games.pad import Entry, Judgement, tell_pad
from practice.attempts import grading
from practice.models import Puzzle
from practice.runs import answers
from practice.runs.access import own_puzzle
from practice.runs.review import review


def _context(request: PupilRequest, puzzle: Puzzle) -> dict[str, object]:
    return {
        "pupil": puzzle.run.pupil,
        "run": puzzle.run,
        "puzzle": puzzle,
        "review": review(puzzle) if puzzle.outcome else None,
        "partner": next_at_tablet(request, puzzle.run.pupil),
        "deciding": puzzle.kind == Kind.DECIDE,
        "hint_cost": grading.HINT,
    }


def _over(request: PupilRequest, puzzle: Puzzle, last: Judgement | None = None) -> HttpResponse:
    context = _context(request, puzzle) | {"advice": last and last.correct and last.message}
    response = render(request, "practice/puzzles/_puzzle.html", context)
    return reswap(retarget(response, "#puzzle"), "outerHTML")


@for_pupils
def puzzle(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    return render(request, "practice/puzzles/puzzle.html", _context(request, puzzle))


@for_pupils
@require_POST
def answer(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    judgement = answers.submit_answer(puzzle=puzzle, entry=Entry.sent(request.POST))
    if puzzle.outcome:
        return _over(request, puzzle, judgement)
    return tell_pad(render(request, "games/_verdict.html", {"judgement": judgement}), judgement)


@for_pupils
@require_POST
def hint(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    steps = Entry.sent(request.POST).text
    answers.take_hint(puzzle=puzzle, wanted=request.POST.get("rung", ""), steps=steps)
    if puzzle.outcome:
        return _over(request, puzzle)
    return render(request, "practice/puzzles/_help.html", _context(request, puzzle))


@for_pupils
@require_POST
def give_up(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    answers.give_up(puzzle=puzzle)
    return _over(request, puzzle)
