from django.urls import path

from classrooms.views import cards, classes, groups, guide, lists, pupils, staff, teacher_sign_in

CLASS = "teach/class/<uuid:classroom_id>/"
PUPIL = "teach/pupil/<uuid:pupil_id>/"

urlpatterns = [
    path("card/", cards.card, name="card"),
    path("welcome/<slug:token>/", teacher_sign_in.accept, name="accept"),
    path("teach/sign-in/", teacher_sign_in.sign_in, name="teacher_sign_in"),
    path("teach/account/", teacher_sign_in.account, name="account"),
    path("teach/guide/", guide.guide, name="guide"),
    path("teach/staff/", staff.staff, name="staff"),
    path("teach/staff/<uuid:teacher_id>/", staff.staff_member, name="staff_member"),
    path("teach/school/", staff.school, name="school"),
    path("teach/school/new-year/", staff.new_year, name="new_year"),
    path("teach/", classes.classes, name="classes"),
    path("teach/list/", lists.confirm, name="confirm_list"),
    path(CLASS + "list/", lists.confirm, name="confirm_class_list"),
    path(CLASS + "settings/", classes.class_settings, name="settings"),
    path(CLASS + "add-teacher/", classes.add_teacher, name="add_teacher"),
    path(CLASS + "remove-teacher/", classes.remove_teacher, name="remove_teacher"),
    path(CLASS + "new-code/", classes.change_code, name="change_code"),
    path(CLASS + "unlock/", classes.unlock, name="unlock_class"),
    path(CLASS + "archive/", classes.archive, name="archive"),
    path(CLASS + "delete/", classes.delete, name="delete_class"),
    path(CLASS + "pupils/", pupils.pupils, name="pupils"),
    path(CLASS + "groups/", groups.groups, name="groups"),
    path(CLASS + "move/", pupils.move, name="move_pupils"),
    path(CLASS + "cards/", cards.cards, name="cards"),
    path(PUPIL + "edit/", pupils.edit, name="edit_pupil"),
    path(PUPIL + "reset/", pupils.reset, name="reset_pupil"),
    path(PUPIL + "revoke/", pupils.revoke, name="revoke_card"),
    path(PUPIL + "unlock/", pupils.unlock, name="unlock_pupil"),
]
