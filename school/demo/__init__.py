"""A made-up class with a term of simulated work, for `serve --demo`."""

from dataclasses import dataclass

from django.db import transaction

from classrooms.enrolment import create_classroom, pupils_of
from classrooms.models import Classroom, Teacher
from classrooms.names import Name
from classrooms.teachers import create_teacher
from school.demo.pupils import CAST
from school.demo.term import Term

TEACHER = "Demo teacher"
PASSWORD = "golden mask"
CLASS = "3b (made up)"


@dataclass(frozen=True)
class Access:
    """How to sign in as the teacher, and as one pupil."""

    teacher: str
    password: str
    code: str
    pupil: str
    pictures: str


def holds_real_accounts() -> bool:
    return Teacher.objects.filter(is_made_up=False).exists()


@transaction.atomic
def prepare() -> Access:
    """A second start finds the class as it was left."""
    teacher = Teacher.objects.filter(is_made_up=True).order_by("id").first() or _make_teacher()
    with_pupils = teacher.classrooms.filter(pupils__isnull=False).order_by("id")
    classroom = with_pupils.first() or _make_class(teacher)
    pupil = pupils_of(classroom)[0]
    return Access(teacher.name, PASSWORD, classroom.spaced_code, pupil.name, pupil.pictures)


def _make_teacher() -> Teacher:
    teacher = create_teacher(name=TEACHER, password=PASSWORD, is_admin=True)
    teacher.is_made_up = True
    teacher.save(update_fields=["is_made_up"])
    return teacher


def _make_class(teacher: Teacher) -> Classroom:
    classroom = create_classroom(teacher=teacher, name=CLASS, names=[Name(name) for name in CAST])
    Term(classroom).simulate()
    return classroom
