from django.urls import URLPattern, path

from practice.views import drills, runs, trials

AGENT = "agent/<uuid:pupil_id>/"
CLASS = "teach/class/<uuid:classroom_id>/"
DRILL = "teach/drill/<uuid:drill_id>/"

urlpatterns: list[URLPattern] = [
    path(AGENT + "drill/<uuid:drill_id>/", runs.start_drill, name="start_drill"),
    path(AGENT + "practise/<slug:preset>/", runs.start_practice, name="start_practice"),
    path("run/<uuid:run_id>/", runs.run, name="run"),
    path("run/<uuid:run_id>/pass/", runs.pass_tablet, name="pass_tablet"),
    path(CLASS + "drills/new/", drills.new_drill, name="new_drill"),
    path(CLASS + "drills/preview/", drills.preview_drill, name="preview_drill"),
    path(DRILL, drills.drill, name="drill"),
    path(DRILL + "withdraw/", drills.withdraw, name="withdraw"),
    path(DRILL + "reopen/", drills.reopen, name="reopen"),
    path(DRILL + "try/", trials.trial, name="trial"),
    path(DRILL + "try/answer/", trials.answer, name="trial_answer"),
    path(DRILL + "try/hint/", trials.hint, name="trial_hint"),
]
