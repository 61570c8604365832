from uuid import UUID, uuid4

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from classrooms.access import TeacherRequest, for_teachers
from games.arithmetic.puzzles import Kind, Puzzle
from games.arithmetic.solver import solve
from games.hint_fetching import Rung
from games.pad import Entry, judge, tell_pad
from practice.attempts import grading
from practice.drills.access import own_drill
from practice.models import Drill
from practice.puzzles.trial import trial_puzzle
from practice.runs.answers import ladder_for


def _asked(request: TeacherRequest, drill_id: UUID) -> tuple[Drill, Puzzle, dict[str, object]]:
    drill = own_drill(request.teacher, drill_id)
    positions = {str(position): position for position in range(1, drill.length + 1)}
    position = positions.get(request.GET.get("at", ""), 1)
    puzzle = trial_puzzle(drill, position)
    context = {
        "drill": drill,
        "puzzle": puzzle,
        "position": position,
        "tiles": puzzle.tiles,
        "rolled": len(puzzle.dice),
        "deciding": puzzle.kind is Kind.DECIDE,
        "cost": grading.HINT,
        "draft": uuid4(),
        "answer_url": reverse("practice:trial_answer", args=[drill.uid], query={"at": position}),
        "hint_url": reverse("practice:trial_hint", args=[drill.uid], query={"at": position}),
    }
    return drill, puzzle, context


@for_teachers
def trial(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    return render(request, "practice/puzzles/trial.html", _asked(request, drill_id)[2])


@for_teachers
@require_POST
def answer(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill, puzzle, context = _asked(request, drill_id)
    if "give_up" in request.POST:
        way = solve(puzzle.dice, puzzle.code, operations=drill.operations, must_use=puzzle.must_use)
        context |= {"over": True, "right": way is None, "steps": way.steps if way else ()}
    else:
        judgement = judge(
            Entry.sent(request.POST),
            dice=puzzle.dice,
            code=puzzle.code,
            operations=drill.operations,
            must_use=puzzle.must_use,
        )
        if not judgement.correct:
            verdict = render(request, "games/_verdict.html", {"judgement": judgement})
            return tell_pad(verdict, judgement)
        context |= {"over": True, "right": True, "steps": judgement.steps}
    response = render(request, "practice/puzzles/_trial.html", context)
    return reswap(retarget(response, "#puzzle"), "outerHTML")


@for_teachers
@require_POST
def hint(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill, puzzle, context = _asked(request, drill_id)
    rungs = {str(rung.value): rung.value for rung in Rung}
    context["rung"] = rungs.get(request.POST.get("rung", ""), 1)
    context["ladder"] = ladder_for(puzzle, drill.operations, Entry.sent(request.POST).text)
    return render(request, "games/_ladder.html", context)
