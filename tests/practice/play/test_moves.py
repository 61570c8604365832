from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms.pause import pause_class, resume_class
from games.chance import IllegalMove
from games.models import Table
from games.tables.catalogue import all_games, state_of, turn_at
from games.tables.log import history
from games.tables.options import Options
from practice.play.leaving import hand_over
from practice.play.moves import call_last_round, do_what_is_due, make_move, skip_turn
from practice.play.opening import open_table
from practice.play.overview import overview_revision
from tests.cast import tablet_with
from tests.practice.play.acts import at_first_seat, fresh, play_out, poll, send_move
from tests.tables import hurry, seated


@pytest.fixture
def table(mia, ben):
    return at_first_seat(mia, ben)


def stored(table):
    table = fresh(table)
    return table.version, table.revision, table.snapshot, table.moves.count()


def test_a_move_is_saved_with_its_rolls(table, as_mia):
    version = table.version
    assert send_move(as_mia, table)["Live-Update"] == "table"
    move = table.moves.last()
    assert (move.version, move.seat, move.data) == (version, 0, {"type": "roll"})
    assert len(move.rolls) == len(state_of(fresh(table)).roll) > 0


def test_a_move_out_of_turn_changes_nothing(table, as_ben):
    before = stored(table)
    assert send_move(as_ben, table).status_code == 200
    assert stored(table) == before


def test_the_gate_itself_refuses_a_wrong_seat_and_a_stale_version(table):
    first, second = table.seats.all()
    before = stored(table)
    for seat, version in ((second, table.version), (first, table.version - 1)):
        with pytest.raises(IllegalMove):
            make_move(table=table, seat=seat, version=version, move={"type": "roll"})
    assert stored(table) == before


def test_a_repeated_or_stale_move_changes_nothing(table, as_mia):
    send_move(as_mia, table, "roll", table.version)
    before = stored(table)
    send_move(as_mia, table, "roll", table.version)
    send_move(as_mia, table, "keep", table.version)
    assert stored(table) == before


@pytest.mark.parametrize("version", ["", "x", "-1", "²", 10**30])
def test_a_move_without_a_proper_version_changes_nothing(table, as_mia, version):
    before = stored(table)
    assert send_move(as_mia, table, version=version).status_code == 200
    assert stored(table) == before


def test_an_illegal_move_changes_nothing(table, as_mia):
    before = stored(table)
    send_move(as_mia, table, "keep")
    assert stored(table) == before


def test_only_those_at_the_table_see_it(table, zoe, linh):
    for stranger in (tablet_with(zoe), tablet_with(linh)):
        assert stranger.get(reverse("practice:table", args=[table.uid])).status_code == 404
        assert poll(stranger, table).status_code == 404
        assert send_move(stranger, table).status_code == 404


def test_one_tablet_plays_for_its_pupils_and_their_guests(mia, ben):
    table, tablet = at_first_seat(mia, ben, "guest"), tablet_with(mia, ben)
    for seat in (0, 1, 2):
        send_move(tablet, table, "roll")
        send_move(tablet, table, "keep")
        assert table.moves.last().seat == seat


def test_an_unchanged_poll_has_no_content(table, as_ben):
    assert poll(as_ben, table, table.revision).status_code == 204


def test_a_poll_brings_the_move_of_another_tablet(table, as_mia, as_ben):
    send_move(as_mia, table)
    response = poll(as_ben, table, table.revision)
    assert f'data-revision="{fresh(table).revision}"' in response.text


def test_a_signed_out_tablet_is_sent_away_by_its_poll(table, as_mia, mia):
    mia.sign_in.delete()
    assert poll(as_mia, table)["HX-Redirect"] == reverse("classrooms:names")


def test_the_computer_moves_when_its_move_is_due_and_not_before(mia, as_mia, settings):
    settings.COMPUTER_PACE = 1000
    table = at_first_seat("easy", mia)
    assert poll(as_mia, table).status_code == 204
    poll(as_mia, table, "none")
    assert fresh(table).version == table.version
    hurry(table)
    assert poll(as_mia, table).status_code == 200
    assert fresh(table).version == table.version + 1
    assert table.moves.last().by_computer


@pytest.mark.parametrize("back", [timedelta(minutes=1), timedelta(days=365)])
@pytest.mark.parametrize("looker", ["tablet", "teacher"])
def test_the_computer_moves_after_the_clock_is_set_back(mia, as_mia, time_machine, back, looker):
    table = at_first_seat("easy", mia)
    time_machine.move_to(timezone.now() - back)
    poll(as_mia, table) if looker == "tablet" else overview_revision(mia.classroom)
    assert fresh(table).version == table.version + 1
    assert fresh(table).due_at < timezone.now() + timedelta(seconds=15)


def test_an_invitation_does_not_outlast_a_clock_set_back(mia, ben, time_machine):
    table = open_table(
        pupil=mia, occasion=uuid4(), game="secret_code", options=Options(), invited=[ben]
    )
    do_what_is_due(table=table)
    assert fresh(table).status == Table.Status.WAITING
    time_machine.move_to(timezone.now() - timedelta(hours=1))
    do_what_is_due(table=table)
    assert fresh(table).status == Table.Status.CANCELLED


def test_a_pupil_cannot_move_for_the_computer(mia, as_mia):
    table = at_first_seat("easy", mia)
    send_move(as_mia, table)
    assert fresh(table).version == table.version


def test_a_move_thought_out_for_a_seat_that_changed_hands_is_refused(table):
    seat = table.seats.first()
    hand_over(table=table, number=0, to_computer=True)
    with pytest.raises(IllegalMove):
        make_move(table=table, seat=seat, version=table.version, move={"type": "roll"})


def test_nobody_moves_during_a_pause(table, mia, as_mia, classroom):
    computers = at_first_seat("easy", mia)
    hurry(computers)
    pause_class(classroom=classroom)
    assert send_move(as_mia, table).status_code == 423
    assert poll(as_mia, computers).status_code == 204
    poll(as_mia, computers, "none")
    assert (fresh(table).version, fresh(computers).version) == (table.version, computers.version)
    resume_class(classroom=classroom)
    poll(as_mia, computers)
    assert fresh(computers).version == computers.version + 1


def test_last_round_does_not_spoil_the_move_being_entered(table, as_mia):
    version = table.version
    call_last_round(table=table)
    send_move(as_mia, table, "roll", version)
    assert fresh(table).version == version + 1


def test_a_game_goes_on_a_week_later_on_another_tablet(table, as_mia, mia):
    send_move(as_mia, table)
    roll = state_of(fresh(table)).roll
    mia.sign_in.delete()
    Table.objects.update(moved_at=table.moved_at.replace(year=table.moved_at.year - 4))
    another = tablet_with(mia)
    page = reverse("practice:table", args=[table.uid])
    assert page in another.get(reverse("practice:home", args=[mia.uid])).text
    assert another.get(page).context["scene"].state.roll == roll
    send_move(another, table, "keep")
    assert turn_at(fresh(table)) == 1


@pytest.mark.parametrize("game", all_games())
def test_the_log_replays_to_the_snapshot_and_holds_no_names(game, mia, ben):
    table = seated(mia, ben, "guest", game=game, short=True)
    for _ in range(4):
        skip_turn(table=table, version=table.version)
    call_last_round(table=table)
    table = fresh(play_out(table))
    *_, (_, _, replayed) = history(table)
    assert table.status == "finished"
    assert replayed == state_of(table)
    assert table.seats.filter(won=True).exists()
    assert "Mia" not in str([table.snapshot, *table.moves.values()])
