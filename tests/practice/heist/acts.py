"""What pupils do in a heist, through their tablets' routes."""

from django.urls import reverse

from games.arithmetic.calculation import ALL
from games.arithmetic.solver import solve, survey
from practice.exercises.question import Question
from practice.heist.standing import standing_of
from practice.heist.turns import turn_of
from practice.heist.way import ROOMS
from practice.models.heists import Heist, HeistAgent
from practice.simulation.answers import tapped


def turn(pupil):
    pupil.classroom.refresh_from_db()
    return turn_of(standing_of(pupil.classroom), pupil)


def way():
    return Heist.objects.get().way


def change_way(**changes):
    Heist.objects.update(way=way() | changes)


def to_the_door():
    change_way(room=ROOMS, room_lasers=4, room_opened=0)


def roll(client, pupil, dice=None, code=None):
    response = client.post(reverse("practice:heist_roll", args=[pupil.uid]))
    if dice:
        lay(pupil, dice, code)
    return response


def lay(pupil, dice, code):
    """Puts these dice in front of the pupil."""
    offer = survey(dice, code)
    question = Question("crack", tuple(dice), code, ALL, offer.fewest, offer.invited, offer.needed)
    HeistAgent.objects.filter(pupil=pupil).update(question=question.to_json(), saved=len(dice) % 6)


def send(client, pupil, text, *, at=None, route="heist_answer"):
    form = {"roll": at or turn(pupil).roll, "answer": text, "tapped": "1"}
    url = reverse(f"practice:{route}", args=[pupil.uid])
    return client.post(url, form, headers={"HX-Request": "true"})


def pass_on(client, pupil):
    return send(client, pupil, "", route="heist_pass")


def crack(client, pupil):
    question = turn(pupil).question
    return send(client, pupil, tapped(solve(question.dice, question.code).steps))
