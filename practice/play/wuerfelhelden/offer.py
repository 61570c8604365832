"""Würfelhelden costs a ticket, and each villain that a pupil catches goes into their album."""

from collections.abc import Mapping
from typing import Any

from django import forms

from games.models import Table
from games.tables.options import Options
from games.wuerfelhelden.state import State
from practice.models.play import GameRules
from practice.play.offers import Offer
from practice.play.wuerfelhelden.album import keep_posters


class LengthForm(forms.Form):
    short = forms.BooleanField(required=False)


class Wuerfelhelden(Offer):
    takes_tickets = True
    options_form = LengthForm
    options_template = "practice/play/wuerfelhelden/_options.html"
    urls = "practice.play.wuerfelhelden.urls"

    def options(self, chosen: Mapping[str, Any], rules: GameRules) -> Options:
        return Options(short=chosen["short"])

    def credit(self, table: Table, state: State) -> None:
        if state.last_turn and not state.roll and (catch := state.last_turn.catch):
            seat = table.all_seats[catch.seat]
            if seat.pupil and not seat.left:
                keep_posters(pupil=seat.pupil, game=table.uid, posters=[catch.poster])


OFFER = Wuerfelhelden("wuerfelhelden")
