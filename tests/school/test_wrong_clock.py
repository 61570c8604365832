"""Nothing is deleted on the word of a clock that has jumped, or without a backup."""

import zipfile
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from classrooms import school_year
from classrooms.models import Pupil, School
from school import clock, nightly
from school.backups import reading, shelf
from school.backups.writing import member
from school.models import Clock, ScheduledJob
from tests.cast import signed_in

pytestmark = pytest.mark.django_db(transaction=True)
DAY, YEAR = timedelta(days=1), timedelta(days=365)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, classroom):
    """Class 3b was archived today, and is kept for half a year."""
    settings.BACKUP_FOLDER = tmp_path
    School.objects.update_or_create(pk=1, defaults={"retention_months": 6})
    school_year.archive(classroom=classroom)
    return tmp_path


@pytest.fixture
def run_after(time_machine):
    def run(gap):
        time_machine.move_to(timezone.now() + gap)
        nightly.run_if_due(now=timezone.now())

    return run


def shelve(folder, *ages):
    paths = [folder / f"{timezone.now() - age:{shelf.TIME_IN_NAME}}-nightly.backup" for age in ages]
    for path in paths:
        path.touch()
    return set(paths)


def holds_mia(path):
    with zipfile.ZipFile(path) as backup:
        return b"Koch" in backup.read(member("classrooms_pupil"))


def expire(classroom):
    school_year.change_classroom(classroom=classroom, archived_at=timezone.now() - YEAR)


@pytest.mark.parametrize("known_from", ["the clock's row", "the last night", "the installation"])
def test_a_start_a_year_ahead_deletes_nothing(folder, run_after, client, known_from):
    old = shelve(folder, *(days * DAY for days in range(1, 9)))
    if known_from == "the clock's row":
        clock.look(now=timezone.now())
    elif known_from == "the last night":
        ScheduledJob.objects.create(name="nightly", done_at=timezone.now())
    run_after(YEAR)
    assert Pupil.objects.count() == 4
    (new,) = set(folder.iterdir()) - old
    assert holds_mia(new)
    assert all(path.exists() for path in old)
    assert client.get("/healthz").json()["clock"] == "jumped"


def test_backups_go_on_once_the_clock_is_put_right(folder, run_after, time_machine, administrator):
    run_after(YEAR)
    (ahead,) = folder.iterdir()
    # As if that job had been killed, too.
    ScheduledJob.objects.filter(name="nightly").update(leased_until=timezone.now() + nightly.LEASE)
    time_machine.shift(-YEAR)
    page = signed_in(administrator).get(reverse("status")).text
    assert "dated in the future" in page
    assert ahead.name in page
    run_after(timedelta())
    assert len(list(folder.iterdir())) == 2
    assert ScheduledJob.objects.get(name="backup").done_at <= timezone.now()


def test_deleting_waits_for_a_week_of_nights(folder, run_after):
    run_after(YEAR)
    for _ in range(6):
        run_after(DAY)
        run_after(timedelta(seconds=1))
    assert Pupil.objects.count() == 4
    run_after(DAY)
    assert not Pupil.objects.exists()
    assert holds_mia(max(folder.iterdir()))


def test_the_administrator_confirms_the_date_that_the_page_showed(run_after, administrator):
    stale = timezone.localdate()
    run_after(YEAR)
    head = signed_in(administrator)
    page = head.post(reverse("confirm_date"), {"today": stale}, follow=True).text
    assert "check it again" in page
    assert f'value="{timezone.localdate()}"' in page
    assert Clock.objects.get().nights_in_doubt
    page = head.post(reverse("confirm_date"), {"today": timezone.localdate()}, follow=True).text
    assert "The date is right" not in page
    run_after(DAY)
    assert not Pupil.objects.exists()


def test_a_long_weekend_is_no_jump(run_after, classroom):
    clock.look(now=timezone.now())
    expire(classroom)
    run_after(3.9 * DAY)
    assert not Pupil.objects.exists()


@pytest.mark.parametrize("days", [30, 0])
def test_nothing_is_deleted_without_a_good_backup(
    folder, run_after, classroom, settings, monkeypatch, days
):
    settings.BACKUP_DAYS = days
    expire(classroom)
    old = shelve(folder, *(weeks * 7 * DAY for weeks in range(10, 15)))
    with monkeypatch.context() as patch:
        # What is written then cannot be read.
        patch.setattr(reading, "LONGEST_LINE", 50)
        run_after(timedelta())
    assert Pupil.objects.count() == 4
    assert set(folder.iterdir()) == old
    run_after(nightly.LEASE)
    assert not Pupil.objects.exists()
    assert holds_mia(max(folder.iterdir()))


def test_backups_dated_in_the_future_age_from_the_jump_and_push_out_no_others(folder):
    now = timezone.now()
    ahead = shelve(folder, -YEAR, -YEAR - DAY, -YEAR - 2 * DAY)
    true = shelve(folder, 40 * DAY, 41 * DAY, 42 * DAY)
    shelf.rotate(now=now)
    assert set(folder.iterdir()) == ahead | true
    shelf.rotate(now=now, jumped_to=now - 43 * DAY)
    assert set(folder.iterdir()) == true
