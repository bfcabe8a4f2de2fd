from django.urls import URLPattern, path

from clubs.models import Club, Race
from clubs.web import api, club_pages, member_pages, race_pages
from daily.series import SERIES

CLUB, RACE = {"kind": Club}, {"kind": Race}


def _shared_by(kind: type[Club] | type[Race]) -> list[URLPattern]:
    noun, which = kind.noun, {"kind": kind}
    return [
        path(f"{noun}/<str:code>/settings", member_pages.settings, which),
        path(f"{noun}/<str:code>/members/<int:other_id>", member_pages.fellow, which),
        path(f"api/{noun}s/<str:code>", api.show, which),
        path(f"api/{noun}s/<str:code>/join", api.join, which),
        path(f"api/{noun}s/<str:code>/<str:name>", api.act, which),
    ]


urlpatterns = [
    path("club/new", club_pages.new, name="new_club"),
    path("club/<str:code>", club_pages.page, CLUB, name="club"),
    path("club/<str:code>/", club_pages.page, CLUB),
    path("club/<str:code>/weeks", club_pages.past_weeks, CLUB),
    *(
        path(f"club/<str:code>/{rules}", club_pages.boards, {**CLUB, "series": series})
        for rules, series in SERIES.items()
    ),
    path("race/new", race_pages.new, name="new_race"),
    path("race/<str:code>", race_pages.page, RACE, name="race"),
    path("race/<str:code>/", race_pages.page, RACE),
    path("race/<str:code>/screen", race_pages.page, {**RACE, "is_screen": True}),
    path("api/clubs", api.create_club),
    path("api/races", api.create_race),
    *_shared_by(Club),
    *_shared_by(Race),
]
