from django.urls import path

from ladder.seeks import api, pages

urlpatterns = [
    path("quick", pages.quick_match, name="quick_match"),
    path("quick/practice", pages.practise, name="seek_practice"),
    path("api/seek", api.seek),
    path("api/seek/cancel", api.cancel),
]
