"""A list as the words of a race, one a round."""

from itertools import islice, product

import pytest

from accounts.models import Player
from clubs.models import RaceList
from lists.models import WordList
from lists.words import Word
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.groups import Race
from tests.support.pages import text_of

WORDS = [
    {"word": "cat", "hint": "It purrs"},
    {"word": "Zoltán", "hint": "My uncle"},
    {"word": "kudzu"},
]
MANY = ["zv" + "".join(end) for end in islice(product("bdlmr", repeat=3), 120)]


@pytest.fixture
def race(clock, host, ben, cy):
    return Race(host, ben, cy, words=WORDS)


def fields(view, *names):
    return tuple(view[name] for name in names)


def test_each_round_has_its_words_length_hint_and_spelling(race, host, ben):
    shown = "round", "list_size", "length", "hint", "spelling"
    assert fields(race.view(ben), *shown) == (1, 3, 3, "", None)
    assert fields(race.do(host, "start"), *shown) == (1, 3, 3, "It purrs", None)
    race.do(host, "end")
    assert fields(race.do(host, "next"), *shown) == (2, 3, 6, "My uncle", None)
    assert race.play(ben, "zoltan")["result"]["score"] == 1
    assert fields(race.do(host, "end"), *shown) == (2, 3, 6, "My uncle", "zoltán")


def test_no_page_tells_of_a_word_to_come_and_only_the_givers_download_does(race, host, ben, eve):
    race.do(host, "start"), race.do(host, "end")
    race.do(host, "hand_over", member=race.id_of(ben))
    pages = [race.api, *(race.page + rest for rest in ("", "/screen", "/settings"))]
    replies = [player.get(page) for player in (host, ben) for page in pages]
    replies += [ben.get("/profile/export"), eve.get(race.page)]
    shown = " ".join(reply.text for reply in replies).lower()
    assert "it purrs" in shown
    assert not any(secret in shown for secret in ("zolt", "my uncle", "kudzu"))
    assert host.get("/profile/export").json()["races"][0]["list"][2]["word"] == "kudzu"


def test_the_giver_has_no_board_after_leaving_and_coming_back(race, host, ben):
    race.do(host, "leave")
    race.do(ben, "start"), race.do(ben, "end")
    assert race.refused(ben, "next", watch=True) == "not_available"
    assert race.do(ben, "next")["game"]
    assert race.do(host, "join", nickname="Ada")["game"] is None
    race.do(ben, "end"), race.do(ben, "next")
    assert race.board(host) is None


def test_the_list_follows_its_giver_into_an_account_that_was_racing(race, host, ben, eve):
    sign_up(eve, "eve_e")
    race.do(eve, "join", nickname="Eve")
    sign_in(host, "eve_e")
    race.do(eve, "start"), race.do(eve, "end")
    assert fields(race.do(eve, "next"), "hint", "game") == ("My uncle", None)


def test_the_list_is_deleted_with_its_giver_and_the_race_goes_on(race, host, ben):
    race.do(host, "start"), race.do(host, "end")
    delete_profile(host)
    assert fields(race.do(ben, "next"), "list_size", "length", "hint") == (None, 5, "")
    assert not RaceList.objects.exists()


def test_after_its_last_word_it_is_an_ordinary_race(race, host):
    race.do(host, "start"), race.do(host, "end")
    assert race.refused(host, "next", word="plumb") == "not_available"
    for _ in WORDS[1:]:
        race.do(host, "next"), race.do(host, "end")
    view = race.do(host, "next", watch=False)
    assert fields(view, "round", "length", "hint") == (4, 5, "")
    assert view["game"]


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ({"words": []}, "1 to 100 `words`"),
        ({"words": [{"word": word} for word in MANY]}, "1 to 100 `words`"),
        ({"words": [{"word": "cat"}, {"word": "ice cream"}]}, "Word 2 of `words`"),
        ({"words": WORDS, "word": "plumb"}, "not both"),
    ],
)
def test_bad_words_are_named_and_make_no_guest(ada, body, told):
    response = ada.post("/api/races", {"nickname": "Ada"} | body)
    assert response.status_code == 400
    assert told in response.json()["error"]["message"]
    assert not Player.objects.exists()


def test_the_longest_list_fits_in_a_request(ada):
    words = [{"word": word, "hint": "\N{CAT} " * 50} for word in MANY[:100]]
    assert Race(ada, words=words).view(ada)["list_size"] == 100


def saved_list(words, **others):
    return WordList.objects.create(owner=Player.objects.first(), entries=words, **others)


def test_the_form_copies_a_saved_list_in_its_language(race, host, ben, cy, eve):
    listed = saved_list([Word("elire", "choisir", "élire")], language="fr", title="<b>Verbes</b>")
    form = f"/race/new?list={listed.code}"
    assert "&lt;b&gt;Verbes" in host.get(form).text
    page = host.submit(form, {"nickname": "Ada", "part": "1-1"}).url
    listed.delete()
    assert "has chosen 1 French word." in text_of(eve.get(page))
    copy = Race.at(page.rpartition("/")[2])
    copy.do(ben, "join", nickname="Ben"), copy.do(cy, "join", nickname="Cy")
    copy.do(host, "start")
    assert fields(copy.do(host, "end"), "language", "spelling") == ("fr", "élire")
    assert host.get(form).status_code == 404


def test_the_host_chooses_a_part_of_a_long_list_and_may_shuffle_it(race, host):
    form = f"/race/new?list={saved_list([Word(word) for word in MANY]).code}"
    assert "Words 101 to 120" in text_of(host.get(form))
    assert host.submit(form, {"nickname": "Ada"}).status_code == 400
    host.submit(form, {"nickname": "Ada", "part": "101-120", "shuffle": "on"})
    words = [one["word"] for one in RaceList.objects.latest("pk").words]
    assert sorted(words) == MANY[100:] != words


def test_the_totals_say_what_the_round_changed(race, host, ben, cy):
    def changes(view):
        return [fields(one, "nickname", "gained", "moved") for one in view["members"][:2]]

    race.do(host, "start")
    race.play(ben, "dog", "cat"), race.play(cy, "cat")
    assert changes(race.view(host)) == [("Cy", 2, 0), ("Ben", 1, 0)]
    race.do(host, "next")
    race.play(ben, "zoltan")
    assert changes(race.view(host)) == [("Cy", 0, 0), ("Ben", 0, 0)]
    assert changes(race.do(host, "end")) == [("Ben", 2, 1), ("Cy", 0, -1)]


def test_the_overview_is_the_same_after_a_near_guess_as_after_a_far_one(start_race, host, ben, cy):
    race = start_race(word="clerk")
    race.play(ben, "creel"), race.play(cy, "moist")
    near, far = (row | {"id": 0, "nickname": ""} for row in race.view(host)["standings"])
    assert near == far


@pytest.mark.parametrize("word", ["ab", "clerks", "caterpillar"])
def test_a_hosts_own_word_is_told_the_races_length(ada, word):
    assert "needs five letters" in ada.post("/api/races", {"nickname": "Ada", "word": word}).text


def test_only_a_lists_word_may_be_outside_the_dictionary(start_race, ada, ben):
    assert ada.post("/api/races", {"nickname": "Ada", "word": "Priya"}).status_code == 400
    assert start_race(word=None, words=[{"word": "Priya"}]).play(ben, "priya")["result"]["score"]


@pytest.mark.parametrize(("typed", "is_defined"), [("rose", True), ("rosé", False)])
def test_a_word_with_other_accents_gets_no_definition(start_race, host, typed, is_defined):
    ended = start_race(word=None, words=[{"word": typed}]).do(host, "end")
    assert ended["spelling"] == typed
    assert bool(ended["definition"]) == bool(ended["definition_source"]) == is_defined
