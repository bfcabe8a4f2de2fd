"""Games in other languages and lengths, and the words that a player chooses once."""

import json

import pytest

from accounts.models import Player
from games.models import Game, Seat
from solver.lexicon import current_lexicon
from solver.word_sets import LENGTHS, languages, word_set
from tests.support.accounts import sign_up
from tests.support.players import Match, error_of
from tests.support.rulings import flag


def words_of(view):
    return view["language"], view["length"]


def started(player, path="/new", **form):
    reply = player.submit(path, form)
    assert reply.status_code == 302, reply.text
    return player.view(reply["Location"].removeprefix("/g/"))


def refusal(reply):
    assert reply.status_code == 400
    return reply.json()["error"]


@pytest.mark.parametrize(("language", "length"), list(zip(languages(), LENGTHS, strict=False)))
def test_the_computer_plays_a_whole_game_in_its_word_set(ada, language, length):
    lexicon = current_lexicon(word_set(language, length))
    code = ada.create("computer", level=3, language=language, length=length)["code"]
    dealt = Seat.objects.get(index=1).secret
    assert dealt in lexicon.everyday
    secret = ada.get(f"/api/words/random?language={language}&length={length}").json()["word"]
    view = ada.lock(code, secret.upper())
    assert (*words_of(view), view["alphabet"]) == (language, length, languages()[language].letters)
    misses = (word for word in lexicon.everyday if word != dealt)
    while view["status"] == "playing":
        assert view["spellings"] == {}
        view = ada.guess(code, next(misses))
    assert view["opponent"]["guesses"][-1] == {"word": secret, "clue": length}
    assert view["spellings"].keys() == {secret, dealt}


@pytest.mark.parametrize(
    ("language", "locked", "guessed", "word", "spelling"),
    [
        ("es", "suen\u0303o", "SUEÑO", "sueño", "sueño"),
        ("fr", "élire", "ELIRE", "elire", "élire"),
        ("de", "größe", "GRÖẞE", "grösse", "Größe"),
        ("pt", "irmao", "IRMÃO", "irmao", "irmão"),
        ("ru", "АКТЁР", "актер", "актер", "актёр"),
    ],
)
def test_a_word_wins_however_it_is_typed_and_is_shown_properly(
    ada, ben, language, locked, guessed, word, spelling
):
    match = Match(ada, ben, (locked, locked), language=language, length=len(word))
    view = match.first.guess(match.code, guessed)
    assert (view["result"]["opponent_secret"], view["spellings"]) == (word, {word: spelling})
    assert match.first.do(match.code, "guess", word=locked, number=1)["version"] == view["version"]


def test_an_n_is_not_an_enye(ada, ben):
    for rules, clue in (("counts", 3), ("colours", "ggg--")):
        match = Match(ada, ben, ("sueño", "sueño"), language="es", rules=rules)
        assert match.first.guess(match.code, "suena")["you"]["guesses"][0]["clue"] == clue


def test_every_route_that_takes_a_word_or_a_letter_reads_it_alike(ada):
    code = ada.create("computer", language="es")["code"]
    Seat.objects.filter(index=1).update(secret="arbol")
    assert "but not a secret" in refusal(ada.attempt(code, "lock", word="ABÁOS"))["message"]
    ada.lock(code, "sueño")
    assert ada.guess(code, "teñis")["you"]["guesses"][0]["clue"] == 0
    assert "so Ñ is not" in ada.get(f"/api/games/{code}/why/N\u0303").json()["text"]
    assert error_of(ada.get(f"/api/games/{code}/why/n")) == "not_available"
    ada.do(code, "leave")
    assert flag(ada, code, "dealt", "Árbol").json()["word"] == "arbol"


def test_hard_mode_folds_letters_as_every_rule_does(ada):
    code = ada.create("solo", language="pt", hard=True)["code"]
    Seat.objects.filter(index=1).update(secret="irmao")
    assert ada.guess(code, "então")["you"]["guesses"][0]["clue"] == "---gg"
    assert ada.guess(code, "fogao")["you"]["guesses"][1]["clue"] == "---gg"
    assert ada.refused(code, "guess", word="porta", number=3) == "ignores_clue"


def test_eight_colours_are_kept_whole(ada):
    code = ada.create("solo", length=8)["code"]
    Seat.objects.filter(index=1).update(secret="elephant")
    ada.guess(code, "elegance")
    clues = [guess["clue"] for guess in ada.guess(code, "elephant")["you"]["guesses"]]
    assert clues == ["ggg-yy--", "gggggggg"]
    assert ada.get(f"/api/games/{code}/review").json()["you"]["guesses"][0]["clue"] == clues[0]


def test_a_refusal_names_the_length_or_the_language(ada, ben):
    match = Match(ada, ben, ("milk", "milk"), length=4)
    error = refusal(match.first.attempt(match.code, "guess", word="crane", number=1))
    assert (error["code"], "four letters" in error["message"]) == ("wrong_length", True)
    assert match.first.guess(match.code, "lamp")["you"]["guesses"] == [{"word": "lamp", "clue": 2}]
    # Its first letter is a Latin one.
    error = refusal(ada.attempt(ada.create(language="ru")["code"], "lock", word="aктер"))
    assert (error["code"], "in Russian" in error["message"]) == ("not_a_word", True)


@pytest.mark.parametrize(
    ("name", "value"),
    [("language", "xx"), ("language", "../en"), ("language", ""), ("length", 2), ("length", 9)],
)
def test_a_bad_option_is_named(ada, name, value):
    assert f"`{name}`" in refusal(ada.post("/api/games", {"mode": "solo", name: value}))["message"]
    assert f"`{name}`" in refusal(ada.get(f"/api/words/random?{name}={value}"))["message"]
    assert ada.submit("/words", {name: value}).status_code == 400
    assert not Player.objects.exists()


def test_a_rated_game_takes_a_language_and_no_length(ada):
    sign_up(ada, "ada")
    assert words_of(ada.create(rated=True, language="fr")) == ("fr", 5)
    reply = ada.post("/api/games", {"mode": "online", "rated": True, "length": 4})
    assert "`length`" in refusal(reply)["message"]
    ada.submit("/words", {"language": "de", "length": 7})
    view = started(ada, mode="online", remembered=json.dumps({"rated": True}))
    assert (*words_of(view), view["rated"]) == ("de", 5, True)


def test_a_rematch_a_second_try_and_the_download_keep_both(ada, ben):
    match = Match(ada, ben, ("gato", "gato"), language="es", length=4)
    match.first.guess(match.code, "gato")
    rematch = ada.do(match.code, "rematch")["rematch"]["code"]
    carried_on = match.second.do(match.code, "keep_solving")["continuation"]["code"]
    retried = match.first.post(f"/api/games/{match.code}/retry", {"guess": 1}).json()
    views = ben.view(rematch), match.second.view(carried_on), retried
    games = ada.get("/profile/export").json()["games"]
    assert {words_of(each) for each in (*views, *games)} == {("es", 4)}


def test_the_joiner_is_shown_both_and_is_not_bound_by_a_later_change(ada, ben):
    code = ada.create(language="de", length=4)["code"]
    page, terms = ben.get(f"/g/{code}").text, Game.objects.get().terms
    assert "German, four letters" in page
    assert "four-letter German word" in page
    ada.post(f"/api/games/{code}/options", {"length": 4})
    error = ben.attempt(code, "lock", word="hand", terms=terms).json()["error"]
    # The page opens again with empty tiles, so Enter alone would do nothing.
    assert (error["code"], "enter a word" in error["message"]) == ("out_of_step", True)


def test_other_words_unlock_a_secret_and_deal_the_computer_another(ada):
    code = ada.create()["code"]
    ada.lock(code, "pasta")
    view = ada.post(f"/api/games/{code}/options", {"language": "es"}).json()
    assert (view["language"], view["you"]["locked"]) == ("es", False)
    assert ada.lock(code, "sueño")["you"]["secret"] == "sueño"

    code, russian = ada.create("computer")["code"], current_lexicon(word_set("ru", 3))
    ada.post(f"/api/games/{code}/options", {"language": "ru", "length": 3})
    dealt = Seat.objects.get(game__code=code, index=1)
    assert (dealt.secret in russian.everyday, dealt.game.edition_id) == (True, russian.digest)


def test_forms_follow_the_players_words_and_the_api_does_not(ada):
    ada.submit("/words", {"language": "fr", "length": 6})
    for mode in ("online", "computer", "local", "solo"):
        assert words_of(started(ada, mode=mode)) == ("fr", 6)
    remembered = json.dumps({"rules": "colours", "language": "es", "length": 4})
    view = started(ada, mode="local", remembered=remembered)
    assert (*words_of(view), view["rules"]) == ("fr", 6, "colours")
    assert "(French, six letters)" in ada.get("/").text
    ada.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    assert words_of(ada.create()) == ("en", 5)


def test_a_challenge_has_the_words_of_its_form(ada, ben):
    sign_up(ben, "ben")
    ada.submit("/words", {"language": "fr"})
    french = started(ada, "/challenge", opponent="ben")
    german = started(ada, "/challenge", opponent="ben", language="de", length=3)
    assert [words_of(view) for view in (french, german)] == [("fr", 5), ("de", 3)]


@pytest.mark.parametrize(
    ("header", "offered"),
    [
        ("pt-BR,pt;q=0.9,en;q=0.8", "Português"),
        ("nl, DE;q=0.7, en;q=0.3", "Deutsch"),
        ("en-GB,es;q=0.9", None),
        ("est,*", None),
        ("", None),
    ],
)
def test_the_browsers_language_is_offered(ada, header, offered):
    page = ada.get("/", headers={"Accept-Language": header}).text
    assert ('id="language-offer"' in page) == bool(offered)
    assert offered is None or offered in page
    assert 'id="lesson-offer"' in page
    assert not Player.objects.exists()


@pytest.mark.parametrize(("answer", "language"), [({"language": "es"}, "es"), ({}, "en")])
def test_the_offer_is_made_once(ada, answer, language):
    ada.submit("/words", answer)
    assert "language-offer" not in ada.get("/", headers={"Accept-Language": "es"}).text
    assert words_of(started(ada, mode="solo")) == (language, 5)


def test_a_guests_words_follow_them_to_an_account_that_has_not_chosen(ada):
    ada.submit("/words", {"language": "ru", "length": 4})
    sign_up(ada, "ada")
    assert words_of(started(ada, mode="solo")) == ("ru", 4)
    assert words_of(ada.get("/profile/export").json()["profile"]) == ("ru", 4)
