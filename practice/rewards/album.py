"""The villains that a pupil has caught."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max

from classrooms.models import Pupil
from games.wuerfelhelden.rules import VILLAINS
from games.wuerfelhelden.state import Poster
from practice.models.rewards import CaughtVillain


@dataclass(frozen=True)
class Page:
    villain: int
    times: int = 0
    worth: int = 0  # the highest reward won for this villain


def keep_posters(*, pupil: Pupil, game: UUID, posters: Iterable[Poster]) -> None:
    """Posters that the album already has from this game are left alone."""
    CaughtVillain.objects.bulk_create(
        (CaughtVillain(pupil=pupil, game=game, villain=p.villain, worth=p.worth) for p in posters),
        ignore_conflicts=True,
    )


def album_of(pupil: Pupil) -> list[Page]:
    """A page for every villain, caught or not."""
    rows = pupil.villains.values_list("villain").annotate(Count("pk"), Max("worth"))
    caught = {row[0]: Page(*row) for row in rows}
    return [caught.get(villain, Page(villain)) for villain in range(1, VILLAINS + 1)]
