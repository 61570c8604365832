import re
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from classrooms.enrolment import create_classroom
from classrooms.names import Name
from classrooms.pause import pause_class, sign_out_class
from games.models import Table
from games.tables.catalogue import turn_at
from games.tables.options import Options
from practice.models import Attempt
from practice.models.play import Call, GameRules
from practice.play.moves import call_last_round
from tests.cast import signed_in, tablet_with
from tests.practice.play.acts import at_first_seat, fresh, leave_alone, play_out, steer
from tests.tables import hurry, seated


def play_now(client, classroom, **fields):
    form = {"occasion": uuid4(), "size": 2, "mix": "random", "operations": list("+-*/"), "faces": 9}
    return client.post(reverse("practice:play_now", args=[classroom.uid]), form | fields)


def company():
    return {frozenset(seat.name for seat in table.seats.all()) for table in Table.objects.all()}


def pulse(client):
    response = client.get(reverse("practice:pulse"))
    return response.json() if response.status_code == 200 else None


def follow(client):
    return client.get(pulse(client)["go"]).url


def wall(client, classroom, **query):
    return client.get(reverse("practice:projector", args=[classroom.uid]), query)


@pytest.mark.parametrize(("size", "count"), [(2, 14), (4, 7)])
def test_one_action_seats_28_pupils_on_14_tablets(teacher, as_teacher, size, count):
    names = [Name(f"Child{letter}{twin}") for letter in "abcdefghijklmn" for twin in "xy"]
    classroom = create_classroom(teacher=teacher, name="4c", names=names)
    pupils = list(classroom.pupils.order_by("name"))
    pairs = list(zip(pupils[::2], pupils[1::2], strict=True))
    tablets = [tablet_with(*pair) for pair in pairs]
    play_now(as_teacher, classroom, size=size)
    playing = Table.objects.filter(status="playing")
    assert [table.number for table in playing] == list(range(1, count + 1))
    for tablet, (one, other) in zip(tablets, pairs, strict=True):
        table = one.seats.get().table
        assert other.seats.get().table == table
        assert follow(tablet) == reverse("practice:table", args=[table.uid])


def test_unticked_pupils_sit_out_and_latecomers_play(classroom, as_teacher, mia, ben, zoe):
    for pupil in (mia, ben, zoe):
        tablet_with(pupil)
    play_now(as_teacher, classroom, listed=[mia.uid, ben.uid], playing=[mia.uid])
    assert company() == {frozenset({"Mia", "Zoé"})}


def test_a_pupil_alone_plays_the_computer(classroom, as_teacher, as_mia):
    play_now(as_teacher, classroom, short="on", operations=["-", "+"], faces=6, variants="flip")
    assert company() == {frozenset({"Mia", "Robo 1"})}
    assert Table.objects.get().options == Options(True, ("flip",), "+-", 6)


def test_the_teacher_is_told_why_nothing_started(classroom, as_teacher, mia):
    assert "Nobody is signed in and ticked." in play_now(as_teacher, classroom).text
    tablet_with(mia)
    assert "Tick at least one operation." in play_now(as_teacher, classroom, operations=[]).text
    assert not Table.objects.exists()


def test_a_double_click_starts_one_set_of_tables(classroom, as_teacher, as_mia, as_ben):
    occasion = uuid4()
    for _ in range(2):
        play_now(as_teacher, classroom, occasion=occasion)
    assert Table.objects.count() == 1


def test_pupils_with_similar_results_play_together(classroom, as_teacher):
    for pupil in classroom.pupils.all():
        tablet_with(pupil)
        roll = {"dice": [1], "code": 1, "hints": 0, "opens_roll": True}
        Attempt.objects.create(pupil=pupil, roll=uuid4(), correct=pupil.name < "F", **roll)
    for _ in range(5):
        play_now(as_teacher, classroom, mix="results")
        Table.objects.update(status="stopped")
    assert company() == {frozenset({"Ben", "Emre"}), frozenset({"Mia", "Zoé"})}


def test_a_quiet_pulse_has_no_content(as_mia):
    assert pulse(as_mia) is None


def test_the_pulse_tells_of_a_pause_and_of_being_signed_out(classroom, as_mia):
    pause_class(classroom=classroom)
    assert pulse(as_mia) == {"paused": True}
    sign_out_class(classroom=classroom)
    assert pulse(as_mia) == {"go": reverse("classrooms:names")}


def test_a_call_lasts_until_it_is_followed_and_drags_nobody_back(classroom, as_teacher, as_mia):
    play_now(as_teacher, classroom)
    assert pulse(as_mia) == pulse(as_mia) is not None
    page = follow(as_mia)
    assert pulse(as_mia) is None
    as_teacher.post(reverse("practice:call_to_tables", args=[classroom.uid]))
    assert follow(as_mia) == page


def test_a_call_does_not_reach_into_the_next_lesson(classroom, as_teacher, as_mia):
    play_now(as_teacher, classroom)
    Call.objects.update(expires_at=timezone.now())
    assert pulse(as_mia) is None


def test_a_double_click_skips_one_pupil(mia, ben, zoe, as_teacher):
    table = at_first_seat(mia, ben, zoe)
    for _ in range(2):
        steer(as_teacher, table, "skip", version=table.version)
    assert turn_at(fresh(table)) == 1


def test_only_the_classs_teachers_step_in(mia, ben, other_teacher, as_teacher):
    table = seated(mia, ben)
    assert steer(signed_in(other_teacher), table, "end").status_code == 404
    assert fresh(table).status == "playing"
    steer(as_teacher, table, "end")
    assert fresh(table).status == "stopped"


def test_this_lessons_games_and_earlier_ones_are_ended_apart(classroom, as_teacher, mia, ben, zoe):
    old, new = seated(zoe, "guest"), seated(mia, ben)
    Table.objects.filter(pk=old.pk).update(moved_at=timezone.now() - timedelta(days=7))
    as_teacher.post(reverse("practice:last_round", args=[classroom.uid]))
    assert (fresh(old).last_round, fresh(new).last_round) == (False, True)
    assert "Zoé" not in wall(as_teacher, classroom).text
    as_teacher.post(reverse("practice:stop_earlier_games", args=[classroom.uid]))
    assert (fresh(old).status, fresh(new).status) == ("stopped", "playing")


def test_the_projector_shows_first_names_or_agent_names(classroom, as_teacher, mia, ben):
    play_out(seated(mia, ben, short=True))
    assert "Mia" in wall(as_teacher, classroom).text
    hidden = wall(as_teacher, classroom, names="agents", stamp="").text
    assert "Agent Fox" in hidden
    assert "Mia" not in hidden


def test_a_finished_table_leaves_the_projector_when_one_of_its_pupils_plays_on(
    classroom, as_teacher, mia, ben, zoe
):
    play_out(seated(mia, ben, short=True))
    finished = play_out(seated(zoe, "easy", short=True))
    running = seated(mia, "guest", short=True)
    shown = wall(as_teacher, classroom).context["overview"].now
    assert [glance.table for glance in shown] == [running, finished]
    assert [place.lasers.count("M") for place in shown[0].places] == [5, 5]


def test_the_projector_shows_a_pause(classroom, as_teacher, mia):
    seated(mia, "guest")
    stamp = wall(as_teacher, classroom).context["overview"].revision
    classroom.paused_until = timezone.now() + timedelta(minutes=1)
    classroom.save()
    assert "Eyes on your teacher" in wall(as_teacher, classroom, stamp=stamp).text


def test_no_two_tables_on_the_projector_share_a_number(mia, ben):
    finished = seated(mia, "easy")
    call_last_round(table=finished)
    assert (play_out(finished).number, seated(ben, "easy").number) == (1, 2)


def test_the_projector_is_redrawn_only_after_a_change(classroom, as_teacher, mia, settings):
    settings.COMPUTER_PACE = 1000
    table = at_first_seat("easy", mia)
    stamp = wall(as_teacher, classroom).context["overview"].revision
    assert wall(as_teacher, classroom, stamp=stamp).status_code == 204
    hurry(table)
    assert wall(as_teacher, classroom, stamp=stamp).status_code == 200
    assert fresh(table).version == table.version + 1


def test_more_tables_take_no_more_queries(classroom, as_teacher):
    counts = []
    for pupil in classroom.pupils.all():
        seated(pupil, "guest")
        with CaptureQueriesContext(connection) as queries:
            as_teacher.get(reverse("practice:class_games", args=[classroom.uid]))
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_the_teacher_sets_the_rules_for_pupils_own_games(classroom, as_teacher):
    form = {"rules-operations": ["+", "-"], "rules-faces": 12, "rules-invitations": "on"}
    as_teacher.post(reverse("practice:game_rules", args=[classroom.uid]), form)
    rules = GameRules.of(classroom)
    assert (rules.operations, rules.faces, rules.invitations) == ("+-", 12, True)


def test_play_now_again_seats_only_the_latecomer(classroom, as_teacher, as_mia, as_ben, zoe):
    play_now(as_teacher, classroom)
    follow(as_mia)
    page = as_teacher.get(reverse("practice:class_games", args=[classroom.uid])).text
    assert (page.count('name="again"'), page.count('type="checkbox" name="playing"')) == (2, 0)
    tablet_with(zoe)
    everyone = list(classroom.pupils.values_list("uid", flat=True))
    play_now(as_teacher, classroom, listed=everyone, playing=everyone)
    assert company() == {frozenset({"Mia", "Ben"}), frozenset({"Zoé", "Robo 1"})}
    assert (Table.objects.count(), pulse(as_mia)) == (2, None)
    told = as_teacher.get(play_now(as_teacher, classroom).url).text
    assert ("Everyone is playing already." in told, Table.objects.count()) == (True, 2)


def test_pupils_seated_again_on_purpose_keep_no_old_game(
    classroom, as_teacher, mia, ben, as_mia, as_ben
):
    play_now(as_teacher, classroom)
    occasion = uuid4()
    for _ in range(2):
        play_now(as_teacher, classroom, again=[mia.uid, ben.uid], occasion=occasion)
    assert [table.status for table in Table.objects.all()] == ["stopped", "playing"]


def test_a_game_from_an_earlier_lesson_keeps_nobody_out(classroom, as_teacher, mia, as_mia, as_ben):
    leave_alone(seated(mia, "easy"), 16 * 60)
    play_now(as_teacher, classroom)
    assert frozenset({"Mia", "Ben"}) in company()


@pytest.mark.parametrize("shared", [False, True], ids=["own tablet", "shared tablet"])
def test_calling_back_leads_to_where_a_classmate_waits(
    shared, classroom, as_teacher, mia, ben, zoe, as_ben
):
    at_tablet = [mia, zoe] if shared else [mia]
    tablet, class_table = tablet_with(*at_tablet), seated(*at_tablet, ben)
    seated(*at_tablet, "easy")
    as_teacher.post(reverse("practice:call_to_tables", args=[classroom.uid]))
    assert follow(tablet) == follow(as_ben) == reverse("practice:table", args=[class_table.uid])


def test_calling_back_sends_nobody_to_a_classmate_who_goes_elsewhere(
    classroom, as_teacher, mia, ben, zoe, as_mia, as_ben
):
    seated(mia, ben)
    own = seated(mia, "easy")
    seated(ben, zoe)
    tablet_with(zoe)
    as_teacher.post(reverse("practice:call_to_tables", args=[classroom.uid]))
    assert follow(as_mia) == reverse("practice:table", args=[own.uid])


@pytest.mark.parametrize("page", ["home", "lobby"])
def test_a_pupil_who_has_stepped_out_is_seated_and_keeps_the_old_game(
    page, classroom, as_teacher, mia, as_mia, as_ben
):
    old = seated(mia, "easy")
    as_mia.get(reverse(f"practice:{page}", args=[mia.uid]))
    games = as_teacher.get(reverse("practice:class_games", args=[classroom.uid]))
    assert 'name="again"' not in games.text
    play_now(as_teacher, classroom)
    assert frozenset({"Mia", "Ben"}) in company()
    assert fresh(old).status == "playing"


def test_an_unticked_pupil_sits_out_though_her_game_has_ended_since(
    classroom, as_teacher, mia, ben, as_mia, as_ben
):
    table = seated(mia, "easy")
    page = as_teacher.get(reverse("practice:class_games", args=[classroom.uid])).text
    listed = re.findall(r'name="listed" value="(.*?)"', page)
    steer(as_teacher, table, "end")
    play_now(as_teacher, classroom, listed=listed, playing=[ben.uid])
    assert (mia.seats.count(), ben.seats.count()) == (1, 1)
    play_now(as_teacher, classroom, listed=listed, again=[mia.uid])
    assert (mia.seats.count(), ben.seats.count()) == (2, 1)
