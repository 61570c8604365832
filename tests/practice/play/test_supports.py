from classrooms.models import Pupil
from tests.cast import tablet_with
from tests.tables import seated


def test_a_table_with_an_untimed_pupil_draws_lots_in_place_of_the_race(mia, ben):
    assert seated(mia, ben, race=True).options.race
    ben.untimed = True
    assert not seated(mia, ben, race=True).options.race


def test_a_shared_tablet_takes_the_supports_of_whoever_needs_them(mia, ben):
    Pupil.objects.filter(pk=ben.pk).update(large_type=True)
    table = seated(mia, ben)
    assert "large-type" in tablet_with(mia, ben).get(f"/table/{table.uid}/").text
