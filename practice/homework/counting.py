"""How far pupils are with a weekly goal. docs/homework.md states the rule."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.db.models import Count, IntegerField, Q
from django.db.models.functions import Least
from django.utils import timezone

from classrooms.models import Pupil
from practice.attempts.active_time import MOST
from practice.attempts.reading import midnight
from practice.homework.weeks import DAY, Week, stopped_on, weeks_of
from practice.models import Run
from practice.models.assignments import Level
from practice.models.checks import Check, CheckQuestion

# Seconds of work, by a pupil's key and the day.
Worked = Counter[tuple[int, date]]


def worked_in(pupils: Sequence[Pupil], weeks: Sequence[Week]) -> Worked:
    worked: Worked = Counter()
    if not weeks:
        return worked
    within = Q(
        pupil__in=pupils,
        finished_at__gte=midnight(min(week.first for week in weeks)),
        finished_at__lt=midnight(max(week.last for week in weeks) + DAY),
    )
    runs = Run.objects.filter(within, active__gt=0).values_list("pupil", "finished_at", "active")
    solved = Count("questions", filter=Q(questions__outcome=CheckQuestion.Outcome.RIGHT))
    checks = Check.objects.filter(within, set_aside=False).annotate(
        active=Least("seconds", solved * MOST, output_field=IntegerField())
    )
    zone = timezone.get_default_timezone()
    for pupil, at, seconds in (*runs, *checks.values_list("pupil", "finished_at", "active")):
        worked[pupil, timezone.localdate(at, zone)] += seconds
    return worked


@dataclass(frozen=True)
class Standing:
    """One pupil's week."""

    pupil: Pupil
    level: Level
    week: Week
    worked: Worked
    today: date

    def seconds_on(self, day: date) -> int:
        return self.worked[self.pupil.pk, day]

    def is_reached_on(self, day: date) -> bool:
        return self.seconds_on(day) >= 60 * self.level.minutes

    @cached_property
    def wanted(self) -> int:
        return min(self.level.days, len(self.week.days))

    @cached_property
    def days_reached(self) -> list[date]:
        return list(filter(self.is_reached_on, self.week.days))

    @property
    def reached(self) -> int:
        """Extra days do not make up for another week."""
        return min(len(self.days_reached), self.wanted)

    @property
    def is_begun(self) -> bool:
        return any(map(self.seconds_on, self.week.days))

    @property
    def is_met(self) -> bool:
        return self.reached == self.wanted

    @property
    def is_whole(self) -> bool:
        """The week is over, and the pupil had the goal through all of it."""
        goal, pupil = self.level.assignment, self.pupil
        moved_on = pupil.joined_on if pupil.classroom_id != goal.classroom_id else None
        until = min(self.today, stopped_on(goal), moved_on or date.max)
        return self.week.last < until and not pupil.joined_after(self.week.first, goal.classroom_id)

    @property
    def calendar(self) -> Iterator[tuple[date, int, bool]]:
        """Each day, its whole minutes, and whether they were enough."""
        return (
            (day, self.seconds_on(day) // 60, self.is_reached_on(day)) for day in self.week.days
        )

    @property
    def stars(self) -> list[bool]:
        return [place < self.reached for place in range(self.wanted)]

    @property
    def minutes_today(self) -> int:
        return self.seconds_on(self.today) // 60

    @property
    def owed_today(self) -> int | None:
        """In seconds, and below 0 once they are done. None if the week was met before today."""
        if sum(day < self.today for day in self.days_reached) >= self.wanted:
            return None
        return 60 * self.level.minutes - self.seconds_on(self.today)

    @property
    def share_today(self) -> int:
        """How much of what today asks for is done, in hundredths."""
        if (self.owed_today or 0) <= 0:
            return 100
        return 100 * self.seconds_on(self.today) // (60 * self.level.minutes)


def own_standing(pupil: Pupil, goals: Sequence[Level], today: date) -> Standing | None:
    """Of the open goals' weeks that hold today. A week that is over is never brought up again."""
    latest = [(level, week) for level in goals for week in weeks_of(level.assignment, today)[-1:]]
    running = [(level, week) for level, week in latest if today <= week.last]
    worked = worked_in([pupil], [week for _, week in running])
    standings = (Standing(pupil, level, week, worked, today) for level, week in running)
    return min(standings, key=lambda one: (one.is_met, one.week.last), default=None)
