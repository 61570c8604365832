from uuid import uuid4

import pytest
from django.db import IntegrityError, InternalError, OperationalError, connection
from django.test import Client
from django.urls import reverse

from school.logs import Discreet
from tests.school.outage import database_gone


@pytest.fixture
def log(caplog):
    caplog.handler.setFormatter(Discreet())
    return caplog


def test_an_unknown_page_leads_back_to_the_start(client, db):
    reply = client.get("/nowhere")
    assert reply.status_code == 404
    assert "Back to the start" in reply.text


def test_an_error_page_speaks_the_language_of_the_class(as_mia, classroom):
    classroom.language = "de"
    classroom.save()
    assert 'lang="de"' in as_mia.get("/nowhere").text


def test_a_form_without_its_token_says_what_to_do(db):
    reply = Client(enforce_csrf_checks=True).post(reverse("classrooms:class_code"))
    assert reply.status_code == 403
    assert "out of date" in reply.text


def test_a_failing_database_asks_to_try_again(as_mia, mia, log):
    with database_gone(connection):
        reply = as_mia.get(reverse("practice:home", args=[mia.uid]))
    assert reply.status_code == 503
    assert "Reconnecting" in reply.text
    assert reply["Refresh"]
    assert "disk is full" in log.text


def test_a_table_that_cannot_grow_asks_to_try_again(as_mia, mia):
    with database_gone(connection, InternalError("could not extend file: File too large")):
        assert as_mia.get(reverse("practice:home", args=[mia.uid])).status_code == 503


def test_a_session_that_cannot_be_saved_asks_to_try_again(transactional_db, as_teacher, classroom):
    def full_by_then(execute, sql, *rest):
        if sql.startswith('UPDATE "django_session"'):
            raise OperationalError("database or disk is full")
        return execute(sql, *rest)

    address = reverse("practice:grant_tickets", args=[classroom.uid])
    with connection.execute_wrapper(full_by_then):
        assert as_teacher.post(address, {"count": 1, "occasion": uuid4()}).status_code == 503


def test_the_log_of_a_crash_holds_no_token_and_no_name(db, log):
    token, name = "hush-hush", "Mia Koch"
    address = reverse("classrooms:accept", args=[token])
    with database_gone(connection, IntegrityError(f"Key (name)=({name}) already exists")):
        reply = Client(raise_request_exception=False).get(address)
    assert reply.status_code == 500
    assert "not your fault" in reply.text
    assert "status 500 at classrooms:accept" in log.text
    assert "IntegrityError" in log.text
    assert token not in log.text
    assert name not in log.text
