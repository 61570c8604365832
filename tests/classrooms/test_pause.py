import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.models import Classroom, SignIn
from tests.cast import tablet_with


def practise(client, pupil):
    return client.post(reverse("practice:start_practice", args=[pupil.uid, "times"])).status_code


def test_a_pause_stops_one_class_until_the_teacher_carries_on(as_teacher, as_mia, mia, linh):
    button = reverse("classrooms:pause", args=[mia.classroom.uid])
    as_teacher.post(button)
    assert practise(as_mia, mia) == 423
    assert not mia.runs.exists()
    assert practise(tablet_with(linh), linh) == 302
    as_teacher.post(button, {"resume": ""})
    assert practise(as_mia, mia) == 302


def test_a_forgotten_pause_ends_by_itself(as_mia, mia):
    Classroom.objects.update(paused_until=timezone.now())
    assert practise(as_mia, mia) == 302


def test_one_button_signs_out_the_class_and_nobody_else(as_teacher, mia, ben, linh):
    for pupil in (mia, ben, linh):
        tablet_with(pupil)
    as_teacher.post(reverse("classrooms:sign_out_class", args=[mia.classroom.uid]))
    assert SignIn.objects.get().pupil == linh


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [("/teach/", "/teach/"), ("//example.org/", "/"), ("/a\nb", "/"), ("classrooms:staff", "/")],
)
def test_the_buttons_lead_back_only_to_this_site(as_teacher, classroom, wanted, reached):
    button = reverse("classrooms:pause", args=[classroom.uid])
    assert as_teacher.post(button, {"next": wanted}).url == reached
