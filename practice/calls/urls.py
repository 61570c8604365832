from django.urls import URLPattern, path

from practice.calls import pulse

urlpatterns: list[URLPattern] = [
    path("pulse/", pulse.pulse, name="pulse"),
    path("called/", pulse.follow_call, name="follow_call"),
]
