from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import resolve, reverse
from django.utils import timezone

from classrooms.access import PupilRequest, for_anyone, for_pupils
from classrooms.tablets import signed_in_pupils
from practice.calls.news import news_for
from practice.models.play import Call


@for_anyone
def pulse(request: HttpRequest) -> HttpResponse:
    """The news, for programs that ask for it. Our own pages are told."""
    pupils = signed_in_pupils(request, renew=False)
    message = news_for(pupils).message if pupils else {"go": reverse("classrooms:names")}
    return JsonResponse(message) if message else HttpResponse(status=204)


@for_pupils
def follow_call(request: PupilRequest) -> HttpResponse:
    calls = Call.objects.filter(pupil__in=request.pupils)
    call = calls.filter(expires_at__gt=timezone.now()).order_by("expires_at").last()
    calls.delete()
    pupil = request.pupils[0]
    # The pupil may have gone to another class since the call.
    table_id = resolve(call.path).kwargs.get("table_id") if call else None
    if not call or (table_id and not pupil.classroom.tables.filter(uid=table_id).exists()):
        return redirect("practice:home", pupil.uid)
    return redirect(call.path)
