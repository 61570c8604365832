"""What a request has loaded may be deleted before it writes."""

import pytest
from django.http import Http404

from practice.course.practise import current_puzzle
from practice.drills.starting import start_practice
from practice.runs.answers import give_up


def test_the_work_of_a_pupil_erased_meanwhile_is_not_found(classroom, mia):
    puzzle = current_puzzle(start_practice(pupil=mia, preset="times"))
    classroom.pupils.filter(pk=mia.pk).delete()
    with pytest.raises(Http404):
        give_up(puzzle=puzzle)
    with pytest.raises(Http404):
        start_practice(pupil=mia, preset="times")
