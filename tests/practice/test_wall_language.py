"""Children read the wall, so it speaks their class's language, whatever the teacher's is."""

import pytest
from django.urls import reverse

from practice.warm_up.leading import start_warm_up
from tests.games.wuerfelhelden.seating import table_showing
from tests.games.wuerfelhelden.table import game


@pytest.fixture(autouse=True)
def _german_class(classroom, teacher, mia):
    classroom.language, teacher.language = "de", "en"
    classroom.save()
    teacher.save()
    start_warm_up(classroom=classroom, operations="+-")
    table_showing(game(2), mia, "easy")


@pytest.mark.parametrize(("route", "said"), [("projector", "Gesucht"), ("warm_up_wall", "Wege")])
def test_a_wall_and_its_updates(as_teacher, classroom, route, said):
    url = reverse(f"practice:{route}", args=[classroom.uid])
    assert '<html lang="de"' in as_teacher.get(url).text
    assert said in as_teacher.get(url, {"stamp": "old"}, headers={"HX-Request": "true"}).text


def test_a_lessons_example(as_teacher, classroom):
    url = reverse("practice:wall_example", args=[classroom.uid, "tables"])
    assert '<html lang="de"' in as_teacher.get(url).text
