import pytest

from practice.drills.assigning import set_drill
from practice.drills.starting import start_drill
from practice.exercises.mixes import Mix
from practice.runs.answers import give_up
from tests.practice.known_puzzle import rolls_in
from tests.practice.play.acts import give_ticket, play_out
from tests.tables import seated


@pytest.fixture
def game(classroom, mia, ben):
    """Mia and Ben have each tried a drill and got a ticket, and they played this game."""
    recipe = rolls_in("plus-minus")
    drill = set_drill(
        classroom=classroom, title="Monday", mix=Mix.cracking(recipe), length=3, chosen=[mia, ben]
    )
    for pupil in (mia, ben):
        give_up(puzzle=start_drill(pupil=pupil, drill=drill).puzzles.first())
    give_ticket(mia, ben)
    return play_out(seated(mia, ben, short=True))
