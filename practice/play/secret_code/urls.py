from django.urls import path

from practice.play.secret_code import views

urlpatterns = [
    path("table/<uuid:table_id>/crack/", views.crack, name="table_crack"),
    path("table/<uuid:table_id>/steps/", views.steps, name="table_steps"),
    path("table/<uuid:table_id>/give-up/", views.give_up, name="table_give_up"),
    path("table/<uuid:table_id>/hint/", views.hint, name="table_hint"),
    path("table/<uuid:table_id>/stuck/", views.stuck, name="table_stuck"),
    path("table/<uuid:table_id>/try/", views.private_try, name="table_try"),
]
