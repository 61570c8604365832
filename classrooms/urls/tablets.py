from django.urls import path

from classrooms.views import lesson, pupil_sign_in

CLASS = "teach/class/<uuid:classroom_id>/"

urlpatterns = [
    path("join/", pupil_sign_in.class_code, name="class_code"),
    path("who/", pupil_sign_in.names, name="names"),
    path("who/<uuid:pupil_id>/", pupil_sign_in.secret, name="secret"),
    path("sign-out/", pupil_sign_in.sign_out, name="sign_out"),
    path("sign-out/<uuid:pupil_id>/", pupil_sign_in.leave_tablet, name="leave_tablet"),
    path("language/", pupil_sign_in.language, name="language"),
    path(CLASS + "pause/", lesson.pause_or_resume, name="pause"),
    path(CLASS + "sign-out/", lesson.sign_out_class, name="sign_out_class"),
]
