from django.urls import path

from games.web import api, languages, lesson, pages, profile, review

urlpatterns = [
    path("", pages.home, name="home"),
    path("api/games/<str:code>", api.show),
    path("api/games/<str:code>/commands", api.command),
    path("new", pages.new_game, name="new_game"),
    path("challenge", pages.challenge, name="challenge"),
    path("words", languages.page, name="words"),
    path("learn", lesson.learn, name="learn"),
    path("g/<str:code>", pages.game, name="game"),
    path("g/<str:code>/", pages.game),
    path("g/<str:code>/review", review.page, name="review"),
    path("g/<str:code>/retry", review.retry, name="retry"),
    path("profile/skill", profile.skill_plot, name="skill_plot"),
    path("api/games/<str:code>/review", review.as_json),
    path("api/games/<str:code>/retry", review.retry_as_json),
    path("api/games", api.create),
    path("api/games/<str:code>/why/<str:letter>", api.why),
    path("api/games/<str:code>/options", api.options),
    path("api/games/<str:code>/notes", api.notes),
    path("api/games/<str:code>/feedback", api.feedback),
    path("api/practice", api.practice),
    path("profile/name", profile.name_page, name="guest_name"),
    path("profile/challengers", profile.challengers_form, name="challengers"),
    path("api/me/name", profile.name),
    path("api/me/challengers", profile.challengers),
    path("api/players", api.ensure_player),
    path("api/words/random", api.random_word),
]
