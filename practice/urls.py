from django.urls import include, path

app_name = "practice"
urlpatterns = [
    path("", include("practice.puzzles.urls")),
    path("", include("practice.play.urls")),
    path("", include("practice.calls.urls")),
    path("", include("practice.home.urls")),
    path("", include("practice.drills.urls")),
    path("", include("practice.course.urls")),
    path("", include("practice.lesson.urls")),
    path("", include("practice.reports.urls")),
    path("", include("practice.paper.urls")),
    path("", include("practice.warm_up.urls")),
    path("", include("practice.rewards.urls")),
]
