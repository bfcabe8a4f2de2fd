from django.urls import path

from daily import views
from daily.series import DUEL, PUZZLE

urlpatterns = [
    path("api/badges/seen", views.see_badges),
    path("api/daily", views.begin_by_api),
    path("api/time", views.tell_time),
    path("dailies/progress", views.tell_progress),
]
for series, page in ((DUEL, views.duel_page), (PUZZLE, views.puzzle_page)):
    name, given = series.page, {"series": series}
    urlpatterns += [
        path(name, page, name=name),
        path(f"{name}/play", views.play, given, name=f"play_{name}"),
        path(f"{name}/<str:date>", page, name=name),
        path(f"{name}/<str:date>/board", views.board, given),
        path(f"{name}/<str:date>/onward", views.onward, given),
    ]
