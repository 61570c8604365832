"""Says whether pupils can see an assignment, and if not, why."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from practice.models.assignments import Assignment, State


def why_hidden(assignment: Assignment) -> str:
    match assignment.state:
        case State.PLANNED:
            day = date_format(assignment.opens_on, "MONTH_DAY_FORMAT")
            return _("Pupils will see it from %(day)s.") % {"day": day}
        case State.CLOSED:
            return _("It has closed, so pupils can no longer start it.")
        case State.WITHDRAWN:
            return _("Pupils no longer see it. Its grades and worksheets are kept.")
        case State.LAST_YEAR:
            return _("It is from last school year, so pupils no longer see it.")
        case State.ARCHIVED:
            return _("This class is archived, so its pupils cannot sign in and will not see it.")
    return ""


def tell_state(request: HttpRequest, assignment: Assignment) -> None:
    """Its page always says why work is hidden."""
    if assignment.state is not State.OPEN:
        return
    if assignment.kind == Assignment.Kind.DRILL:
        messages.success(request, _("The drill is set. Pupils see it on their home page."))
    else:
        messages.success(request, _("It is set. Pupils find it under “Today”."))
