import random

from django.urls import reverse
from django.utils import timezone

from practice.checks.measuring import chance
from practice.checks.plan import answer_to
from practice.checks.sitting import sit_check

HTMX = {"HX-Request": "true"}


def sat(pupil, level, *, at=None, seed=0, kind="course"):
    rng = random.Random(seed)
    return sit_check(
        pupil=pupil,
        at=at or timezone.now(),
        solves=lambda _question, _strand, difficulty: rng.random() < chance(level, difficulty),
        rng=rng,
        kind=kind,
    )


def url(name, thing, *more):
    return reverse(f"practice:{name}", args=[thing.uid, *more])


def send(client, check, position, **data):
    return client.post(f"{url('check_answer', check)}?at={position}", data, headers=HTMX)


def send_right(client, check, **data):
    row = check.questions.last()
    return send(client, check, row.position, answer=answer_to(row.question), **data)


def outcomes(check):
    return list(check.questions.values_list("outcome", flat=True))
