from django.urls import URLPattern, path

from clubs import api, club_views, quiz_views, race_views, result_views, views
from clubs.models import Club, Quiz, Race
from daily.series import SERIES

CLUB, RACE, QUIZ = {"kind": Club}, {"kind": Race}, {"kind": Quiz}


def _shared_by(kind: type[Club] | type[Race]) -> list[URLPattern]:
    noun, which = kind.noun, {"kind": kind}
    return [
        path(f"{noun}/<str:code>/settings", views.settings_page, which),
        path(f"{noun}/<str:code>/members/<int:other_id>", views.member_page, which),
        path(f"api/{kind.plural}/<str:code>", api.show, which),
        path(f"api/{kind.plural}/<str:code>/join", api.join, which),
        path(f"api/{kind.plural}/<str:code>/<str:name>", api.act, which),
    ]


def _results_of(kind: type[Race]) -> list[URLPattern]:
    page, which = f"{kind.noun}/<str:code>", {"kind": kind}
    return [
        path(f"{page}/results", result_views.table_page, which),
        path(f"{page}/results.csv", result_views.download, which),
        path(f"{page}/words", result_views.words_page, which),
        path(f"{page}/words/<int:number>", result_views.word_page, which),
        path(f"{page}/players/<int:member_id>", result_views.player_page, which),
    ]


urlpatterns = [
    path("club/new", club_views.new_club, name="new_club"),
    path("club/<str:code>", club_views.club_page, CLUB, name="club"),
    path("club/<str:code>/", club_views.club_page, CLUB),
    path("club/<str:code>/weeks", club_views.past_weeks, CLUB),
    *(
        path(f"club/<str:code>/{rules}", club_views.club_boards, {**CLUB, "series": series})
        for rules, series in SERIES.items()
    ),
    path("race/new", race_views.new_race, name="new_race"),
    path("race/<str:code>", race_views.race_page, RACE, name="race"),
    path("race/<str:code>/", race_views.race_page, RACE),
    path("race/<str:code>/screen", race_views.race_screen, RACE),
    path("quiz/new", quiz_views.new_quiz, name="new_quiz"),
    path("quiz/<str:code>", quiz_views.quiz_page, QUIZ, name="quiz"),
    path("quiz/<str:code>/", quiz_views.quiz_page, QUIZ),
    path("quizzes", quiz_views.quizzes_page, name="quizzes"),
    path("api/clubs", api.create_club),
    path("api/races", api.create_race),
    path("api/quizzes", api.create_quiz),
    *_shared_by(Club),
    *_shared_by(Race),
    *_shared_by(Quiz),
    *_results_of(Race),
    *_results_of(Quiz),
]
