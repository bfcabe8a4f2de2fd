"""No page of the admin shows a word that someone is looking for, or confirms a guess at one."""

import re

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType

from accounts.models import User
from clubs.models import Group
from daily.models import Challenge
from games.models import Game
from hosting.lookup.base import url_of
from tests.support import dailies
from tests.support.accounts import sign_up
from tests.support.groups import Club, Quiz, Race
from tests.support.players import Match
from tests.support.staff import Staff, page_of


@pytest.fixture
def root(db):
    return Staff()


def shows(root, code, word):
    return word in root.reads(f"{page_of(code)}change/").lower()


def every_page():
    for model, model_admin in admin.site._registry.items():
        if model._meta.app_label == "auth" or model._meta.model_name == "adminlog":
            continue
        listing = url_of(model)
        yield listing
        pages = ["change", "close"] if hasattr(model_admin, "close") else ["change"]
        if model is User:  # Its confirmation lists all that would go with it.
            pages.append("delete")
        for pk in model.objects.values_list("pk", flat=True):
            yield from (f"{listing}{pk}/{page}/" for page in pages)
    yield from ("/admin/", "/admin/accounts/adminlog/")


def test_no_page_has_a_live_word(root, ada, ben, eve):
    match = Match(root, ben, words=("plumb", "clerk"))
    match.first.guess(match.code, "fjord")
    sign_up(ada, "Ada")
    Club(ada, ben)
    race = Race(ada, ben, eve, words=[{"word": "gecko", "hint": "lizard"}, {"word": "nymph"}])
    race.do(ada, "start")
    race.play(ben, "waltz", "gecko")
    quiz = Quiz(ada, ben, words=[("vixen", "foxy"), "zebra"])
    quiz.play(ben, "vixen")
    dailies.win(eve)
    today = Challenge.objects.get(attempt__isnull=False)
    live = [
        "plumb",
        "clerk",
        "fjord",
        "gecko",
        "lizard",
        "nymph",
        "waltz",
        "vixen",
        "foxy",
        "zebra",
    ]
    for table in ("games/game", "clubs/race", "clubs/quiz", "accounts/player"):
        assert root.finds(table, "vixen") == root.finds(table, "plumb") == []
    # An everyday word may be in any page's markup, but words are shown in capitals.
    telling = re.compile(rf"\b(?i:{'|'.join(live)})\b|\b{today.word_to_find.upper()}\b")
    opened = 0
    for path in list(every_page()):
        page = root.get(path)
        opened += page.status_code == 200
        assert not telling.search(page.text), path
    assert opened > 30


def test_an_address_cannot_filter_by_a_word(root, match):
    for query in [
        "games/game/?seats__secret__startswith=p",
        "games/game/?seats__guesses__word=plumb",
        "games/game/?seats__player__seats__secret=plumb",
        "games/game/?seed__gt=0",
        "games/game/?hints__icontains=p",
        "clubs/race/?word_list__words__icontains=p",
        "clubs/quiz/?rounds__word=plumb",
        "clubs/club/?races__rounds__hint__gt=p",
        "accounts/player/?seats__secret=plumb",
    ]:
        assert root.get(f"/admin/{query}").status_code == 400, query


def test_staff_cannot_turn_an_id_into_a_code(match, ada, moderator):
    """A code lets anyone in, and a list's shows its words."""
    Quiz(ada)
    for row in (Game.objects.get(), Group.objects.get().specific):
        kind = ContentType.objects.get_for_model(row)
        assert moderator.get(f"/admin/r/{kind.pk}/{row.pk}/").status_code == 404


def test_a_finished_game_shows_its_words_unless_they_are_played_again(root, match):
    match.finish()
    assert shows(root, match.code, "plumb")
    match.second.do(match.code, "keep_solving")
    second_try = match.second.view(match.code)["continuation"]["code"]
    assert not shows(root, match.code, "plumb")
    root.closes(second_try)
    assert shows(root, match.code, "plumb")
    match.first.do(match.code, "rematch")
    assert not shows(root, match.code, "plumb")


def test_an_opponents_earlier_words_are_hidden_from_an_admin_who_is_playing_them(root, match):
    match.finish()
    Match(root, match.first)
    assert not shows(root, match.code, "plumb")
    assert shows(Staff(name="Other"), match.code, "plumb")


def test_a_quiz_shows_its_words_once_its_setter_has_nothing_open(root, ada, ben):
    quiz, again = Quiz(ada, ben, words=["vixen"]), Quiz(ada, words=["vixen"])
    board = quiz.play(ben, "vixen")["code"]
    quiz.do(ada, "close")
    assert not shows(root, quiz.code, "vixen")
    assert not shows(root, board, "vixen")
    again.do(ada, "close")
    assert shows(root, quiz.code, "vixen")
    assert shows(root, board, "vixen")
    quiz.do(ada, "delete")
    assert not shows(root, board, "vixen")
