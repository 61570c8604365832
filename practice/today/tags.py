from django import template
from django.db.models import Exists, F, OuterRef, Q

from classrooms.models import Pupil
from practice.models import Run
from practice.today.agenda import Agenda
from practice.today.planner import Day
from practice.today.titles import title_for

register = template.Library()
LATEST_WORK = 12


@register.simple_tag
def day_going_on(pupil: Pupil) -> Agenda | None:
    """For an end screen. None if the day was done before the piece that has just ended."""
    agenda = Agenda(pupil)
    before = Day(agenda.day.finished[:-1])
    return None if before.is_full and agenda.is_done and not agenda.has_just_won_star else agenda


@register.inclusion_tag("practice/today/_stars.html")
def finished_work(pupil: Pupil) -> dict[str, object]:
    """Graded drills, and the best go at each mastered mission."""
    finished = Run.objects.filter(pupil=pupil).exclude(finished_at=None)
    mastering = ~Q(mission="") & Q(flawless__gte=F("goal"))
    better = finished.filter(mastering, mission=OuterRef("mission")).filter(
        Q(points__gt=OuterRef("points")) | Q(points=OuterRef("points"), pk__gt=OuterRef("pk"))
    )
    runs = finished.filter(Q(graded=True) | mastering & ~Exists(better))
    latest = runs.select_related("drill").defer("drill__pool").order_by("-finished_at")
    shown = list(latest[:LATEST_WORK])
    for run in shown:
        run.pupil = pupil
    return {"runs": shown}


register.filter(title_for)
