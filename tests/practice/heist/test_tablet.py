import pytest
from django.urls import reverse

from classrooms.pause import pause_class, resume_class
from practice.heist.leading import start_heist, stop_heist
from practice.models import Attempt
from practice.models.course import Rating
from practice.models.heists import Heist, HeistAgent
from school.privacy.erasure import erase_pupils
from school.privacy.export import export_pupil
from tests.cast import tablet_with
from tests.pages import unmarked
from tests.practice.heist.acts import change_way, crack, lay, pass_on, roll, send, turn, way

SIX = [3, 4, 9, 9, 8, 1]


def page(client, pupil):
    return client.get(reverse("practice:own_heist", args=[pupil.uid]), follow=True)


def test_the_start_calls_tablets_and_a_latecomer_joins_from_home(heist, as_mia, mia, ben):
    called = as_mia.get(reverse("practice:follow_call"), follow=True)
    assert "Roll the dice" in called.text
    roll(as_mia, mia)
    crack(as_mia, mia)
    as_ben = tablet_with(ben)
    home = as_ben.get(reverse("practice:home", args=[ben.uid]))
    assert reverse("practice:own_heist", args=[ben.uid]) in home.text
    roll(as_ben, ben)
    crack(as_ben, ben)
    assert way()["opened"] == 2


def test_saved_dice_are_rolled_again_and_open_two_lasers(heist, as_mia, mia):
    roll(as_mia, mia, SIX, 12)
    assert "You opened 1 laser!" in send(as_mia, mia, "3 × 4 = 12").text
    assert len(turn(mia).question.dice) == 4
    lay(mia, [2, 3, 9, 5], 15)
    assert "You opened 2 lasers!" in send(as_mia, mia, "2 × 3 = 6; 6 + 9 = 15").text
    # One die is no calculation, so a new turn begins.
    assert (len(turn(mia).question.dice), way()["opened"]) == (6, 3)


def test_a_slip_is_recorded_explained_and_can_be_mended(heist, as_mia, mia, wait):
    roll(as_mia, mia, SIX, 12)
    wait(8)
    assert "notice error" in send(as_mia, mia, "3 × 4 = 13").text
    wait(8)
    send(as_mia, mia, "3 × 4 = 12")
    rows = mia.attempts.values_list("source", "correct", "slipped", "used", "helped")
    assert [row[:3] for row in rows] == [("game", False, "*"), ("game", True, "")]
    assert rows[1][3] == "*"
    assert rows[1][4]
    assert (way()["opened"], Heist.objects.get().clever) == (1, [])


def test_an_answer_or_a_roll_sent_twice_counts_once(heist, as_mia, mia):
    roll(as_mia, mia, SIX, 12)
    roll(as_mia, mia)
    first = turn(mia)
    assert list(first.question.dice) == SIX
    send(as_mia, mia, "3 × 4 = 12")
    again = send(as_mia, mia, "3 × 4 = 12", at=first.roll)
    assert again["HX-Redirect"] == reverse("practice:own_heist", args=[mia.uid])
    assert (way()["opened"], way()["tablets"], Attempt.objects.count()) == (1, 1, 1)


def test_trying_every_sign_opens_no_laser_and_earns_nothing(heist, as_mia, mia, wait):
    roll(as_mia, mia, SIX, 12)
    for guess in ("3 + 4 = 12", "4 − 3 = 12", "3 × 4 = 12"):
        wait(2)
        reply = send(as_mia, mia, guess)
    assert "The laser stays on" in reply.text
    assert (way()["opened"], Heist.objects.get().hardest) == (0, [])
    stop_heist(classroom=mia.classroom, shown=str(heist.uid))
    assert "No new stamps" in page(as_mia, mia).text


def test_the_checker_works_out_no_line_for_the_pupil(heist, as_mia, mia):
    roll(as_mia, mia, SIX, 12)
    send(as_mia, mia, "3 × 4")
    assert (way()["opened"], Attempt.objects.count()) == (0, 0)


def test_passing_shows_a_way_but_not_before_a_look_and_brings_no_easy_codes(
    heist, as_mia, mia, wait
):
    roll(as_mia, mia, [2, 7], 14)
    level = turn(mia).agent.level
    assert "Look at your dice first" in pass_on(as_mia, mia).text
    wait(3)
    assert "= 14" in pass_on(as_mia, mia).text
    assert mia.attempts.get().action == "give_up"
    assert level - 0.15 < turn(mia).agent.level < level
    roll(as_mia, mia)
    assert (len(turn(mia).question.dice), way()["opened"]) == (6, 0)


def test_the_first_level_follows_the_rating(heist, mia, ben):
    Rating.objects.create(pupil=ben, learner={"ratings": dict.fromkeys("+-*/", 2.5)})
    for pupil in (mia, ben):
        roll(tablet_with(pupil), pupil)
    assert turn(ben).agent.level - turn(mia).agent.level == pytest.approx(2.7)


def test_a_shared_tablet_is_passed_on_after_a_turn(heist, mia, ben):
    both = tablet_with(mia, ben)
    roll(both, mia, SIX, 12)
    assert 'id="pad"' in send(both, mia, "3 × 4 = 12").text
    lay(mia, [2, 7], 14)
    reply = send(both, mia, "2 × 7 = 14")
    assert "Pass to Ben" in unmarked(reply.text)
    assert 'id="pad"' not in reply.text
    roll(both, ben)
    crack(both, ben)
    assert (mia.attempts.count(), ben.attempts.count(), way()["tablets"]) == (2, 1, 1)


def test_a_pause_stops_the_guard_the_answers_and_the_pupils_own_time(heist, as_mia, mia, wait):
    roll(as_mia, mia)
    wait(100)
    assert turn(mia).standing.seconds_left == 300
    crack(as_mia, mia)
    wait(10)
    pause_class(classroom=mia.classroom)
    wait(600)
    pause_class(classroom=mia.classroom)
    assert crack(as_mia, mia).status_code == 423
    wait(60)
    resume_class(classroom=mia.classroom)
    resume_class(classroom=mia.classroom)
    before = turn(mia)
    assert before.standing.seconds_left == pytest.approx(290)
    crack(as_mia, mia)
    assert turn(mia).agent.level > before.agent.level


def test_when_the_guard_arrives_work_is_paid_once_and_no_laser_opens(heist, as_mia, mia, wait):
    roll(as_mia, mia)
    change_way(room_lasers=50)
    for _ in range(4):
        wait(10)
        crack(as_mia, mia)
    opened = way()["opened"]
    wait(300)
    assert "HX-Redirect" in crack(as_mia, mia)
    assert (way()["opened"], mia.attempts.count()) == (opened, 5)
    home = reverse("practice:home", args=[mia.uid])
    assert "See my stamps" in as_mia.get(home).text
    for _ in range(2):
        assert "The guard was faster" in page(as_mia, mia).text
    assert mia.ledger.get().reasons == {"worked": 5, "finished": 1}
    assert "See my stamps" not in as_mia.get(home).text


def test_the_next_heist_first_pays_those_who_never_looked(heist, as_mia, mia, wait):
    roll(as_mia, mia)
    crack(as_mia, mia)
    old = turn(mia).roll
    wait(301)
    start_heist(classroom=mia.classroom, minutes=10)
    assert mia.ledger.get().stamps == 2
    roll(as_mia, mia, SIX, 12)
    send(as_mia, mia, "3 × 4 = 12", at=old)
    assert way()["opened"] == 0


def test_an_agent_is_exported_and_erased_and_the_class_keeps_its_lasers(heist, as_mia, mia):
    roll(as_mia, mia)
    crack(as_mia, mia)
    assert len(export_pupil(mia)["records"]["practice.heistagent"]) == 1
    erase_pupils(pupils=[mia])
    assert (HeistAgent.objects.count(), way()["opened"]) == (0, 1)


def test_a_crack_with_its_next_roll_takes_few_queries(
    heist, as_mia, mia, django_assert_max_num_queries
):
    roll(as_mia, mia, SIX, 12)
    at = turn(mia).roll
    with django_assert_max_num_queries(13):
        assert 'id="pad"' in send(as_mia, mia, "3 × 4 = 12", at=at).text
