from copy import deepcopy
from functools import partial
from uuid import uuid4

import pytest
from django.template import Context, Template
from django.test import Client
from django.urls import reverse

from games.models import Table
from practice.drills.starting import start_practice
from practice.models.play import GameRules
from practice.rewards.accounts import account_of, rules_of
from practice.rewards.ledger import grant_tickets
from tests.cast import tablet_with
from tests.practice.rewards.learners import Learner
from tests.practice.rewards.parallel import at_once

RULES = {"mode": "tickets", "stamps_a_ticket": 10, "tickets_a_day": 3}


def tickets(*pupils):
    return [account_of(pupil).tickets for pupil in pupils]


def give(pupil, count=1):
    grant_tickets(pupils=[pupil], count=count, occasion=uuid4())


def set_rules(client, classroom, **changes):
    return client.post(reverse("practice:class_rewards", args=[classroom.uid]), RULES | changes)


def grant(client, classroom, **form):
    url = reverse("practice:grant_tickets", args=[classroom.uid])
    return client.post(url, {"count": 2, "occasion": uuid4()} | form)


def start_game(client, pupil, **form):
    url = reverse("practice:lobby", args=[pupil.uid]) + "?game=wuerfelhelden"
    return client.post(url, {"computers": 1, "occasion": uuid4()} | form)


def tag(name, **context):
    return Template(f"{{% load rewards %}}{{% {name} %}}").render(Context(context))


def test_a_teacher_grants_tickets_to_a_pupil_or_the_class(as_teacher, classroom, mia, ben, linh):
    grant(as_teacher, classroom, pupil=mia.uid)
    grant(as_teacher, classroom, count=1)
    assert tickets(mia, ben, linh) == [3, 1, 0]


def test_a_pupil_of_another_class_gets_no_grant(as_teacher, classroom, mia, linh):
    assert "field-error" in grant(as_teacher, classroom, pupil=linh.uid).text
    assert tickets(mia, linh) == [0, 0]


def test_a_rate_of_nothing_is_refused(as_teacher, classroom):
    assert "field-error" in set_rules(as_teacher, classroom, stamps_a_ticket=0).text
    assert rules_of(classroom.pk).stamps_a_ticket == 10


@pytest.mark.parametrize(
    ("mode", "held", "games", "left"),
    [("tickets", 0, 0, 0), ("tickets", 2, 1, 1), ("free", 0, 1, 0), ("off", 1, 0, 1)],
)
def test_the_teacher_decides_what_a_game_costs(as_teacher, as_mia, mia, mode, held, games, left):
    set_rules(as_teacher, mia.classroom, mode=mode)
    give(mia, held)
    start_game(as_mia, mia)
    assert (Table.objects.count(), *tickets(mia)) == (games, left)
    assert ("Play Würfelhelden" in tag("ticket_card pupil", pupil=mia)) == bool(games)


def test_a_game_that_never_starts_gives_the_ticket_back(as_mia, mia, ben, classroom):
    GameRules.objects.create(classroom=classroom, invitations=True)
    as_ben = tablet_with(ben)
    give(mia)
    start_game(as_mia, mia, computers=0, friends=ben.uid)
    table = Table.objects.get()
    refused = as_ben.post(reverse("practice:accept_invitation", args=[table.uid, ben.uid]))
    assert "Ben needs a ticket first." in refused.text
    assert tickets(mia, ben) == [0, 0]
    as_ben.post(reverse("practice:leave_table", args=[table.uid, ben.uid]))
    assert tickets(mia, ben) == [1, 0]


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_grant_once_and_spend_one_ticket_once(as_teacher, as_mia, mia):
    def copies(client):
        tabs = [Client() for _ in range(4)]
        for tab in tabs:
            tab.cookies = deepcopy(client.cookies)
        return tabs

    form = {"count": 1, "occasion": uuid4()}
    at_once([partial(grant, client, mia.classroom, **form) for client in copies(as_teacher)])
    assert tickets(mia) == [1]
    answers = at_once([partial(start_game, client, mia) for client in copies(as_mia)])
    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 302]
    assert (Table.objects.count(), *tickets(mia)) == (1, 0)


def test_the_meter_takes_three_queries_at_most(mia, django_assert_max_num_queries):
    run = Learner(mia).work(start_practice(pupil=mia, preset="times"), puzzles=3)
    with django_assert_max_num_queries(3):
        assert "7 more stamps for a ticket" in tag("ticket_meter pupil run", pupil=mia, run=run)
    assert "7 more stamps for a ticket" in tag("ticket_card pupil", pupil=mia)


def test_the_end_of_a_run_says_why_it_earned_nothing(mia):
    first, again = (Learner(mia).work(start_practice(pupil=mia, preset="times")) for _ in range(2))
    assert "You earned a ticket!" in tag("ticket_news run", run=first)
    assert "Try a new one!" in tag("ticket_news run", run=again)


def test_a_card_without_a_ticket_leads_to_today(mia):
    today = reverse("practice:today", args=[mia.uid])
    assert today in tag("ticket_card pupil", pupil=mia)
    give(mia)
    assert today not in tag("ticket_card pupil", pupil=mia)


@pytest.mark.parametrize("shown", ["ticket_news run", "ticket_card pupil", "ticket_purse pupil"])
def test_beside_a_ticket_the_stamps_are_for_the_next_one(mia, shown):
    run = Learner(mia).work(start_practice(pupil=mia, preset="times"))
    assert "for your next ticket" in tag(shown, run=run, pupil=mia)
