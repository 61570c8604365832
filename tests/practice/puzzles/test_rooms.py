from django.contrib.staticfiles import finders

from practice.course.missions import MISSIONS
from practice.models import Run
from practice.puzzles import rooms
from tests.practice.known_puzzle import known_puzzle


def test_no_two_missions_and_no_two_of_a_hundred_drills_have_the_same_room():
    for names in (list(MISSIONS), [str(drill) for drill in range(100)]):
        assert len({rooms.room_for(name, "the same exhibit") for name in names}) == len(names)


def test_drills_come_to_use_every_wall_and_floor_and_all_are_drawn():
    drawn = [rooms.room_for(str(drill)) for drill in range(1, 41)]
    parts = {part for room in drawn for part in (room.wall, room.floor)}
    assert parts == {*rooms.WALLS, *rooms.FLOORS}
    files = [f"art/rooms/{part}.svg" for part in parts] + [room.exhibit for room in drawn]
    assert all(map(finders.find, files))


def test_a_missions_puzzle_shows_its_exhibit(as_mia, mia):
    puzzle = known_puzzle(mia)
    Run.objects.update(preset="", mission="divide")
    assert MISSIONS["divide"].art.removesuffix(".svg") in as_mia.get(f"/puzzle/{puzzle.uid}/").text
