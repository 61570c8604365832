"""The preview of a class list."""

from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from classrooms.access import TeacherRequest, for_teachers, own_classroom
from classrooms.models import Classroom
from classrooms.rosters import labels, saving
from classrooms.rosters.draft import Draft
from classrooms.rosters.roster import Unreadable
from classrooms.rosters.vocabulary import Column
from classrooms.school_year import in_use
from classrooms.sharing import cover_of
from classrooms.text import class_key

# A longer list shows its further names as text, which keeps the form small.
MOST_EDITABLE = 500
# A wider list has its unused columns folded away.
MOST_OPEN_COLUMNS = 8


def preview(
    request: TeacherRequest, draft: Draft, classroom: Classroom | None, error: str = ""
) -> HttpResponse:
    classes = draft.plan(teacher=request.teacher, prefer=classroom)
    try:
        saving.check_size(classes)
    except ValidationError as refusal:
        # The columns stay, since a wrong choice among them is the likely cause.
        classes, error = [], refusal.messages[0]
    new = [place.index for listed in classes for place in listed.new]
    columns = [
        (f"column-{at}", one)
        for at, one in enumerate(draft.columns)
        if one.heading or one.samples or one.kind is not Column.UNUSED
    ]
    wide = len(columns) > MOST_OPEN_COLUMNS
    folded = [(name, one) for name, one in columns if wide and one.kind is Column.UNUSED]
    colleagues = {class_key(name) for name in in_use().values_list("name", flat=True)}
    context = {
        "classroom": classroom,
        "tab": "classrooms:pupils",
        "draft": draft,
        "classes": classes,
        "columns": [column for column in columns if column not in folded],
        "folded": folded,
        "kinds": labels.COLUMNS.items(),
        "encodings": labels.ENCODINGS.items(),
        "error": error,
        "editable": set(new[:MOST_EDITABLE]),
        "twins": [one.name for one in classes if class_key(one.name) in colleagues],
        "new": len(new),
        "matched": sum(len(listed.matched) for listed in classes),
        "doubts": sum(len(listed.doubts) for listed in classes),
    }
    return render(request, "classrooms/preview.html", context)


def _outcome(saved: saving.Saved) -> str:
    sentences = [
        (ngettext("%(count)d pupil added.", "%(count)d pupils added.", saved.added), saved.added),
        (ngettext("%(count)d pupil moved.", "%(count)d pupils moved.", saved.moved), saved.moved),
        (
            ngettext("%(count)d name changed.", "%(count)d names changed.", saved.renamed),
            saved.renamed,
        ),
        (
            ngettext(
                "%(count)d pupil put in a group.", "%(count)d pupils put in groups.", saved.grouped
            ),
            saved.grouped,
        ),
    ]
    told = " ".join(sentence % {"count": count} for sentence, count in sentences if count)
    return told or _("Everyone in the list is already there.")


def _back(request: TeacherRequest, classroom: Classroom | None) -> HttpResponse:
    if classroom:
        return redirect("classrooms:pupils", classroom.uid)
    return redirect("classrooms:classes")


@for_teachers
def confirm(request: TeacherRequest, classroom_id: UUID | None = None) -> HttpResponse:
    teacher = request.teacher
    classroom = own_classroom(teacher, classroom_id) if classroom_id else None
    if classroom and cover_of(teacher, classroom):
        return _back(request, classroom)
    draft = Draft.unsealed(request.POST.get("list", ""))
    if draft is None:
        return _back(request, classroom)
    try:
        if again := draft.read_again(request.POST, teacher=teacher):
            return preview(request, again, classroom)
    except Unreadable as refusal:
        return preview(request, draft, classroom, str(refusal))
    draft.correct(request.POST)
    if not draft.entries:
        return preview(request, draft, classroom, _("There are no pupils in this list."))
    if "save" not in request.POST:
        return preview(request, draft, classroom)
    try:
        saved = saving.save_list(
            teacher=teacher,
            classes=draft.plan(teacher=teacher, prefer=classroom, strict=True),
            language=saving.language_for_new_class(get_language()),
        )
    except ValidationError as refusal:
        return preview(request, draft, classroom, refusal.messages[0])
    draft.remember(teacher=teacher)
    messages.success(request, _outcome(saved))
    return _back(request, saved.classrooms[0] if len(saved.classrooms) == 1 else None)
