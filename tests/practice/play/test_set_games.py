from datetime import timedelta
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from games.arithmetic.printer import show
from games.arithmetic.solver import solve
from games.models import Table
from games.tables.catalogue import state_of, turn_at
from practice.assignments.to_do import games_to_do
from practice.course.progress import first_full_games
from practice.models import Attempt
from practice.models.assignments import Assignment
from practice.play.leaving import hand_over
from practice.play.moves import call_last_round
from practice.play.results import FEWEST_ROLLS
from practice.set_work.grades import columns_for
from tests.cast import signed_in, tablet_with
from tests.pages import unmarked
from tests.practice.play.acts import HTMX, fresh, play_out, send_move
from tests.tables import seated


def set_a_game(client, classroom, **fields):
    form = {"occasion": uuid4(), "operations": list("+-*/"), "faces": 9, "short": "on"}
    return client.post(reverse("practice:new_set_game", args=[classroom.uid]), form | fields)


def play(tablet, table, giving_up=(), until=lambda table: False):
    """Every seat cracks all it can, but for those that give up at once."""
    while (table := fresh(table)).is_open and not until(table):
        state = state_of(table)
        if not state.roll:
            send_move(tablet, table)
            continue
        ways = [way for code in state.codes if (way := solve(state.roll, code))]
        route, form = "practice:table_give_up", {"version": table.version}
        if ways and turn_at(table) not in giving_up:
            route, form["answer"] = "practice:table_crack", show(ways[0].calculation)
        tablet.post(reverse(route, args=[table.uid]), form, headers=HTMX)
        assert fresh(table).version > table.version


@pytest.fixture
def set_game(as_teacher, classroom):
    set_a_game(as_teacher, classroom, due_on=timezone.localdate())
    return Assignment.objects.get()


def test_a_set_game_is_graded_for_each_pupil_on_a_shared_tablet(set_game, mia, ben, zoe):
    tablet, home = tablet_with(mia, ben), reverse("practice:home", args=[mia.uid])
    url = reverse("practice:play_set_game", args=[mia.uid, set_game.uid])
    assert url in tablet.get(home).text
    tablet.post(url, {"occasion": uuid4(), "friends": ben.uid, "guests": 1, "variants": "flip"})
    table = Table.objects.get()
    assert table.options == set_game.levels.get().options
    play(tablet, table, giving_up=[1])

    grades = columns_for([mia, ben, zoe], [set_game])[0].grades
    assert [grade.finished for grade in grades] == [True, True, False]
    assert (grades[0].percent, grades[1].result.cracked, grades[2].percent) == (100, 0, None)
    assert {attempt.pupil for attempt in Attempt.objects.filter(source="game")} == {mia, ben}
    assert url not in tablet.get(home).text


def test_a_game_with_other_rules_does_not_settle_the_assignment(set_game, mia, as_mia):
    play(as_mia, seated(mia, "guest"))
    assert not columns_for([mia], [set_game])[0].grades[0].finished


def test_only_a_full_game_that_the_pupil_played_counts_for_the_course(
    mia, ben, zoe, as_mia, as_ben
):
    play(as_mia, seated(mia, "guest"))
    play(as_ben, seated(ben, "guest", short=True))
    untouched = seated(zoe, "easy")
    call_last_round(table=untouched)
    play_out(untouched)
    assert first_full_games([mia, ben, zoe]).keys() == {mia.pk}


@pytest.mark.parametrize("rolls", [FEWEST_ROLLS - 1, FEWEST_ROLLS])
def test_a_game_cut_short_counts_only_after_enough_rolls(rolls, mia, as_mia):
    table = seated(mia, "guest")

    def last_round_is_next(table):
        state = state_of(table)
        return state.round == rolls and state.seat == state.starter

    play(as_mia, table, giving_up=[0, 1], until=last_round_is_next)
    call_last_round(table=table)
    play(as_mia, table, giving_up=[0, 1])
    assert mia.attempts.count() == rolls
    assert mia.game_results.exists() == (rolls == FEWEST_ROLLS)
    assert not first_full_games([mia])


def test_a_game_that_the_computer_took_over_does_not_count_and_says_so(mia, as_mia):
    table = seated(mia, "guest")
    play(as_mia, table, giving_up=[0, 1], until=lambda table: mia.attempts.exists())
    hand_over(table=table, number=0, to_computer=True)
    play_out(fresh(table))
    assert not first_full_games([mia])
    page = as_mia.get(reverse("practice:table", args=[table.uid])).text
    assert page.count("The computer played for") == unmarked(page).count("played for Mia.") == 1


def test_a_set_game_that_has_begun_is_offered_once_and_reads_as_playing(set_game, mia, ben, as_mia):
    table = seated(mia, "guest", short=True)
    seated(ben, "guest")
    grades = columns_for([mia, ben], [set_game])[0].grades
    assert [grade.playing for grade in grades] == [True, False]
    home = as_mia.get(reverse("practice:home", args=[mia.uid])).text
    assert home.count(reverse("practice:table", args=[table.uid])) == 1
    assert reverse("practice:play_set_game", args=[mia.uid, set_game.uid]) not in home


def test_a_set_game_is_late_from_the_day_after(set_game, mia):
    assert not columns_for([mia], [set_game])[0].grades[0].late
    set_game.due_on -= timedelta(days=1)
    assert columns_for([mia], [set_game])[0].grades[0].late


def test_a_game_cannot_be_set_for_the_past_or_without_a_way_to_the_vault(as_teacher, classroom):
    assert "in the past" in set_a_game(as_teacher, classroom, due_on="2020-01-01").text
    assert "crack the 20" in set_a_game(as_teacher, classroom, operations=["-"]).text
    assert not Assignment.objects.exists()


def test_a_withdrawn_game_is_no_longer_offered(set_game, mia, as_mia, as_teacher, other_teacher):
    withdraw = reverse("practice:withdraw_set_game", args=[set_game.uid])
    lobby = reverse("practice:play_set_game", args=[mia.uid, set_game.uid])
    assert signed_in(other_teacher).post(withdraw).status_code == 404
    as_teacher.post(withdraw)
    assert as_mia.get(lobby).status_code == 404
    as_teacher.post(withdraw, {"withdrawn": "no"})
    assert as_mia.get(lobby).status_code == 200


def test_last_years_set_games_are_no_longer_to_do(set_game, mia):
    assert games_to_do(mia) == [set_game.levels.get()]
    mia.classroom.year_began_at = timezone.now()
    assert not games_to_do(mia)
