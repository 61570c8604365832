"""A pupil's puzzle. The answer that ends one brings the next, so a clean puzzle is one request."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils
from classrooms.addressing import address_of
from games.hint_ladder import WantedRung
from games.pad import Entry
from practice.course.missions import MISSIONS
from practice.course.practise import current_puzzle
from practice.models import Puzzle
from practice.puzzles import helping
from practice.puzzles.screen import Screen
from practice.puzzles.tags import run_title
from practice.puzzles.turns import next_turn
from practice.runs import answers, hints, working_out
from practice.runs.access import own_puzzle
from practice.runs.replies import in_place_of_puzzle
from practice.runs.review import Review, review


def _context(
    request: PupilRequest, puzzle: Puzzle, over: Review | None = None
) -> dict[str, object]:
    run, mission = puzzle.run, MISSIONS.get(puzzle.run.mission)
    screen = Screen(
        question=puzzle.question,
        title=run_title(run),
        room=run.mission or run.preset or str(run.drill_id or run.pk),
        exhibit=mission.art if mission else "",
        position=puzzle.position,
        done=run.done,
        length=run.length,
        draft=str(puzzle.uid),
        url=address_of("practice:puzzle", puzzle.uid),
        answer_url=address_of("practice:answer", puzzle.uid),
        hint_url=address_of("practice:hint", puzzle.uid),
        stuck_url=address_of("practice:stuck", puzzle.uid),
        give_up_url=address_of("practice:give_up", puzzle.uid),
        onward_url=address_of("practice:run", run.uid) if puzzle.outcome else "",
        hints_allowed=run.hints,
        review=over or (review(puzzle) if puzzle.outcome else None),
        rung=puzzle.hints,
    )
    return screen.context() | {
        "pupil": run.pupil,
        "run": run,
        "puzzle": puzzle,
        "shared": len(request.pupils) > 1,
        "turn": next_turn(request.pupils, run) if puzzle.outcome and not run.finished_at else None,
    }


def _over(request: PupilRequest, puzzle: Puzzle, over: Review | None = None) -> HttpResponse:
    context = _context(request, puzzle, over)
    if not (context["turn"] or puzzle.run.finished_at) and (coming := current_puzzle(puzzle.run)):
        context["coming"] = render_to_string(
            "practice/puzzles/_puzzle.html", _context(request, coming), request
        )
    response = render(request, "practice/puzzles/_over.html", context)
    return in_place_of_puzzle(response)


@for_pupils
def puzzle(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    return render(request, "practice/puzzles/puzzle.html", _context(request, puzzle))


@for_pupils
@require_POST
def answer(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    judgement, attempts = answers.submit_answer(puzzle=puzzle, entry=Entry.sent(request.POST))
    if puzzle.outcome:
        advice = judgement.message if judgement.correct else None
        return _over(request, puzzle, review(puzzle, attempts, advice))
    known = working_out.known_if_needed(puzzle.run.pupil)
    return helping.verdict(request, puzzle.question, judgement, known)


@for_pupils
@require_POST
def stuck(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    if puzzle.outcome:
        return _over(request, puzzle)
    if about := helping.asked_about(request, puzzle.question):
        working_out.open_help(puzzle=puzzle, about=about)
    known = working_out.known_if_needed(puzzle.run.pupil)
    return helping.offers(request, puzzle.question, _context(request, puzzle), about, known)


@for_pupils
@require_POST
def hint(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    shown = hints.take_hint(puzzle=puzzle, asked=WantedRung.sent(request.POST))
    if puzzle.outcome:
        return _over(request, puzzle)
    context = {"hint_url": request.path, "rung": puzzle.hints, "shown": shown}
    return render(request, "games/_ladder.html", context)


@for_pupils
@require_POST
def give_up(request: PupilRequest, puzzle_id: UUID) -> HttpResponse:
    puzzle = own_puzzle(request, puzzle_id)
    answers.give_up(puzzle=puzzle)
    return _over(request, puzzle)
