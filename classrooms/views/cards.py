from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classrooms import tablets
from classrooms.access import TeacherRequest, for_anyone, for_teachers, own_classroom
from classrooms.cards import Card, holder_of, site_address
from classrooms.groups import chosen_pupils
from classrooms.views.pupil_sign_in import let_pupil_in


@for_teachers
def cards(request: TeacherRequest, classroom_id: UUID) -> HttpResponse:
    classroom = own_classroom(request.teacher, classroom_id)
    address, ticked = site_address(request), request.GET.getlist("pupils")
    if "ticked" in request.GET and not ticked:
        messages.error(request, _("Tick the pupils whose cards you want to print."))
        return redirect("classrooms:pupils", classroom.uid)
    pupils = chosen_pupils(request.GET, classroom)
    context = {
        "classroom": classroom,
        "address": address,
        "ticked": ticked,
        "tab": "classrooms:pupils",
        "cards": [Card(one, address) for one in pupils if not ticked or str(one.uid) in ticked],
    }
    return render(request, "classrooms/cards.html", context)


@for_anyone
def card(request: HttpRequest) -> HttpResponse:
    """Where a QR code leads. The page's script sends the key that stands after the #."""
    problem = ""
    if request.method == "POST":
        problem = "unknown"
        if pupil := holder_of(request.POST.get("card", "")):
            try:
                return let_pupil_in(request, pupil)
            except tablets.TabletFull:
                problem = "full"
    return render(request, "classrooms/card.html", {"problem": problem})
