"""A teacher tries a drill. Nothing is stored, so nothing can be counted."""

import random
from dataclasses import asdict, replace
from urllib.parse import urlencode
from uuid import UUID, uuid4

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from classrooms.access import TeacherRequest, for_teachers
from games.hint_ladder import Taken, WantedRung
from games.pad import Entry
from practice.attempts.recording import as_try
from practice.drills.access import own_drill
from practice.exercises.catalogue import KINDS
from practice.models import Attempt, Drill
from practice.puzzles import helping
from practice.puzzles.screen import Screen
from practice.runs.answers import refusal_of
from practice.runs.hints import hint_for
from practice.runs.replies import in_place_of_puzzle
from practice.runs.review import Review, shows_solution


def _screen(request: TeacherRequest, drill: Drill) -> Screen:
    positions = {str(position): position for position in range(1, drill.length + 1)}
    position = positions.get(request.GET.get("at", ""), 1)

    def url(name: str, at: int = position, **query: str) -> str:
        return reverse(f"practice:{name}", args=[drill.uid], query={"at": at, **query})

    back = reverse("practice:drill", args=[drill.uid])
    return Screen(
        # The same drill always deals a teacher the same questions.
        question=drill.deal(drill.length, random.Random(drill.uid.int))[position - 1],
        title=drill.title,
        room=str(drill.pk),
        exhibit="",
        position=position,
        done=position - 1,
        length=drill.length,
        draft=str(uuid4()),
        url=url("trial"),
        answer_url=url("trial_answer"),
        hint_url=url("trial_hint"),
        stuck_url=url("trial_stuck"),
        give_up_url=url("trial_answer", give_up="1"),
        onward_url=url("trial", position + 1) if position < drill.length else back,
        hints_allowed=drill.hints,
    )


@for_teachers
def trial(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    drill = own_drill(request.teacher, drill_id)
    context = _screen(request, drill).context() | {"drill": drill}
    return render(request, "practice/puzzles/trial.html", context)


@for_teachers
@require_POST
def answer(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    screen = _screen(request, own_drill(request.teacher, drill_id))
    question, entry = screen.question, Entry.sent(request.POST)
    action, judgement = refusal_of(question), None
    if "give_up" not in request.POST and "give_up" not in request.GET:
        action, judgement = Attempt.Action.CALCULATION, KINDS[question.kind].judge(question, entry)
        if not judgement.correct:
            return helping.verdict(request, question, judgement)
    tried = as_try(question, action=action, hints=0, answer=entry.text, judgement=judgement)
    last = Attempt(**tried._asdict())
    over = Review(last, shows_solution(question, last), judgement.message if judgement else None)
    context = replace(screen, review=over, done=screen.position).context()
    response = render(request, "practice/puzzles/_over.html", context)
    return in_place_of_puzzle(response)


@for_teachers
@require_POST
def hint(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    screen = _screen(request, own_drill(request.teacher, drill_id))
    asked = WantedRung.sent(request.POST)
    shown = hint_for(screen.question, _taken(request, asked), asked)
    if shown:
        hint_url = f"{screen.hint_url}&{urlencode(asdict(shown.taken))}"
        screen = replace(screen, rung=shown.taken.rung, hint_url=hint_url)
    return render(request, "games/_ladder.html", screen.context() | {"shown": shown})


def _taken(request: TeacherRequest, asked: WantedRung) -> Taken:
    """The address carries what a pupil's puzzle would store. Without it, any rung may be asked."""
    small = {str(number): number for number in range(10)}
    rung = small.get(request.GET.get("rung", ""), max(asked.rung - 1, 0))
    return Taken(rung, small.get(request.GET.get("to_go", ""), 0), request.GET.get("line", ""))


@for_teachers
@require_POST
def stuck(request: TeacherRequest, drill_id: UUID) -> HttpResponse:
    screen = _screen(request, own_drill(request.teacher, drill_id))
    about = helping.asked_about(request, screen.question)
    return helping.offers(request, screen.question, screen.context(), about)
