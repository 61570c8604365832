from django.urls import path

from classrooms.views import classes, pupils, teacher_sign_in

CLASS = "teach/class/<uuid:classroom_id>/"
PUPIL = "teach/pupil/<uuid:pupil_id>/"

urlpatterns = [
    path("welcome/<slug:token>/", teacher_sign_in.accept, name="accept"),
    path("teach/sign-in/", teacher_sign_in.sign_in, name="teacher_sign_in"),
    path("teach/staff/", teacher_sign_in.staff, name="staff"),
    path("teach/", classes.classes, name="classes"),
    path(CLASS + "settings/", classes.class_settings, name="settings"),
    path(CLASS + "new-code/", classes.change_code, name="change_code"),
    path(CLASS + "unlock/", classes.unlock, name="unlock_class"),
    path(CLASS + "delete/", classes.delete, name="delete_class"),
    path(CLASS + "pupils/", pupils.pupils, name="pupils"),
    path(CLASS + "cards/", pupils.cards, name="cards"),
    path(PUPIL + "edit/", pupils.edit, name="edit_pupil"),
    path(PUPIL + "reset/", pupils.reset, name="reset_pupil"),
    path(PUPIL + "unlock/", pupils.unlock, name="unlock_pupil"),
    path(PUPIL + "remove/", pupils.remove, name="remove_pupil"),
]
