"""A shared result, as the friend who follows its link meets it."""

import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image, ImageChops

from accounts.models import Player, User
from games.models import Game, Seat
from games.room.state import Room
from sharing import links, pictures
from sharing.results import MOST_COUNTS, MOST_LINES, describe
from solver.word_sets import LENGTHS
from tests.support import dailies
from tests.support.accounts import delete_profile, edit_in_admin, sign_in, sign_up
from tests.support.pages import text_of, unfurled
from tests.support.players import MISSES, LocalPlayer, Match


def link_of(view):
    return view["share"]["path"]


def press(player, page, label):
    """Submits the form with this button, and returns the view of the game that it leads to."""
    form = next(one for one in re.findall(r"(?s)<form .*?</form>", page.text) if label in one)
    fields = re.findall(r'(?:type="hidden"|<button[^>]*) name="(\w+)" value="([^"]*)"', form)
    reply = player.submit(re.search(r'action="([^"]*)"', form)[1], dict(fields))
    return player.view(re.search(r"/g/(\w+)", reply["Location"])[1])


def test_it_shows_the_clues_and_gives_nothing_away(match, eve):
    sign_up(match.second, "Rival")
    match.first.guess(match.code, "crane")
    match.second.guess(match.code, "vixen")
    view = match.finish()
    before = Player.objects.count(), Game.objects.count()

    page = eve.get(link_of(view))
    assert unfurled(page)["title"] == "Won in 2 guesses · Online duel"
    assert re.findall(r'data-count="(\d)"', page.text)[0] == str(view["you"]["guesses"][0]["clue"])
    for private in ("plumb", "clerk", "crane", "vixen", match.code, "Rival", view["you"]["name"]):
        assert private.lower() not in page.text.lower().replace("rival's", "")
        assert private.lower() not in str(view["share"]).lower()
    assert '<meta name="robots" content="noindex">' in page.text
    assert eve.get(unfurled(page)["image"])["X-Robots-Tag"] == "noindex"
    assert (Player.objects.count(), Game.objects.count()) == before
    assert "sessionid" not in eve.client.cookies

    theirs = eve.get(link_of(match.second.view(match.code)))
    assert unfurled(theirs)["title"] == "Rival: Lost after 1 guess · Online duel"


def test_only_a_whole_link_to_a_finished_game_opens(match, eve, settings):
    assert "share" not in match.first.view(match.code)
    assert eve.get(links.path_of(match.code, 0)).status_code == 404
    link = link_of(match.finish())
    for pasted in (link, f"{link}.", f"{link}),", f"{link}/", f"{link}?fbclid=1"):
        assert eve.get(pasted, follow=True).status_code == 200
    neighbour = link[:-1] + ("1" if link.endswith("0") else "0")
    for wrong in (link[:-1], neighbour, f"/r/{match.code}", "/r/" + "z" * 25, "/r/0", "/r/é%00"):
        assert {eve.get(wrong + end).status_code for end in ("", "/picture.png")} == {404}
    settings.SECRET_KEY = "another site's"
    assert eve.get(link).status_code == 404


def test_giving_up_at_once_counts_no_guesses(ada):
    view = ada.do(dailies.begin(ada)["code"], "leave")
    assert view["daily"]["share"].strip().endswith(": gave up")
    assert unfurled(ada.get(view["share"]["path"]))["title"].startswith("Gave up · ")


def test_the_link_costs_no_query(match):
    match.finish()
    room = Room.load(match.code)
    with CaptureQueriesContext(connection) as queries:
        assert describe(room, 0)["share"]
    assert not queries


def test_the_name_is_the_one_that_the_sharer_has_now(match, eve, admin_client):
    ada, link = match.first, link_of(match.finish())

    def named():
        return unfurled(eve.get(link))["title"].rpartition(": ")[0]

    assert named() == ""
    ada.post("/api/me/name", {"name": "Ada"})
    assert named() == "Guest Ada"
    sign_up(ada, "Lovelace")
    assert named() == "Lovelace"
    assert "Your result" in ada.get(link).text
    edit_in_admin(admin_client, User.objects.get(username="Lovelace"), username="Renamed")
    assert named() == "Renamed"
    delete_profile(ada)
    assert named() == ""


def test_a_nickname_is_not_traced_to_its_owner(match, eve):
    sign_up(match.first, "Lovelace")
    link = link_of(match.finish())
    Seat.objects.update(known_as="Countess")
    assert not re.search("Lovelace|Countess", eve.get(link).text)


def test_a_game_that_went_with_its_player_says_so(ada, eve):
    link = link_of(dailies.win(ada))
    delete_profile(ada)
    assert "no longer here" in eve.get(link).text


def test_a_daily_that_gave_way_at_a_sign_in_shows_the_one_that_was_kept(clock, ada, ben, eve):
    sign_up(ada, "Ada")
    dailies.win(ada, misses=2)
    clock.jump(minutes=1)
    link = link_of(dailies.win(ben))
    sign_in(ben, "Ada")
    assert unfurled(eve.get(link))["title"] == "Ada: Won in 3 guesses · Daily No. 425"


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("computer", {"level": 3, "rules": "colours"}),
        ("computer", {"par": 12, "equal_turns": True}),
        ("solo", {"hard": True}),
        ("solo", {"rules": "counts"}),
        ("solo", {"language": "ru", "length": 8}),
        ("local", {"secrets": "common"}),
    ],
)
def test_the_button_starts_the_same_kind_of_game(ada, eve, mode, options):
    code = ada.create(mode, **options)["code"]
    while "lock" in ada.view(code)["can"]:
        ada.lock(code, "clerk")
    theirs = ada.do(code, "leave")
    mine = press(eve, eve.get(link_of(theirs)), "Try the same game")
    same = ("mode", "rules", "level", "par", "hard", "equal_turns", "secrets", "guess_limit")
    same += ("language", "length")
    assert [mine[field] for field in same] == [theirs[field] for field in same]
    assert mine["code"] != code


@pytest.mark.parametrize("pace", [{"days": 3}, {"clock": "brisk"}])
def test_a_duel_leads_to_one_like_it_or_to_the_computer(ada, ben, eve, pace):
    theirs = Match(ada, ben, rules="colours", **pace).finish()
    page = eve.get(link_of(theirs))
    mine = press(eve, page, "Challenge a friend")
    for field in ("mode", "rules", "days", "time_control"):
        assert mine[field] == theirs[field]
    assert press(eve, page, "play the computer")["title"] == "Computer, level 2"


def test_a_daily_leads_to_that_day_and_then_to_today_too(clock, ada, ben, eve):
    link = link_of(dailies.win(ada, misses=1))
    page = ben.get(link)
    assert "Play today" not in page.text
    begun = press(ben, page, "Try the same duel")
    assert (begun["daily"]["number"], bool(begun["daily"]["counts_until"])) == (425, True)
    assert press(ben, ben.get(link), "Carry on")["code"] == begun["code"]
    dailies.win(ben, begun)
    assert "played this one too: Won in 1" in text_of(ben.get(link))

    clock.jump(days=1)
    archive = press(eve, page := eve.get(link), "Try the same duel")["daily"]
    assert (archive["number"], archive["counts_until"]) == (425, None)
    assert press(eve, page, "Play today's duel")["daily"]["number"] == 426


def test_colours_from_a_day_ahead_waits_for_the_visitors_midnight(clock, ada, eve):
    link = link_of(dailies.win(ada, dailies.begin(ada, rules="colours", date="2027-03-02")))
    assert "No. 426 opens at your midnight" in (page := eve.get(link)).text
    assert press(eve, page, "Play today's colours")["daily"]["number"] == 425
    east = LocalPlayer()
    east.client.cookies["utc_offset"] = 13 * 60
    assert press(east, east.get(link), "Try the same word")["daily"]["number"] == 426


@pytest.mark.parametrize("rules", ["counts", "colours"])
def test_a_long_game_shows_its_end(ada, ben, eve, rules):
    match = Match(ada, ben, rules=rules)
    for word in [*MISSES, *dailies.MISSES[:6]]:
        match.first.guess(match.code, word), match.second.guess(match.code, word)
    view = match.finish()
    assert len(view["share"]["text"].splitlines()) == (6 if rules == "counts" else 12)
    page = eve.get(link_of(view))
    assert ("Won in 27 guesses" in page.text, '"more"' in page.text) == (True, True)
    assert eve.get(unfurled(page)["image"]).status_code == 200


def test_the_picture_has_the_results_own_clues():
    def colours_across(clues, line):
        picture = Image.open(BytesIO(pictures.draw(clues, 5, is_solved=False)))
        return [bytes(picture.getpixel((626 + 72 * place, line))).hex() for place in range(5)]

    green, yellow, grey, paper = "17734a", "f2c230", "6c6576", "f6f0e2"
    assert colours_across(["gy--g", "yyyyy"], 280) == [green, yellow, grey, grey, green]
    assert colours_across(["gy--g", "yyyyy"], 350) == [yellow] * 5
    assert colours_across([], 315) == [paper] * 5


@pytest.mark.parametrize("length", LENGTHS)
def test_the_most_clues_of_any_length_fit_beside_the_pictures_icon(length):
    def drawn(clues):
        return Image.open(BytesIO(pictures.draw(clues, length, is_solved=False)))

    counts = [place % (length + 1) for place in range(MOST_COUNTS)]
    for clues in (["g" * length] * MOST_LINES, counts):
        left, top, right, bottom = ImageChops.difference(drawn(clues), drawn([])).getbbox()
        assert 520 <= left < right <= 1020
        assert 25 <= top < bottom <= 605


def test_other_words_are_named_and_lead_to_a_game_with_the_same(ada, ben, eve):
    code = ada.create(language="de", length=6)["code"]
    ada.lock(code, "größe")
    winner = ben if ben.lock(code, "GRÖẞE")["your_turn"] else ada
    view = winner.guess(code, "GRÖSSE")
    assert view["share"]["text"].startswith("The Word Game: Online duel (German, six letters)\n")
    page = eve.get(link_of(view))
    assert unfurled(page)["title"] == "Won in 1 guess · Online duel (German, six letters)"
    pitch = "six-letter word before they find yours. This one is in German."
    assert pitch in unfurled(page)["description"]
    assert not re.search("größe|grösse", page.text.lower())
    for button in ("Challenge a friend", "play the computer"):
        mine = press(eve, page, button)
        assert (mine["language"], mine["length"]) == ("de", 6)
