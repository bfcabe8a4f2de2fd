from django.urls import URLPattern, path

from clubs import api, views
from clubs.models import Club, Race
from daily.series import SERIES

CLUB, RACE = {"kind": Club}, {"kind": Race}


def _shared_by(kind: type[Club] | type[Race]) -> list[URLPattern]:
    noun, which = kind.noun, {"kind": kind}
    return [
        path(f"{noun}/<str:code>/settings", views.settings_page, which),
        path(f"{noun}/<str:code>/members/<int:other_id>", views.member_page, which),
        path(f"api/{noun}s/<str:code>", api.show, which),
        path(f"api/{noun}s/<str:code>/join", api.join, which),
        path(f"api/{noun}s/<str:code>/<str:name>", api.act, which),
    ]


urlpatterns = [
    path("club/new", views.new_club, name="new_club"),
    path("club/<str:code>", views.club_page, CLUB, name="club"),
    path("club/<str:code>/", views.club_page, CLUB),
    path("club/<str:code>/weeks", views.past_weeks, CLUB),
    *(
        path(f"club/<str:code>/{rules}", views.club_boards, {**CLUB, "series": series})
        for rules, series in SERIES.items()
    ),
    path("race/new", views.new_race, name="new_race"),
    path("race/<str:code>", views.race_page, RACE, name="race"),
    path("race/<str:code>/", views.race_page, RACE),
    path("race/<str:code>/screen", views.race_page, {**RACE, "is_screen": True}),
    path("api/clubs", api.create_club),
    path("api/races", api.create_race),
    *_shared_by(Club),
    *_shared_by(Race),
]
