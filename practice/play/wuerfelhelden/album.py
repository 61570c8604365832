"""The villains that a pupil has caught."""

from collections.abc import Iterable
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Count, Max

from classrooms.models import Pupil
from games.tables.wuerfelhelden.villains import VILLAINS, Villain
from games.wuerfelhelden.state import Poster
from practice.models.rewards import CaughtVillain


@dataclass(frozen=True)
class Page:
    villain: Villain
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
    caught = {number: (times, worth) for number, times, worth in rows}
    return [Page(villain, *caught.get(number, ())) for number, villain in VILLAINS.items()]
