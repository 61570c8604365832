"""However a write ends, the next writer gets its turn."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from classrooms.models import Pupil
from school.models import ScheduledJob


def committed():
    with transaction.atomic():
        ScheduledJob.objects.create(name="first")


def failed_alone():
    with suppress(IntegrityError):
        for _ in range(2):
            ScheduledJob.objects.create(name="first")


def rolled_back():
    with suppress(ZeroDivisionError), transaction.atomic():
        ScheduledJob.objects.create(name="first")
        raise ZeroDivisionError


def failed_at_the_commit():
    with pytest.raises(IntegrityError), transaction.atomic():
        Pupil.objects.create(classroom_id=404)


def closed_half_way():
    with transaction.atomic():
        ScheduledJob.objects.create(name="first")
        connection.close()


@pytest.mark.parametrize(
    "write", [committed, failed_alone, rolled_back, failed_at_the_commit, closed_half_way]
)
def test_the_next_writer_gets_its_turn(transactional_db, write):
    def write_next():
        ScheduledJob.objects.create(name="next")
        connection.close()

    write()
    with ThreadPoolExecutor(1) as other:
        other.submit(write_next).result()
    assert ScheduledJob.objects.filter(name="next").exists()
