from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render

from classrooms.access import PupilRequest, for_pupils, present_pupil
from practice.play.wuerfelhelden.album import album_of


@for_pupils
def album(request: PupilRequest, pupil_id: UUID) -> HttpResponse:
    pupil = present_pupil(request, pupil_id)
    context = {"pupil": pupil, "pages": album_of(pupil)}
    return render(request, "practice/play/wuerfelhelden/album.html", context)
