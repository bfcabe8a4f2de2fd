"""Setting, joining and following a quiz on its pages."""

import re
from itertools import product

import pytest

from accounts.models import Player
from clubs import models
from lists.models import WordList
from lists.words import Word
from tests.support.groups import Club, Quiz
from tests.support.pages import text_of, unfurled

FORTY = ["".join(letters) for letters in product("bdlm", "ae", "klmnz")]


def set_on(page, player, **form):
    reply = player.submit(page, {"nickname": "Ada"} | form)
    assert reply.status_code == 302, text_of(reply)
    return Quiz.at(reply.url.rpartition("/")[2])


def says(player, page):
    return text_of(player.get(page))


@pytest.fixture
def word_list(db):
    entries = [Word("elire", "To choose", "élire"), *map(Word, FORTY)]
    owner = Player.objects.create()
    return WordList.objects.create(owner=owner, title="Week 3", language="fr", entries=entries)


def test_one_word_is_set_played_and_set_back(clock, host, ben, cy):
    quiz = set_on("/quiz/new", host, word=" Sueño ", hint="<b>zzz", language="es", rules="colours")
    page = host.get(quiz.page)
    assert all(part in page.text for part in ("SUEÑO", "&lt;b&gt;zzz", 'id="invite-link"'))
    assert "dictionary" not in text_of(page)

    assert "Ada has set you a word" in says(ben, quiz.page)
    board = ben.submit(quiz.page, {"action": "join", "nickname": "Ben"}).url
    assert board == f"/g/{quiz.view(ben)['game']}"
    assert "Continue on another device" in says(ben, quiz.page)
    for again in ("join", "next"):
        assert ben.submit(quiz.page, {"action": again}).url == board
    assert host.submit(quiz.page, {"action": "join"}).url == quiz.page
    quiz.do(cy, "join", nickname="Cy")
    quiz.play(cy, "perro", "sueño"), quiz.play(ben, "sueño")
    assert ben.submit(quiz.page, {"action": "next"}).url == quiz.page
    page = ben.get(quiz.page).text
    assert all(part in page for part in ("You found it in 1", "PERRO", f"?back={quiz.code}"))

    clock.jump(minutes=1)
    Club(ben, nickname="Benjamin")
    form = ben.get(f"/quiz/new?back={quiz.code}").context["typed"]
    assert (form["nickname"], form["language"], form["rules"]) == ("Ben", "es", "colours")
    assert ben.get("/quiz/new?back=U2222222").context["typed"]["nickname"] == "Benjamin"


@pytest.mark.parametrize("bad", [{"word": "ice cream"}, {"word": ""}, {"nickname": "You"}])
def test_a_refused_form_keeps_what_was_typed(host, bad):
    form = {"word": "cat", "hint": "It purrs", "nickname": "Ada", "days": "30"} | bad
    page = host.submit("/quiz/new", form)
    assert page.status_code == 400
    assert "`" not in text_of(page)
    assert all(f'value="{form[name]}"' in page.text for name in ("word", "hint", "nickname"))
    assert 'value="30" selected' in page.text


def test_the_setter_is_told_of_a_likely_typo_and_can_mend_it(clock, host):
    quiz = set_on("/quiz/new", host, word="clerq", hint="At a desk")
    assert "dictionary doesn\u2019t know" in says(host, quiz.page)
    refused = host.submit(quiz.page, {"action": "correct", "word": "cl", "hint": "Desk"})
    assert 'value="cl"' in refused.text
    host.submit(quiz.page, {"action": "correct", "word": "clerk", "hint": ""})
    assert 'class="doubt"' not in host.get(quiz.page).text


def test_a_long_list_is_picked_from_and_never_cut(clock, host, word_list):
    page = f"/quiz/new?list={word_list.code}"
    assert "30 of 41 words" in says(host, page)
    for picked, why in [(FORTY, "ticked 40"), ([], "at least one"), (["gone"], "been changed")]:
        refused = host.submit(page, {"nickname": "Ada", "pick": picked})
        assert why in text_of(refused)
    assert re.findall(r'value="(\w+)" checked> ', host.submit(page, {"pick": FORTY}).text) == FORTY

    view = set_on(page, host, pick=[FORTY[-1], "elire"]).view(host)
    assert (view["title"], view["language"]) == ("Week 3", "fr")
    words = [(word["spelling"], word["hint"]) for word in view["words"]]
    assert words == [("élire", "To choose"), (FORTY[-1], "")]
    quiz = Quiz.at(view["code"])
    assert "Not in our dictionary" in says(host, quiz.page)
    host.submit(quiz.page, {"action": "correct", "number": "2", "word": "nez"})
    assert "Not in our dictionary" not in says(host, quiz.page)


def test_only_a_member_sets_one_for_a_club(clock, host, eve):
    club = Club(host, language="de")
    page = f"/quiz/new?club={club.code}"
    assert f"/lists?club={club.code}" in host.get(page).text
    assert eve.get(page).status_code == 403
    assert set_on(page, host, word="Tür").view(host)["language"] == "de"
    assert models.Quiz.objects.get().for_club.code == club.code


def test_a_clubs_quiz_leads_only_its_members_back_and_on_to_another_like_it(clock, host, eve):
    club = Club(host)
    quiz = Quiz(host, eve, club=club.code, rules="colours")
    assert [club.code in one.get(quiz.page).text for one in (host, eve)] == [True, False]
    assert "Set another quiz" in says(host, club.page)
    assert 'data-short="Colours" checked' in host.get(f"/quiz/new?club={club.code}").text


def test_a_pupil_who_wanders_is_led_back_and_may_say_that_they_are_someone_else(clock, host, ben):
    quiz = Quiz(host, club=Club(host, ben).code)
    assert "&amp;shared" in ben.get(quiz.page).text
    quiz.do(ben, "join")
    assert "Back to your quiz" in says(ben, "/accounts/login/")
    assert ["Find a game" in says(one, "/leaderboard") for one in (host, ben)] == [True, False]


def test_a_preview_is_the_same_whatever_was_set(clock, host, eve):
    one = Quiz(host, words=[("kudzu", "A vine")], title="Weeds")
    other = Quiz(host, words=["кот"], language="ru", nickname="Zed")
    page = eve.get(one.page)
    assert unfurled(page) == unfurled(eve.get(other.page))
    assert "quiz" in unfurled(page)["image"]
    assert "Weeds" not in page.text.partition("</head>")[0]
    assert not any(secret in page.text.lower() for secret in ("kudzu", "vine"))


def test_the_invitation_helps_with_a_taken_nickname_and_says_when_it_has_closed(
    clock, host, ben, eve
):
    quiz = Quiz(host, ben, words=["cat", "dog"])
    page = says(eve, quiz.page)
    assert "2 words" in page
    assert "Open for 7 days" in page
    assert "Is that you" not in page
    assert "Is that you" in eve.submit(quiz.page, {"action": "join", "nickname": "ben"}).text
    clock.jump(days=7)
    assert "This quiz has closed" in says(eve, quiz.page)


def test_a_player_always_has_one_next_step(clock, host, ben):
    quiz = Quiz(host, ben, words=["cat", "dog"])

    def step():
        return re.findall(r'class="button primary large"[^>]*>([^<]*)', ben.get(quiz.page).text)

    assert step() == ["Play"]
    quiz.play(ben, "hen")
    assert step() == ["Carry on"]
    quiz.play(ben, "cat")
    assert step() == ["Next word"]
    assert re.findall(r"/words/(\d+)", ben.get(quiz.page).text) == ["1"]
    clock.jump(days=7)
    assert step() == ["Set one back"]
    assert text_of(ben.submit(quiz.page, {"action": "next"})).count("This quiz has closed") == 1


def test_only_the_setters_look_marks_the_results_as_seen(clock, host, ben):
    quiz, set_at = Quiz(host, ben), clock.now
    clock.jump(hours=1)
    ben.get(quiz.page)
    assert models.Quiz.objects.get().seen_at == set_at
    assert f"{quiz.page}/results" in host.get(quiz.page).text
    assert models.Quiz.objects.get().seen_at == clock.now


def test_settings_offer_each_only_what_they_can_do(clock, host, ben):
    quiz = Quiz(host, ben)

    def offered(player, rest):
        page = player.get(quiz.page + rest).text
        return set(re.findall(r'name="action" value="(\w+)"', page))

    assert offered(host, "/settings") == {"nickname", "close", "delete"}
    assert offered(ben, "/settings") == {"nickname", "report", "leave"}
    assert "hand_over" not in offered(host, f"/members/{quiz.id_of(ben)}")
    assert "90 days after it closes" in says(ben, f"{quiz.page}/settings")
