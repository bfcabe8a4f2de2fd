from django.urls import path

from ladder import api, views

urlpatterns = [
    path("leaderboard", views.show_leaderboard, name="leaderboard"),
    path("profile/leaderboard", views.change_listing, name="leaderboard_listing"),
    path("quick", views.quick_match, name="quick_match"),
    path("quick/practice", views.practise, name="seek_practice"),
    path("api/seek", api.seek),
    path("api/seek/cancel", api.cancel),
]
