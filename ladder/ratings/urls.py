from django.urls import path

from ladder.ratings import views

urlpatterns = [path("leaderboard", views.leaderboard, name="leaderboard")]
