"""Compares the database with what the server acknowledged, and its totals with its records."""

import json
import time
from collections import Counter
from typing import Any

from django.db import connection
from django.db.models import Count, F, Q, Sum

from games.models import Move, Table
from games.tables.catalogue import state_of
from games.tables.log import history
from practice.models import Attempt, Run
from practice.models.rewards import LedgerEntry, Purse
from school.privacy import erasure


def faults(*, answers: Any, moves: Any, grants: Any, seats: Any) -> list[str]:
    ledger = LedgerEntry.objects.values_list("pupil__uid", "occasion")
    found = [
        *_not_once("answer", answers, Attempt.objects.values_list("puzzle__uid", "answer")),
        *_not_once("granted ticket", grants, ledger.filter(kind="grant", tickets=1)),
        *_not_once("spent ticket", seats, ledger.filter(kind="seat", tickets=-1)),
    ]
    played = Move.objects.filter(kind=Move.Kind.PLAY).values_list("table__uid", "version", "data")
    found += _not_once("move", [move[:2] for move in moves], [move[:2] for move in played])
    data = {
        (str(uid), version): json.dumps(move, ensure_ascii=False) for uid, version, move in played
    }
    found += [
        f"move {version} of {table} is not {text!r}"
        for table, version, text in moves
        if text not in data.get((table, version), text)
    ]
    return [*found, *_wrong_totals()]


def wait_for_erasure() -> None:
    while erasure.unfinished():
        time.sleep(0.5)


def _not_once(what: str, acknowledged: Any, stored: Any) -> list[str]:
    times = Counter(tuple(map(str, row)) for row in stored)
    keys = [tuple(map(str, row)) for row in acknowledged]
    return [f"{what} {key} is stored {times[key]} times" for key in keys if times[key] != 1]


def _wrong_totals() -> list[str]:
    runs = Run.objects.annotate(
        closed=Count("puzzles", filter=~Q(puzzles__outcome="")), earned=Sum("puzzles__points")
    )
    purses = Purse.objects.annotate(
        booked=Sum("pupil__ledger__tickets", default=0),
        stamped=Sum("pupil__ledger__stamps", default=0),
    )
    finished = Run.objects.exclude(finished_at=None)
    rewarded = LedgerEntry.objects.filter(kind="work").values_list("occasion")
    found = [
        *(f"run {run.uid} is off" for run in runs.exclude(done=F("closed"), points=F("earned"))),
        *(f"purse {p.pk} is off" for p in purses.exclude(tickets=F("booked"), stamps=F("stamped"))),
        *_not_once("reward of a run", finished.values_list("uid"), rewarded),
    ]
    for table in Table.objects.exclude(snapshot=None):
        *_, (_move, _before, replayed) = history(table)
        if replayed != state_of(table):
            found.append(f"the moves of {table.uid} do not replay to its state")
    if connection.vendor == "sqlite":
        verdicts = connection.cursor().execute("PRAGMA integrity_check").fetchall()
        found += [verdict for (verdict,) in verdicts if verdict != "ok"]
    return found
