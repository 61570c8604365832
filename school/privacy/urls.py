from django.urls import path

from classrooms.urls.teachers import CLASS, PUPIL
from school.privacy import views

app_name = "privacy"
urlpatterns = [
    path(PUPIL + "all-data/", views.export, name="export"),
    path(PUPIL + "erase/", views.erase, name="erase"),
    path(CLASS + "erase/", views.erase_class, name="erase_class"),
]
