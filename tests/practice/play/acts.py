"""What pupils and teachers do at tables, through the test client."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

from django.db import connection
from django.urls import reverse
from django.utils import timezone

from games.models import Table
from games.tables.catalogue import game_named, state_of, turn_at
from practice.play.moves import make_move, skip_turn
from practice.rewards.accounts import account_of
from practice.rewards.ledger import grant_tickets
from tests.tables import seated

HTMX = {"HX-Request": "true"}
HEROES = "wuerfelhelden"


def fresh(table) -> Table:
    return Table.objects.get(pk=table.pk)


def at_first_seat(*players, game=HEROES, **options) -> Table:
    """A table at which it is the first player's turn, whoever won the lot."""
    table = seated(*players, game=game, **options)
    while turn_at(table) != 0:
        skip_turn(table=table, version=table.version)
    return table


def leave_alone(table, seconds):
    """Nothing has happened at the table for this long."""
    then = timezone.now() - timedelta(seconds=seconds)
    Table.objects.filter(pk=table.pk).update(moved_at=then, notes={})


def send_move(client, table, move="roll", version=None):
    version = fresh(table).version if version is None else version
    url = reverse("practice:table_move", args=[table.uid])
    return client.post(url, {"move": move, "version": version}, headers=HTMX)


def poll(client, table, stamp=None):
    stamp = fresh(table).revision if stamp is None else stamp
    url = reverse("practice:table_poll", args=[table.uid])
    return client.get(url, {"stamp": stamp}, headers=HTMX)


def steer(teacher_client, table, do, **fields):
    url = reverse("practice:steer_table", args=[table.uid])
    return teacher_client.post(url, {"do": do, **fields}, headers=HTMX)


def ask_for_table(client, pupil, game="secret_code", friends=(), **fields):
    url = f"{reverse('practice:lobby', args=[pupil.uid])}?game={game}"
    uids = [friend.uid for friend in friends]
    return client.post(url, {"occasion": uuid4(), "friends": uids} | fields)


def answer_invitation(client, table, pupil, yes):
    route = "practice:accept_invitation" if yes else "practice:leave_table"
    return client.post(reverse(route, args=[table.uid, pupil.uid]))


def play_out(table) -> Table:
    """Every seat moves as the easiest computer player would."""
    game, rng, seats = game_named(table.game), random.Random(1), list(table.seats.all())
    while (turn := turn_at(table)) is not None:
        move = game.computer_move(state_of(table), next(iter(game.levels)), rng)
        make_move(table=table, seat=seats[turn], version=table.version, move=move)
    return table


def give_ticket(*pupils):
    grant_tickets(pupils=pupils, count=1, occasion=uuid4())


def tickets(*pupils):
    return [account_of(pupil).tickets for pupil in pupils]


def at_once(*jobs):
    """Each in a thread with a database connection of its own."""
    line = threading.Barrier(len(jobs))

    def run(job):
        try:
            line.wait()
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(run, jobs))
