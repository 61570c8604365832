"""Secret Code is free. A finished game earns stamps, and counts for assignments and the course."""

from collections.abc import Mapping
from typing import Any

from django.utils import timezone

from games.models import Table
from games.secret_code.state import State
from games.tables.options import Options
from practice.models.play import GameRules
from practice.play.offers import Offer
from practice.play.option_forms import BoardForm, options_in
from practice.play.secret_code.results import own_rolls, record_result
from practice.play.secret_code.tries import rolls_cracked
from practice.rewards.earning import reward_rolls


class SecretCode(Offer):
    for_lessons = True
    options_form = BoardForm
    options_template = "practice/play/secret_code/_options.html"
    urls = "practice.play.secret_code.urls"

    def options(self, chosen: Mapping[str, Any], rules: GameRules) -> Options:
        return options_in({**chosen, "operations": rules.operations, "faces": rules.faces})

    def credit(self, table: Table, state: State) -> None:
        if not state.over:
            return
        seats = table.seats.filter(left=False).select_related("pupil").order_by("pupil")
        for seat, pupil in ((seat, seat.pupil) for seat in seats if seat.pupil):
            rolls = own_rolls(table, seat)
            record_result(pupil=pupil, table=table, seat=seat, rolls=rolls)
            reward_rolls(
                pupil=pupil,
                game=table.uid,
                rolls=[*rolls, *rolls_cracked(table, pupil)],
                started_at=table.created_at,
                now=timezone.now(),
            )


OFFER = SecretCode("secret_code")
