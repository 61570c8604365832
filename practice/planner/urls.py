from django.urls import URLPattern, path

from practice.planner import views

CLASS = "teach/class/<uuid:classroom_id>/"

urlpatterns: list[URLPattern] = [
    path(CLASS + "work/", views.planner, name="work"),
    path(CLASS + "term/take-back/", views.take_back_term, name="take_back_term"),
    path(CLASS + "holidays/", views.class_holidays, name="holidays"),
    path("teach/school/holidays/", views.school_holidays, name="school_holidays"),
]
