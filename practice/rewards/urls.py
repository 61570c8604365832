from django.urls import path

from practice.rewards import views

REWARDS = "teach/class/<uuid:classroom_id>/rewards/"

urlpatterns = [
    path(REWARDS, views.class_rewards, name="class_rewards"),
    path(REWARDS + "grant/", views.grant_tickets, name="grant_tickets"),
]
