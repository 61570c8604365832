from datetime import timedelta
from uuid import uuid4

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from classrooms.models import Classroom, Pupil
from classrooms.prepared import prepared


def in_class(classroom, name, opened_after):
    pupils = Pupil.objects.filter(classroom__uid=classroom, classroom__opened_at__gt=opened_after)
    return pupils.exclude(first_name=name).select_related("classroom").order_by("id")


def fields_of(pupils):
    return [
        [getattr(row, field.attname) for field in row._meta.concrete_fields]
        for pupil in pupils
        for row in (pupil, pupil.classroom)
    ]


def test_each_call_gives_what_the_orm_gives_for_its_own_arguments(
    classroom, other_classroom, django_assert_num_queries
):
    quick, now = prepared(in_class), timezone.now()
    counts = []
    for arguments in [
        (classroom.uid, "Mia", now - timedelta(hours=1)),
        (other_classroom.uid, "Mia", now - timedelta(hours=1)),
        (classroom.uid, "' OR 1=1 --%s", now - timedelta(hours=1)),
        (classroom.uid, "Ben", now),
        (uuid4(), "Ben", now - timedelta(hours=1)),
    ]:
        with django_assert_num_queries(1):
            found = quick(*arguments)
            fields = fields_of(found)
        assert fields == fields_of(in_class(*arguments))
        counts.append(len(found))
    assert counts == [3, 1, 4, 0, 0]


def test_no_rows_are_remembered(classroom, mia):
    size = prepared(lambda pk: Classroom.objects.filter(pk=pk).values_list(Count("pupils")))
    locked = prepared(lambda pk: Pupil.objects.select_for_update().filter(pk=pk))
    with transaction.atomic():
        assert size(classroom.pk) == [(4,)]
        assert locked(mia.pk)[0] is not locked(mia.pk)[0]
        mia.delete()
        assert size(classroom.pk) == [(3,)]
