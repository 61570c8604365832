from django.urls import include, path

from school import errors, views

urlpatterns = [
    path("healthz", views.healthz, name="health"),
    path("teach/status/", views.status, name="status"),
    path("", include("practice.urls")),
    path("", include("classrooms.urls")),
    path("", include("school.privacy.urls")),
]

handler400 = errors.bad_request
handler403 = errors.stale_form
handler404 = errors.not_found
handler500 = errors.server_error
