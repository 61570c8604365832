from classrooms.urls import tablets, teachers

app_name = "classrooms"
urlpatterns = [*tablets.urlpatterns, *teachers.urlpatterns]
