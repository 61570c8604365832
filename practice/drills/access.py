"""Loads a drill for the teachers of its class. Everyone else gets 404."""

from uuid import UUID

from django.shortcuts import get_object_or_404

from classrooms import languages
from classrooms.access import classrooms_of
from classrooms.models import Teacher
from practice.models import Drill


def own_drill(teacher: Teacher, drill_id: UUID) -> Drill:
    drills = Drill.objects.filter(classroom__in=classrooms_of(teacher))
    drill = get_object_or_404(
        drills.select_related("classroom", "assignment").defer("pool"), uid=drill_id
    )
    languages.use_signs_of(drill.classroom)
    return drill
