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
from practice.models.warm_ups import WarmUp
from practice.runs.working_out import known_if_needed, stuck_at
from practice.warm_up.board import is_finished, read_line
from practice.warm_up.leading import running
from practice.warm_up.sending import Arrival, send_way


def _context(request: PupilRequest, pupil: Pupil, warm_up: WarmUp) -> dict[str, object]:
    ways = [read_line(way.line) for way in warm_up.sent.filter(pupil=pupil)]
    return {
        "pupil": pupil,
        "partner": next_at_tablet(request, pupil),
        "warm_up": warm_up,
        "ways": ways,
        "finished": False,
        "draft": f"{warm_up.uid}:{pupil.uid}:{len(ways)}",
    }


@for_pupils
def join(request: PupilRequest) -> HttpResponse:
    return redirect("practice:own_warm_up", request.pupils[0].uid)


@for_pupils
def own_warm_up(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    """The page also asks here, with its roll as its revision, whether that is still open."""
    pupil = present_pupil(request, pupil_id)
    warm_up = running(pupil.classroom).first()
    if warm_up is None:
        return go_to(request, reverse("practice:home", args=[pupil.uid]))
    finished = is_finished(warm_up)
    revision = f"{warm_up.uid}:finished" if finished else str(warm_up.uid)
    if (shown := shown_revision(request)) is not None:
        return HttpResponse(status=204) if shown == revision else go_to(request, request.path)
    context = _context(request, pupil, warm_up) | {"finished": finished, "revision": revision}
    return render(request, "practice/warm_up/tablet.html", context)


@for_pupils
@require_POST
def send(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    entry = Entry.sent(request.POST)
    receipt = send_way(pupil=pupil, roll=request.POST.get("roll", ""), entry=entry)
    if receipt is None:
        return go_to(request, reverse("practice:own_warm_up", args=[pupil.uid]))
    context = _context(request, pupil, receipt.warm_up) | {"receipt": receipt}
    context["known"] = known_if_needed(pupil)
    if receipt.arrival is Arrival.NEW:
        response = render(request, "practice/warm_up/_turn.html", context)
        return reswap(retarget(response, "#turn"), "outerHTML")
    response = render(request, "practice/warm_up/_verdict.html", context)
    return tell_pad(response, receipt.judgement, afresh=receipt.arrival is not None)


@for_pupils
@require_POST
def stuck(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    known = known_if_needed(present_pupil(request, pupil_id))
    context = {"about": stuck_at(request.POST), "known": known, "searching": True}
    return render(request, "practice/puzzles/_stuck.html", context)
