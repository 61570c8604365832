"""What an assignment and its levels are called."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from practice.course.missions import MISSIONS
from practice.models.assignments import Assignment, Level
from practice.models.checks import Check
from practice.play.tags import in_words

Kind = Assignment.Kind


def title_of(assignment: Assignment, levels: Sequence[Level] | None = None) -> str:
    """For several assignments, prefetch their `levels`."""
    if assignment.title:
        return assignment.title
    levels = list(assignment.levels.all()) if levels is None else levels
    return level_title(levels[0], assignment.kind)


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
