"""Who may test out of a mission."""

from classrooms.models import Pupil
from practice.course.progress import Stop


def may_test_out(pupil: Pupil, stop: Stop) -> bool:
    """Once, so that luck cannot be waited for, and not after a go has shown the need."""
    if not stop.open or stop.mastered or stop.overruled or stop.failed_goes or stop.mission.is_game:
        return False
    tried = pupil.checks.filter(mission=stop.mission.key, set_aside=False).exclude(finished_at=None)
    return not tried.exists()
