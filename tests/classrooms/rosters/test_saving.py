import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections

from classrooms.models import Classroom, Pupil
from classrooms.rosters.matching import compare
from classrooms.rosters.reader import read_roster
from classrooms.rosters.saving import save_list


def save_at_once(names, *teachers):
    """Each has compared the list with the classes before any of them saves it."""
    entries, compared = read_roster(names).entries, threading.Barrier(len(teachers))

    def save(teacher):
        try:
            classes = compare(teacher=teacher, entries=enumerate(entries))
            compared.wait(30)
            return save_list(teacher=teacher, classes=classes, language="en").added
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(teachers)) as pool:
        return list(pool.map(save, teachers))


@pytest.mark.django_db(transaction=True)
def test_two_teachers_saving_one_list_add_each_child_once(classroom, teacher, other_teacher):
    classroom.teachers.add(other_teacher)
    names = "Name,Class,Group\nIvy Hale,3b,Red\nIvy Hale,3b,Red\nMia Koch,3b,Red"
    assert sum(save_at_once(names, teacher, other_teacher)) == 2
    assert classroom.pupils.count() == 6
    assert classroom.groups.get().pupils.count() == 3


@pytest.mark.django_db(transaction=True)
def test_a_list_sent_twice_makes_its_classes_once(teacher):
    save_at_once("Name,Class\nIvy Hale,1a\nUwe Roth,1b", teacher, teacher)
    assert (Classroom.objects.count(), Pupil.objects.count()) == (2, 2)
