"""The people of the kept school. They know the released routes, and nothing of the code."""

import csv
import html
import io
import os
import re
from copy import deepcopy

import django
from django.conf import settings
from django.db import transaction
from django.test import Client

TEACHER = {"name": "Ms Lang (made up)", "password": "museum at night"}
DOORS = ("/join/", "/who/", "/teach/sign-in/")
HTMX = {"HX-Request": "true"}


def open_site():
    """With the real settings, on the data that the environment names."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "school.settings"
    plain = "django.contrib.staticfiles.storage.StaticFilesStorage"
    settings.STORAGES = settings.STORAGES | {"staticfiles": {"BACKEND": plain}}
    settings.STATIC_ROOT.mkdir(exist_ok=True)
    django.setup()


def as_teacher():
    client = Client()
    assert client.post("/teach/sign-in/", TEACHER).status_code == 302
    return client


def with_cookies(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def with_card(link):
    client = Client()
    address, key = link.split("#")
    assert client.post(address, {"card": key}).status_code == 302
    return client


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def export(teacher, classroom, report):
    file = teacher.get(f"/teach/class/{classroom}/{report}/?period=all&download=csv")
    assert file.status_code == 200
    return list(csv.reader(io.StringIO(file.getvalue().decode("utf-8-sig"))))


def records(teacher, pupil, key):
    """The rows in a pupil's data export that have this key, whatever their table is called."""
    tables = teacher.get(f"/teach/pupil/{pupil}/all-data/").json()["records"]
    return [row for rows in tables.values() for row in rows if key in row]


def tickets(teacher, pupil):
    return sum(row["tickets"] for row in records(teacher, pupil, "earned_on"))


def reply_to(client, method, address):
    """The status, or "turned away". The request changes nothing."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method.lower())(address)
        transaction.set_rollback(True)
    client.cookies = cookies
    at_a_door = response.get("Location", "").partition("?")[0] in DOORS
    return "turned away" if at_a_door else response.status_code


def filled(route, ids):
    return re.sub(r"<\w+:(\w+)>", lambda found: ids[found[1]], route)
