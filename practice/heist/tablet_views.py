from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from classrooms.access import PupilRequest, for_pupils, go_to, next_at_tablet, present_pupil
from classrooms.live import shown_revision
from classrooms.models import Pupil
from games.pad import Entry, tell_pad
from practice.heist import turns
from practice.heist.highlights import way_to
from practice.heist.paying import pay
from practice.heist.rooms import scene_of
from practice.heist.standing import Standing, standing_of
from practice.runs.working_out import known_if_needed, stuck_at


def _own_page(request: PupilRequest, pupil: Pupil) -> HttpResponse:
    return go_to(request, reverse("practice:own_heist", args=[pupil.uid]))


def _context(request: PupilRequest, pupil: Pupil, standing: Standing) -> dict[str, object]:
    partner = next_at_tablet(request, pupil)
    return {"pupil": pupil, "partner": partner, **scene_of(standing)}


@for_pupils
def join(request: PupilRequest) -> HttpResponse:
    return redirect("practice:own_heist", request.pupils[0].uid)


@for_pupils
def own_heist(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    """The page, or its live part. That part's revision is the heist that the page is about."""
    pupil = present_pupil(request, pupil_id)
    standing, shown = standing_of(pupil.classroom), shown_revision(request)
    if standing is None:
        return go_to(request, reverse("practice:home", args=[pupil.uid]))
    context = _context(request, pupil, standing)
    if shown is not None:
        if standing.over or shown not in ("", str(standing.heist.uid)):
            return _own_page(request, pupil)
        return render(request, "practice/heist/_class.html", context)
    turn = turns.turn_of(standing, pupil)
    if not standing.over:
        return render(request, "practice/heist/tablet.html", context | {"turn": turn})
    if turn is None:
        return redirect("practice:home", pupil.uid)
    if not turn.agent.paid:
        pay(heist=standing.heist, agent=turn.agent, pupil=pupil)
    return render(request, "practice/heist/tablet_end.html", context)


@for_pupils
@require_POST
def roll(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    if turn := turns.join_heist(pupil=pupil, sharing=len(request.pupils)):
        turns.roll_dice(turn=turn)
    return _own_page(request, pupil)


@for_pupils
@require_POST
def answer(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil, text = present_pupil(request, pupil_id), Entry.sent(request.POST).text
    outcome = turns.submit_steps(pupil=pupil, roll=request.POST.get("roll", ""), text=text)
    if outcome and outcome.judgement and not outcome.closed:
        context = {"judgement": outcome.judgement, "known": known_if_needed(pupil)}
        return tell_pad(render(request, "games/_verdict.html", context), outcome.judgement)
    return _after(request, pupil, outcome)


@for_pupils
@require_POST
def pass_roll(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    outcome = turns.pass_roll(pupil=pupil, roll=request.POST.get("roll", ""))
    if outcome and not outcome.closed:
        return render(request, "practice/heist/_look_first.html")
    return _after(request, pupil, outcome)


def _after(request: PupilRequest, pupil: Pupil, outcome: turns.Outcome | None) -> HttpResponse:
    """The next roll comes at once, unless there is something to read or the tablet moves on."""
    if outcome is None or outcome.turn.standing.over:
        return _own_page(request, pupil)
    turn, asked = outcome.turn, outcome.question
    context = _context(request, pupil, turn.standing) | {"outcome": outcome}
    if outcome.lasers and (turn.agent.saved or not context["partner"]):
        turn = turns.roll_dice(turn=turn)
    elif not outcome.judgement:
        context["steps"] = way_to(asked.dice, asked.code, turn.standing.heist)
    response = render(request, "practice/heist/_turn.html", context | {"turn": turn})
    return reswap(retarget(response, "#turn"), "outerHTML")


@for_pupils
@require_POST
def stuck(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil, about = present_pupil(request, pupil_id), stuck_at(request.POST)
    if about:
        turns.open_help(pupil=pupil, about=about)
    context = {"about": about, "known": known_if_needed(pupil), "searching": True}
    return render(request, "practice/puzzles/_stuck.html", context)
