"""Signs test clients in."""

from django.test import Client
from django.urls import reverse

PASSWORD = "museum at night"


def signed_in(teacher) -> Client:
    client = Client()
    client.force_login(teacher)
    return client


def tablet_with(*pupils, client=None) -> Client:
    """One tablet on which these pupils came in through the real door."""
    client = client or Client()
    for pupil in pupils:
        classroom = pupil.classroom
        client.post(reverse("classrooms:class_code"), {"code": classroom.code})
        secret = pupil.pin if classroom.secret == "pin" else pupil.pictures
        response = client.post(reverse("classrooms:secret", args=[pupil.uid]), {"secret": secret})
        assert response.status_code == 302
    return client
