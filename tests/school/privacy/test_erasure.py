import subprocess
import threading
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest
from django.db import connection, connections
from django.urls import reverse
from django.utils import timezone

from classrooms import enrolment, school_year
from classrooms.models import Classroom, Pupil, School, SignIn
from classrooms.names import Name
from games.models import Move, Table
from school.privacy import erasure, views
from school.privacy.erasure import erase_pupils
from school.privacy.export import export_pupil
from school.privacy.retention import erase_expired
from tests.cast import tablet_with
from tests.tables import seated


def test_erasing_takes_everything_of_one_pupil_and_nothing_of_another(game, mia, ben, as_teacher):
    bens, moves = export_pupil(ben)["records"], list(Move.objects.values())
    url = reverse("privacy:erase", args=[mia.uid])
    assert "cannot be undone" in as_teacher.post(url).text
    assert mia.attempts.exists()
    as_teacher.post(url, {"sure": "on"})
    assert not any(export_pupil(mia)["records"].values())
    assert (export_pupil(ben)["records"], list(Move.objects.values())) == (bens, moves)
    page = tablet_with(ben).get(reverse("practice:table", args=[game.uid]))
    assert "Agent Fox" in page.text
    assert "Mia" not in page.text


def test_the_computer_plays_on_for_an_erased_pupil(mia, ben):
    table = seated(mia, ben)
    erase_pupils(pupils=[mia])
    assert Table.objects.get().status == Table.Status.PLAYING
    assert [seat.by_computer for seat in table.seats.all()] == [True, False]


def test_a_namesake_no_longer_tells_of_the_erased(classroom, ben):
    erase_pupils(pupils=enrolment.add_pupils(classroom=classroom, names=[Name("Ben", "Roth")]))
    ben.refresh_from_db()
    assert ben.name == "Ben"


@pytest.mark.parametrize("during_backup", [False, True])
def test_an_erased_name_is_gone_from_the_database_files(transactional_db, classroom, during_backup):
    def on_disk() -> bool:
        if connection.vendor != "sqlite":
            return Pupil.objects.filter(last_name="Quaxleben").exists()
        file = Path(connection.settings_dict["NAME"])
        parts = [file, file.with_name(f"{file.name}-wal")]
        # Read by another process: closing these files here would drop this one's SQLite locks.
        return b"Quaxleben" in subprocess.run(["cat", *parts], capture_output=True).stdout

    [pupil] = enrolment.add_pupils(classroom=classroom, names=[Name("Ivy", "Quaxleben")])
    enrolment.change_pupil(pupil=pupil, first_name="Ivy, with a longer name that moves her row")
    assert on_disk()
    if during_backup:
        with closing(connections.create_connection("default")) as backup:
            backup.cursor().execute("BEGIN")
            backup.cursor().execute("SELECT count(*) FROM classrooms_pupil")
            erase_pupils(pupils=[pupil])
        erasure.finish()
    else:
        erase_pupils(pupils=[pupil])
    assert not on_disk()


def test_a_whole_class_is_erased_only_once_it_is_archived(classroom, linh, as_teacher):
    url = reverse("privacy:erase_class", args=[classroom.uid])
    as_teacher.post(url, {"sure": "on"})
    assert Pupil.objects.count() == 5
    school_year.archive(classroom=classroom)
    as_teacher.post(url, {"sure": "on"})
    assert Pupil.objects.get() == linh


@pytest.mark.parametrize(
    ("months", "days", "erased"), [(None, 4000, 0), (12, 360, 0), (12, 367, 4)]
)
def test_retention_erases_only_long_archived_classes(classroom, linh, months, days, erased):
    School.objects.create(pk=1, retention_months=months)
    school_year.change_classroom(classroom=classroom, archived_at=timezone.now() - timedelta(days))
    assert erase_expired() == erased
    assert (Pupil.objects.count(), Classroom.objects.count()) == (5 - erased, 1 if erased else 2)


def test_retention_keeps_the_work_of_a_pupil_who_moved_on(game, classroom, other_classroom, mia):
    enrolment.move_pupils(pupils=[mia], to=other_classroom)
    work = export_pupil(mia)["records"]
    School.objects.create(pk=1, retention_months=1)
    school_year.change_classroom(classroom=classroom, archived_at=timezone.now() - timedelta(40))
    assert erase_expired() == 3
    assert export_pupil(mia)["records"] == work


def test_a_retention_period_ends_within_a_short_month(db):
    School.objects.create(pk=1, retention_months=6)
    archived = Classroom(archived_at=datetime(2026, 8, 31, 12, tzinfo=UTC))
    assert school_year.erased_on(archived) == date(2027, 2, 28)


def test_rows_go_a_few_at_a_time_and_none_by_a_cascade(game, mia, monkeypatch):
    monkeypatch.setattr(erasure, "ROWS_AT_A_TIME", 2)
    deleted = []

    def count(execute, sql, params, many, context):
        execute(sql, params, many, context)
        deleted.extend([context["cursor"].rowcount] * sql.startswith("DELETE"))

    rows = export_pupil(mia)["records"]
    with connection.execute_wrapper(count):
        erase_pupils(pupils=[mia])
    assert len(rows["practice.puzzle"]) > max(deleted) == 2
    assert not any(export_pupil(mia)["records"].values())


def test_what_a_request_has_no_time_for_follows_by_itself(
    transactional_db, game, mia, as_teacher, monkeypatch
):
    monkeypatch.setattr(views, "SECONDS_IN_REQUEST", 0)
    page = as_teacher.post(reverse("privacy:erase", args=[mia.uid]), {"sure": "on"}, follow=True)
    assert "within a few minutes" in page.text
    for thread in threading.enumerate():
        if thread.name == "erasure":
            thread.join()
    assert not erasure.unfinished()
    assert not any(export_pupil(mia)["records"].values())


def test_rows_that_have_yet_to_go_hold_no_name(game, mia):
    erasure.hide(pupils=[mia])
    left = export_pupil(mia)["records"]
    assert left["practice.attempt"]
    assert not left["games.seat"]
    stored = str(list(Pupil._base_manager.filter(pk=mia.pk).values()))
    assert [text for text in ("Mia", "Koch", mia.pictures) if text in stored] == []


def test_a_row_that_arrives_at_the_last_moment_does_not_save_the_pupil(transactional_db, mia):
    late = [SignIn(pupil=mia, tablet="late", expires_at=timezone.now())]

    def arrive(execute, sql, *rest):
        if late and sql.startswith('DELETE FROM "classrooms_pupil"'):
            late.pop().save()
        return execute(sql, *rest)

    connection.execute_wrappers.insert(0, arrive)
    try:
        assert erase_pupils(pupils=[mia]) == 1
    finally:
        connection.execute_wrappers.remove(arrive)
    assert not late
    assert not erasure.unfinished()
