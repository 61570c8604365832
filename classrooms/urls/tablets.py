from django.urls import path

from classrooms.views import pupil_sign_in

urlpatterns = [
    path("join/", pupil_sign_in.class_code, name="class_code"),
    path("who/", pupil_sign_in.names, name="names"),
    path("who/<uuid:pupil_id>/", pupil_sign_in.secret, name="secret"),
    path("sign-out/", pupil_sign_in.sign_out, name="sign_out"),
    path("sign-out/<uuid:pupil_id>/", pupil_sign_in.leave_tablet, name="leave_tablet"),
]
