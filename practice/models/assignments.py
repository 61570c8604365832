"""Work that a teacher has set: when, for whom, and at which level."""

from datetime import date, datetime
from enum import StrEnum, auto

from django.db import models
from django.db.models import Exists, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from classrooms.models import NAME_LENGTH, Addressable, Classroom, Group, Pupil
from games.tables.options import Options
from practice.models.drills import LONG_AGO, Drill, Run
from practice.models.planner import Term


class State(StrEnum):
    """Pupils see an assignment only while it is OPEN."""

    OPEN = auto()
    PLANNED = auto()
    CLOSED = auto()
    WITHDRAWN = auto()
    LAST_YEAR = auto()
    ARCHIVED = auto()


class Assignment(Addressable):
    class Kind(models.TextChoices):
        DRILL = "drill", _("Drill")
        MISSION = "mission", _("Mission")
        GAME = "game", _("Game")
        CHECK = "check", pgettext_lazy("a kind of work", "Check")
        MINUTES = "minutes", _("Homework")

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="assignments")
    kind = models.CharField(max_length=7, choices=Kind)
    # Of a drill. The other kinds are named after what they are.
    title = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    # Midnight, or the moment at which it was set if that is later.
    opens_at = models.DateTimeField()
    due_on = models.DateField(null=True)
    # The last day on which it can be started.
    closes_on = models.DateField(null=True)
    # With neither, it is for its recipients alone.
    for_everyone = models.BooleanField(default=True)
    groups = models.ManyToManyField(Group, related_name="assignments")
    # When its recipients were last written down. Null until it has opened.
    recorded_on = models.DateField(null=True)
    # Shared by the weeks of work that repeats.
    series = models.UUIDField(null=True)
    term = models.ForeignKey(Term, models.SET_NULL, null=True, related_name="assignments")
    # Cover teachers may change only such work.
    by_cover = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)
    # A weekly goal has no weeks after this.
    withdrawn_at = models.DateTimeField(null=True)
    # Carries it into a later school year.
    set_again_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def opens_on(self) -> date:
        return timezone.localdate(self.opens_at)

    @property
    def takes_newcomers(self) -> bool:
        """Whoever joins one of its groups gets it too, until it has been due."""
        return not (self.recorded_on and self.due_on and self.due_on < self.recorded_on)

    @property
    def state(self) -> State:
        now = timezone.now()
        if self.withdrawn:
            return State.WITHDRAWN
        if self.classroom.archived_at:
            return State.ARCHIVED
        if self.opens_at > now:
            return State.PLANNED
        if self.closes_on and self.closes_on < timezone.localdate(now):
            return State.CLOSED
        began = self.classroom.year_began_at or LONG_AGO
        return State.LAST_YEAR if (self.set_again_at or self.opens_at) < began else State.OPEN


class Level(models.Model):
    """What there is to do. Each assignment has a usual level, and may have one for some groups."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="levels")
    group = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="levels")
    # Empty for the usual level. It outlasts the group.
    group_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="")
    # The assignment's kind says which of the rest is filled in.
    drill = models.OneToOneField(Drill, models.CASCADE, null=True, related_name="level")
    # A mission's key, or a Check.Kind.
    subject = models.CharField(max_length=40, blank=True, default="")
    # A game's options.
    settings = models.JSONField(null=True)
    # So many minutes of Today, on so many days a week.
    minutes = models.PositiveSmallIntegerField(default=0)
    days = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    @property
    def options(self) -> Options:
        return Options.from_json(self.settings or {})


class Recipient(models.Model):
    """The work was for this pupil, at this level, wherever they have moved since."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="recipients", db_index=False
    )
    pupil = models.ForeignKey(Pupil, models.CASCADE, related_name="received")
    level = models.ForeignKey(Level, models.CASCADE, related_name="recipients")

    # It holds no work, so it does not keep an empty class from being deleted.
    is_only_a_link = True

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "pupil"], name="received_once")
        ]


TAKES_NEWCOMERS = Q(recorded_on=None) | Q(due_on=None) | Q(due_on__gte=F("recorded_on"))
# The pupil, their class, when its year began, the time and the date: the arguments of a prepared
# query for their work.
Moment = tuple[int, int, datetime, datetime, date]


def moment_of(pupil: Pupil, now: datetime | None = None) -> Moment:
    now = now or timezone.now()
    began = pupil.classroom.year_began_at or LONG_AGO
    return pupil.pk, pupil.classroom_id, began, now, timezone.localdate(now)


def open_work(
    classroom: int, since: datetime, now: datetime, today: date
) -> models.QuerySet[Assignment]:
    return Assignment.objects.filter(
        Q(opens_at__gte=since) | Q(set_again_at__gte=since),
        Q(closes_on=None) | Q(closes_on__gte=today),
        classroom=classroom,
        opens_at__lte=now,
        withdrawn=False,
    )


def open_levels(
    pupil: int, classroom: int, since: datetime, now: datetime, today: date
) -> models.QuerySet[Level]:
    """All that a pupil may start. practice.assignments.recipients has the same rule for a class."""
    recorded = Recipient.objects.filter(assignment=OuterRef("pk"), pupil=pupil)
    in_group = Assignment.groups.through.objects.filter(
        assignment=OuterRef("pk"), group__pupils=pupil
    )
    levels = Level.objects.filter(assignment=OuterRef("pk")).values("pk")
    begun = Run.objects.filter(drill=OuterRef("drill"), pupil=pupil, graded=True)
    own_level = Coalesce(
        Subquery(recorded.values("level")),
        Subquery(levels.filter(Exists(begun))[:1]),
        Subquery(levels.filter(group__pupils=pupil)[:1]),
        Subquery(levels.filter(group_name="")[:1]),
        output_field=models.BigIntegerField(),
    )
    own = open_work(classroom, since, now, today).filter(
        Q(for_everyone=True) | Exists(recorded) | (TAKES_NEWCOMERS & Exists(in_group))
    )
    return Level.objects.filter(pk__in=own.values(own_level=own_level))


def levels_for(pupil: Pupil, now: datetime | None = None) -> models.QuerySet[Level]:
    return open_levels(*moment_of(pupil, now)).select_related("assignment")


def drills_for(pupil: Pupil) -> models.QuerySet[Drill]:
    return Drill.objects.filter(level__in=open_levels(*moment_of(pupil))).defer("pool")
