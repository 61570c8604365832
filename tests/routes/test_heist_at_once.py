from functools import partial

from practice.heist.leading import start_heist
from practice.models import Attempt
from tests.cast import tablet_with
from tests.practice.heist.acts import roll, send, turn, way


def test_no_laser_is_lost_or_counted_twice(track, mia, ben):
    start_heist(classroom=mia.classroom, minutes=5)
    tablets = {pupil: tablet_with(pupil) for pupil in (mia, ben)}

    def crack(pupil):
        roll(tablets[pupil], pupil, [3, 4, 9, 9, 8, 1], 12)
        return partial(send, tablets[pupil], pupil, "3 × 4 = 12", at=turn(pupil).roll)

    track.run(crack(mia), crack(ben))
    assert way()["opened"] == 2
    track.run(*[crack(mia)] * 2)
    assert way()["opened"] == Attempt.objects.count() == 3
