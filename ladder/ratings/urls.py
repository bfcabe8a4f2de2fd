from django.urls import path

from ladder.ratings import views

urlpatterns = [
    path("leaderboard", views.show_leaderboard, name="leaderboard"),
    path("profile/leaderboard", views.change_listing, name="leaderboard_listing"),
]
