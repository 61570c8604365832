"""Two teachers of one class plan at the same moment."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from classrooms.sharing import share
from classrooms.teachers import create_teacher
from practice.assignments.holidays import monday_of
from tests.cast import PASSWORD, signed_in
from tests.routes.racing import Request


def test_a_term_is_filled_once_and_misses_no_holiday(track, teacher, classroom):
    colleague = create_teacher(name="Mr Gil", password=PASSWORD)
    share(classroom=classroom, teacher=colleague, last_day=None)
    browsers = [signed_in(teacher), signed_in(colleague)]
    weeks = [monday_of(timezone.localdate()) + timedelta(weeks=n) for n in range(1, 14)]

    def form(route, **sent):
        url = reverse(f"practice:{route}", args=[classroom.uid])
        return [Request(None, url, one, sent).send for one in browsers]

    fill = form("work", monday=weeks[0], year_level=2)
    holiday = form("holidays", first=weeks[3], last=weeks[3] + timedelta(days=4), whose="class")
    track.mark_start()
    for jobs, wanted in [(fill, weeks[:12]), ([fill[0], holiday[1]], weeks[:3] + weeks[4:])]:
        assert [page.status_code for page in track.run(*jobs)] == [302, 302]
        assert classroom.terms.count() == 1
        assert sorted({work.opens_on for work in classroom.assignments.all()}) == wanted
        track.back_to_start()
