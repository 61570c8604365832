"""Where a pupil picks a game and who plays it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classrooms.access import PupilRequest, for_pupils, present_pupil
from classrooms.live import shown_revision
from classrooms.models import Pupil
from practice.assignments.access import not_open
from practice.models.assignments import Assignment, Level, levels_for
from practice.play.lobby_form import LobbyForm
from practice.play.offers import Offer, all_offers, lesson_offer
from practice.play.opening import game_against_computer, open_table
from practice.play.results import settles
from practice.play.waiting_games import unfinished_games, waiting_games
from practice.rewards.accounts import account_of, refusal
from practice.rewards.ledger import MayNotPlay


@for_pupils
def lobby(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    offer = all_offers().get(request.GET.get("game", ""), lesson_offer())
    if "tickets" in request.GET:
        offer = next((other for other in all_offers().values() if other.takes_tickets), offer)
    return _lobby(request, present_pupil(request, pupil_id), offer)


@for_pupils
def play_set_game(request: PupilRequest, pupil_id: UUID, set_game_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    games = levels_for(pupil).filter(assignment__kind=Assignment.Kind.GAME)
    if not (set_game := games.filter(assignment__uid=set_game_id).first()):
        return not_open(request, pupil, uid=set_game_id)
    # Today leads here, and to the game itself if it has been begun.
    for begun in unfinished_games(pupil, first="") if "on" in request.GET else ():
        if settles(begun.seat.table, set_game):
            return redirect("practice:table", begun.seat.table.uid)
    return _lobby(request, pupil, lesson_offer(), set_game)


def _lobby(
    request: PupilRequest, pupil: Pupil, offer: Offer, set_game: Level | None = None
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = LobbyForm(data, pupil=pupil, at_tablet=request.pupils, offer=offer, set_game=set_game)
    if form.is_valid():
        try:
            return redirect("practice:table", open_table(pupil=pupil, **form.wishes()).uid)
        except MayNotPlay as reason:
            form.add_error(None, str(reason))
    account = account_of(pupil)
    context = {
        "pupil": pupil,
        "form": form,
        "account": account,
        "unfinished": unfinished_games(pupil, first=offer.name),
        "doors": [o for o in all_offers().values() if not (o.takes_tickets and account.off)],
        "refusal": refusal(pupil, account) if offer.takes_tickets else None,
    }
    return render(request, "practice/play/lobby.html", context)


@for_pupils
@require_POST
def play_computer(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    try:
        table = game_against_computer(pupil=present_pupil(request, pupil_id))
    except MayNotPlay:
        return redirect("practice:lobby", pupil_id)
    return redirect("practice:table", table.uid)


@for_pupils
def game_calls(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    context = waiting_games(pupil, at_tablet=request.pupils, in_lobby="lobby" in request.GET)
    if context["revision"] == shown_revision(request):
        return HttpResponse(status=204)
    return render(request, "practice/play/_game_calls.html", context)
