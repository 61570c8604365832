"""Slows down guessing. Counts live in the database, so all web processes share them."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from classrooms.models import Throttle


class Blocked(Exception):
    def __init__(self, wait: timedelta) -> None:
        self.minutes = math.ceil(wait.total_seconds() / 60)


@dataclass(frozen=True)
class Limit:
    """Every `tries` wrong guesses bring a wait, which doubles each time up to `longest`."""

    name: str
    tries: int
    first: timedelta
    longest: timedelta
    memory: timedelta
    success_clears: bool = True

    def key(self, subject: object) -> str:
        # Hashed, so that no address and no mistyped password is stored.
        return f"{self.name}:{salted_hmac('throttle', str(subject)).hexdigest()}"

    def guess(self, subject: object, is_right: Callable[[], bool]) -> bool:
        """Raises Blocked, without looking at the guess, during a wait."""
        now = timezone.now()
        # The row stays locked during the check, so parallel guesses are all counted.
        with transaction.atomic():
            row, _ = Throttle.objects.select_for_update().get_or_create(
                key=self.key(subject), defaults={"forget_at": now + self.memory}
            )
            if row.blocked_until and row.blocked_until > now:
                raise Blocked(row.blocked_until - now)
            if is_right():
                if self.success_clears or not row.failures:
                    row.delete()
                return True
            self._count(row, now)
        Throttle.objects.filter(forget_at__lt=now).delete()
        return False

    def _count(self, row: Throttle, now: datetime) -> None:
        row.failures = 1 if row.forget_at < now else row.failures + 1
        rounds, rest = divmod(row.failures, self.tries)
        if not rest:
            row.blocked_until = now + min(self.first * 2 ** min(rounds - 1, 10), self.longest)
        row.forget_at = now + self.memory
        row.save()

    def blocked(self, subjects: Iterable[int]) -> set[int]:
        keys = {self.key(subject): subject for subject in subjects}
        waiting = Throttle.objects.filter(key__in=keys, blocked_until__gt=timezone.now())
        return {keys[key] for key in waiting.values_list("key", flat=True)}

    def clear(self, subject: object) -> None:
        Throttle.objects.filter(key=self.key(subject)).delete()

    def clear_all(self) -> None:
        Throttle.objects.filter(key__startswith=f"{self.name}:").delete()


MINUTE = timedelta(minutes=1)
PUPIL = Limit("pupil", 5, 2 * MINUTE, 60 * MINUTE, memory=24 * 60 * MINUTE)
TEACHER = Limit("teacher", 5, MINUTE, 15 * MINUTE, memory=24 * 60 * MINUTE)
# Knowing one class code must not buy fresh guesses at the others.
TABLET = Limit("tablet", 8, MINUTE, 10 * MINUTE, memory=30 * MINUTE, success_clears=False)
ADDRESS = Limit("address", 200, 10 * MINUTE, 10 * MINUTE, memory=15 * MINUTE, success_clears=False)
