"""The replies that bring help with working out, for a pupil's puzzle and a teacher's trial."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.pad import Judgement, tell_pad
from games.working_out.asking import Asked, asked_beyond
from games.working_out.choosing import Known
from practice.exercises.catalogue import KINDS
from practice.exercises.question import Question
from practice.runs.hints import has_hints
from practice.runs.working_out import stuck_at


def verdict(
    request: HttpRequest, question: Question, judgement: Judgement, known: Known = ()
) -> HttpResponse:
    context = {
        "judgement": judgement,
        "known": known,
        "to_work_out": KINDS[question.kind].to_work_out(question),
    }
    return tell_pad(render(request, "games/_verdict.html", context), judgement)


def asked_about(request: HttpRequest, question: Question) -> Asked | None:
    if question.beyond:
        return asked_beyond(request.POST.get("pending", ""))
    return stuck_at(request.POST, KINDS[question.kind].to_work_out(question))


def offers(
    request: HttpRequest,
    question: Question,
    screen: dict[str, object],
    about: Asked | None,
    known: Known = (),
) -> HttpResponse:
    context = {"about": about, "known": known, "searching": has_hints(question)}
    return render(request, "practice/puzzles/_stuck.html", screen | context)
