"""What an assignment and its levels are called."""

from collections import defaultdict
from collections.abc import Sequence

from django.utils.translation import gettext as _

from practice.course.missions import MISSIONS
from practice.drills.levels import level_name
from practice.models.assignments import Assignment, Level
from practice.models.checks import Check
from practice.play.tags import in_words

Kind = Assignment.Kind


def title_of(assignment: Assignment, levels: Sequence[Level] | None = None) -> str:
    """For several assignments, prefetch their `levels`."""
    if assignment.title:
        return assignment.title
    levels = list(assignment.levels.all()) if levels is None else levels
    # Two missions are two things, where games and homework only differ in degree.
    named = levels if assignment.kind == Kind.MISSION else levels[:1]
    return " / ".join(dict.fromkeys(level_title(level, assignment.kind) for level in named))


def level_names(assignments: Sequence[Assignment]) -> dict[int, str]:
    """For teachers: what each level holds, by its key. Work with one level is left out."""
    with_levels = Level.objects.filter(assignment__in=assignments).exclude(group_name="")
    levels = Level.objects.filter(assignment__in=with_levels.values("assignment"))
    by_work: defaultdict[int, list[Level]] = defaultdict(list)
    for level in levels.select_related("assignment", "drill").defer("drill__pool"):
        by_work[level.assignment_id].append(level)
    return {
        level.pk: level_name(level.drill, own[0].drill)
        if level.drill and own[0].drill
        else level_title(level, level.assignment.kind)
        for own in by_work.values()
        for level in own
    }


def level_title(level: Level, kind: str) -> str:
    match kind:
        case Kind.DRILL:
            assert level.drill
            return level.drill.title
        case Kind.MISSION:
            return _(MISSIONS[level.subject].title) if level.subject in MISSIONS else level.subject
        case Kind.GAME:
            return _("Secret Code: %(options)s") % {"options": in_words(level.options)}
        case Kind.CHECK:
            return str(Check.Kind(level.subject).label)
    return _("%(minutes)d minutes, %(days)d× a week") % vars(level)
