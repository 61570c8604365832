import json

import pytest
from django.template import Context, Template
from django.urls import reverse
from django.utils import timezone

from practice.models import Attempt
from practice.models.warm_ups import SentWay, WarmUp
from practice.warm_up.leading import end_warm_up, reveal_way, start_warm_up
from tests.cast import tablet_with
from tests.pages import unmarked


def send(tablet, pupil, warm_up, answer, **more):
    form = {"roll": warm_up.uid, "answer": answer, **more}
    return tablet.post(reverse("practice:send_way", args=[pupil.uid]), form)


def page_of(pupil):
    return reverse("practice:own_warm_up", args=[pupil.uid])


def test_starting_calls_the_tablets_to_the_roll(as_mia, mia, warm_up):
    response = as_mia.get(as_mia.get(reverse("practice:pulse")).json()["go"], follow=True)
    assert response.redirect_chain[-1][0] == page_of(mia)
    assert response.context["warm_up"] == warm_up


def test_the_home_page_calls_only_this_class_and_only_for_a_while(mia, linh, warm_up):
    call = Template("{% load warm_up %}{% warm_up_call pupil %}")
    assert page_of(mia) in call.render(Context({"pupil": mia}))
    assert not call.render(Context({"pupil": linh})).strip()
    WarmUp.objects.update(open_until=timezone.now())
    assert not call.render(Context({"pupil": mia})).strip()


def test_two_pupils_on_one_tablet_each_send_their_own(mia, ben, warm_up):
    tablet = tablet_with(mia, ben)
    assert "Pass to Ben" in unmarked(send(tablet, mia, warm_up, "6-2").text)
    assert "6 − 2" not in tablet.get(page_of(ben)).text
    send(tablet, ben, warm_up, "8:2")
    sent = [(way.pupil, way.line) for way in SentWay.objects.all()]
    assert sent == [(mia, "6 − 2"), (ben, "8 ÷ 2")]
    assert not Attempt.objects.exists()


def test_nobody_sends_for_a_pupil_who_is_not_at_the_tablet(as_mia, ben, warm_up):
    assert send(as_mia, ben, warm_up, "6-2").status_code == 404


def test_the_same_way_in_other_words_counts_once(as_mia, mia, warm_up):
    send(as_mia, mia, warm_up, "8-6=2; 2×2=4", tapped="1")
    assert "sent that way already" in send(as_mia, mia, warm_up, "2*(8-6)").text
    assert SentWay.objects.get().line == "(8 − 6) × 2"


@pytest.mark.parametrize(
    ("answer", "said"), [("8-2", "does not make 4"), ("", "Write a"), ("8×2=16", "")]
)
def test_a_wrong_or_unfinished_way_is_not_sent(as_mia, mia, warm_up, answer, said):
    response = send(as_mia, mia, warm_up, answer, tapped="1")
    assert said in response.text
    assert "pad:judged" in response["HX-Trigger"]
    assert not SentWay.objects.exists()


def test_only_the_chosen_operations_count(as_mia, mia, warm_up):
    WarmUp.objects.update(operations="+-")
    assert "not allowed" in send(as_mia, mia, warm_up, "8/2").text


def test_a_way_copied_from_the_wall_does_not_count(as_mia, mia, warm_up):
    reveal_way(classroom=mia.classroom, roll=str(warm_up.uid), shown="0")
    assert "already on the wall" in send(as_mia, mia, warm_up, "6-2").text
    assert not SentWay.objects.exists()


def test_a_tablet_follows_to_the_next_roll_and_then_home(as_mia, mia, classroom, warm_up):
    def poll():
        return as_mia.get(page_of(mia), {"stamp": warm_up.uid}, headers={"HX-Request": "true"})

    assert poll().status_code == 204
    start_warm_up(classroom=classroom, operations="+-", roll=str(warm_up.uid))
    assert poll()["HX-Redirect"] == send(as_mia, mia, warm_up, "6-2").url == page_of(mia)
    end_warm_up(classroom=classroom, roll=str(WarmUp.objects.get().uid))
    assert poll()["HX-Redirect"] == reverse("practice:home", args=[mia.uid])
    assert as_mia.get(reverse("practice:pulse")).status_code == 204


def test_help_with_working_out_comes_after_a_slip_and_when_asked(as_mia, mia, warm_up):
    assert 'data-working="8-2"' in send(as_mia, mia, warm_up, "8-2=5", tapped="1").text
    url = reverse("practice:warm_up_stuck", args=[mia.uid])
    assert 'data-working="8*6"' in as_mia.post(url, {"pending": "8*6"}).text
    assert "Skip" not in as_mia.post(url).text


def test_only_a_way_that_is_known_already_empties_the_pad(as_mia, mia, warm_up):
    def emptied(answer):
        told = json.loads(send(as_mia, mia, warm_up, answer)["HX-Trigger"])
        return told["pad:judged"]["afresh"]

    reveal_way(classroom=mia.classroom, roll=str(warm_up.uid), shown="0")
    send(as_mia, mia, warm_up, "8/2")
    assert [emptied(answer) for answer in ("6-2", "8/2", "8-2")] == [True, True, False]


def test_once_all_ways_are_revealed_nothing_asks_for_more(as_mia, mia, warm_up):
    def poll(stamp):
        return as_mia.get(page_of(mia), {"stamp": stamp}, headers={"HX-Request": "true"})

    for shown in range(5):
        assert poll(warm_up.uid).status_code == 204
        reveal_way(classroom=mia.classroom, roll=str(warm_up.uid), shown=str(shown))
    assert poll(warm_up.uid)["HX-Redirect"] == send(as_mia, mia, warm_up, "6-2").url == page_of(mia)
    page = as_mia.get(page_of(mia))
    assert "All ways are on the wall!" in page.text
    assert 'id="pad"' not in page.text
    assert poll(page.context["revision"]).status_code == 204
    assert page_of(mia) not in as_mia.get(reverse("practice:home", args=[mia.uid])).text
    assert as_mia.get(reverse("practice:pulse")).status_code == 204
