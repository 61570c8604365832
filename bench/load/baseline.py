"""The least that a Django view can do, on the same server, middleware and database."""

from django.db import models
from django.http import HttpRequest, HttpResponse
from django.urls import include, path


class Row(models.Model):
    visitor = models.IntegerField()

    class Meta:
        app_label = "school"
        managed = False


def insert(request: HttpRequest) -> HttpResponse:
    Row.objects.create(visitor=request.session["visitor"])
    return HttpResponse("ok")


urlpatterns = [
    path("baseline/insert/", insert),
    path("", include("school.urls")),
]
