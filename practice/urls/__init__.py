from practice.urls import course, drills, paper, play, puzzles, reports, rewards

app_name = "practice"
urlpatterns = [
    route
    for part in (puzzles, drills, course, reports, paper, play, rewards)
    for route in part.urlpatterns
]
