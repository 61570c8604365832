"""Pupils who share a tablet take turns, puzzle by puzzle."""

from classrooms.models import Pupil
from practice.course.practise import start_adaptive
from practice.course.progress import Stop, next_mission
from practice.drills.starting import start_drill, start_practice
from practice.models import Run
from practice.models.drills import drills_for
from practice.runs import starting


def join_in(*, partner: Pupil, run: Run) -> Run | Stop | None:
    """What a partner works on when it is their turn: the same sort of thing as `run` if they can.

    A mission that they have yet to begin is a Stop, since it opens with its worked example.
    """
    drill = drills_for(partner).filter(pk=run.drill_id).first() if run.drill_id else None
    if drill and not (own := start_drill(pupil=partner, drill=drill)).finished_at:
        return own
    stop = next_mission(partner) if run.mission else None
    if stop and stop.begun:
        return stop.begun
    unfinished = partner.runs.filter(finished_at=None)
    if same := starting.same_sort(run, partner).filter(finished_at=None, mission="").first():
        return same
    # Whoever finishes first is not sent round again, or the two would never come to an end.
    if not (run.finished_at or partner.runs.filter(finished_at__gt=run.started_at).exists()):
        if stop and not stop.mission.is_game:
            return stop
        if run.adaptive:
            return start_adaptive(pupil=partner)
        if run.preset:
            return start_practice(pupil=partner, preset=run.preset)
    others = unfinished.filter(drill=None) | unfinished.filter(drill__in=drills_for(partner))
    latest = others.order_by("started_at").last()
    if latest and latest.mission:
        stop = next_mission(partner)
        return stop.begun if stop else None
    return latest
