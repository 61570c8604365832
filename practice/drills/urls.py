from django.urls import URLPattern, path

from practice.drills import pupil_views, teacher_views

AGENT = "agent/<uuid:pupil_id>/"
CLASS = "teach/class/<uuid:classroom_id>/"
DRILL = "teach/drill/<uuid:drill_id>/"

urlpatterns: list[URLPattern] = [
    path(AGENT + "drill/<uuid:drill_id>/", pupil_views.start_drill, name="start_drill"),
    path(AGENT + "practise/<slug:preset>/", pupil_views.start_practice, name="start_practice"),
    path(CLASS + "drills/new/", teacher_views.new_drill, name="new_drill"),
    path(CLASS + "drills/preview/", teacher_views.preview_drill, name="preview_drill"),
    path(DRILL, teacher_views.drill, name="drill"),
    path(DRILL + "withdraw/", teacher_views.withdraw, name="withdraw"),
    path(DRILL + "reopen/", teacher_views.reopen, name="reopen"),
]
