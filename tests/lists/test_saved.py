import html
import re
from itertools import islice, product

import pytest

from accounts.models import Player
from chat.models import Decision, Report
from clubs.models import Round
from games.lifecycle import tidy
from lists import saved
from lists.models import WordList
from lists.pasted import LONGEST_TEXT, MOST_WORDS
from lists.words import LONGEST_HINT, Word
from tests.support.accounts import delete_profile, sign_in, sign_up
from tests.support.devices import code_of, linked_to, use
from tests.support.lists import FRUIT, hidden, save
from tests.support.pages import text_of
from tests.support.players import LocalPlayer
from tests.support.together import together

UNTIDY = "mango\ncaterpillar\nplum"


def in_the_box(page):
    return html.unescape(re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.DOTALL)[1])


def words_at(path):
    return [one.word for one in WordList.objects.get(code=path.rpartition("/")[2]).entries]


def edit(player, path, text, opened=None):
    version = hidden(opened or player.get(f"{path}/edit"), "version")
    return player.submit(f"{path}/edit", {"text": text, "version": version})


# Pasting


def test_a_pasted_list_is_saved_as_it_was_written(ada):
    assert ada.get("/lists").url == "/list/new"
    path = save(ada, "Élève - pupil\r\nchat", language="fr", title=" Week  1 ")

    assert WordList.objects.get().entries == [Word("eleve", "pupil", "élève"), Word("chat")]
    assert "Week 1 Set a quiz Race these words 2 words Français" in text_of(ada.get(path))
    assert "élève pupil chat" in text_of(ada.get(path))
    assert f'href="{path}"' in ada.get("/lists").text


def test_the_box_starts_in_the_players_language(ada):
    assert 'lang="en" selected' in ada.get("/list/new").text
    ada.submit("/words", {"language": "de"})
    assert 'lang="de" selected' in ada.get("/list/new").text


@pytest.mark.parametrize("path", ["/list/preview", "/list/new"])
def test_a_preview_names_what_is_left_out_and_stores_nothing(ada, path):
    shown = text_of(ada.submit(path, {"text": UNTIDY, "preview": ""}))

    assert re.search("2 words 1 left out caterpillar .*8 letters.* mango plum", shown)
    assert not WordList.objects.exists()
    assert not Player.objects.exists()


def test_nothing_is_left_out_without_having_been_shown(ada):
    unseen = ada.submit("/list/new", {"text": UNTIDY})
    assert "1 left out caterpillar" in text_of(unseen)
    more = ada.submit("/list/new", {"text": f"{UNTIDY}\nox", "shown": hidden(unseen, "shown")})
    assert "2 left out" in text_of(more)
    assert not WordList.objects.exists()

    previewed = ada.submit("/list/preview", {"text": UNTIDY})
    path = save(ada, UNTIDY.replace("\n", "\r\n"), shown=hidden(previewed, "shown"))
    assert words_at(path) == ["mango", "plum"]


@pytest.mark.parametrize(
    ("fields", "status", "why"),
    [
        ({"text": "\n\nox"}, 400, "no words"),
        ({"title": "t" * 61}, 400, "60 characters"),
        ({"language": "xx"}, 400, "`language`"),
        ({"text": "plum\n" * (LONGEST_TEXT // 5 + 1)}, 413, "too much"),
    ],
    ids=["empty", "title", "language", "long"],
)
def test_a_refusal_keeps_all_that_was_typed_and_makes_no_guest(ada, fields, status, why):
    form = {"text": FRUIT, "title": "Fruit"} | fields
    refused = ada.submit("/list/new", form)

    assert (refused.status_code, in_the_box(refused)) == (status, form["text"])
    assert why in text_of(refused)
    assert hidden(refused, "title") == form["title"]
    assert not Player.objects.exists()


def test_the_largest_list_is_saved_and_edited_whole(ada):
    words = ["".join(one) for one in islice(product("джзл", repeat=8), MOST_WORDS)]
    text = "\n".join(f"{word} - {'я' * LONGEST_HINT}" for word in words)
    path = save(ada, text, language="ru")

    assert words_at(path) == words
    assert in_the_box(ada.get(f"{path}/edit")) == text


def test_what_a_player_wrote_stays_text(ada, ben):
    text = "plum - </textarea><i>x\nx<i>y"
    previewed = ada.submit("/list/new", {"text": text, "title": '"><i>z'})
    path = save(ada, text, title='"><i>z', shown=hidden(previewed, "shown"))

    for page in [previewed, ben.get(path), *map(ada.get, ["/lists", path, f"{path}/edit"])]:
        assert "&lt;i&gt;" in page.text
        assert "<i>" not in page.text


def test_a_repeat_makes_no_second_list(ada):
    assert save(ada) == save(ada)
    assert WordList.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_list_and_one_edit():
    ada = LocalPlayer()
    ada.post("/api/players", {})
    tab = ada.second_tab()
    path, same = together(lambda: save(ada), lambda: save(tab))
    assert path == same

    opened = ada.get(f"{path}/edit")
    replies = together(
        lambda: edit(ada, path, "pear", opened), lambda: edit(tab, path, "lime", opened)
    )
    assert sorted(reply.status_code for reply in replies) == [302, 409]


# Editing and deleting


def test_an_edit_keeps_the_link_and_may_be_repeated(ada):
    path = save(ada)
    opened = ada.get(f"{path}/edit")
    assert in_the_box(opened) == FRUIT

    assert [edit(ada, path, "pear\nlime", opened).url for _ in range(2)] == [path, path]
    assert words_at(path) == ["pear", "lime"]


def test_an_edit_from_an_older_tab_asks_before_it_replaces(ada):
    path = save(ada)
    older = ada.get(f"{path}/edit")
    edit(ada, path, "pear")

    asked = edit(ada, path, "lime", older)
    assert (asked.status_code, in_the_box(asked), words_at(path)) == (409, "lime", ["pear"])
    assert "Keep both Replace it" in text_of(asked)
    edit(ada, path, "lime", asked)
    assert words_at(path) == ["lime"]


def test_an_edit_of_a_deleted_list_is_offered_as_a_new_one(ada):
    path = save(ada)
    opened = ada.get(f"{path}/edit")
    assert ada.submit(path, {"action": "delete"}).url == "/lists"
    assert ada.get(path).status_code == 404

    offer = edit(ada, path, "lime", opened)
    assert in_the_box(offer) == "lime"
    assert 'action="/list/new"' in offer.text


def test_a_quiz_keeps_its_words_whatever_becomes_of_the_list(ada, ben):
    path = save(ada)
    new_quiz = re.search(r'"(/quiz/new\?list=\w+)"', ben.get(path).text)[1]
    quiz = ben.submit(new_quiz, {"nickname": "Ben", "pick": ["mango", "plum"]}).url
    edit(ada, path, "plum - changed")
    delete_profile(ada)

    assert ben.get(quiz).status_code == 200
    assert set(Round.objects.values_list("word", "hint")) == {("mango", ""), ("plum", "purple")}


# Passing it on


def test_a_colleague_can_use_and_copy_a_list_but_not_change_it(ada, ben):
    path = save(ada, title="Fruit")
    page, code = ben.get(path), path.rpartition("/")[2]
    assert "apple keeps doctors away" in text_of(page)
    assert f'"/quiz/new?list={code}"' in page.text
    assert Player.objects.count() == 1

    own, again = (ben.submit(path, {"action": "copy"}).url for _ in range(2))
    assert own == again != path
    assert ben.get(f"{path}/edit").url == path
    assert edit(ben, path, "pear", ada.get(f"{path}/edit")).status_code == 403
    assert ben.submit(path, {"action": "delete"}).status_code == 403
    edit(ben, own, "lime")
    assert (words_at(path), words_at(own)) == (["apple", "mango", "plum"], ["lime"])


def test_a_links_preview_holds_nothing_of_the_list(ada, ben):
    head = ben.get(save(ada, title="Quinces")).text.partition("</head>")[0]

    assert not re.search("Quinces|mango|doctors", head)
    assert '<meta name="robots" content="noindex">' in head


@pytest.mark.parametrize("pasted", ["{}", "Try http://testserver/list/{}?club=A2345678.", " {}. "])
def test_the_box_for_codes_opens_a_list(ada, ben, pasted):
    path = save(ada)
    typed = pasted.format(path.rpartition("/")[2].lower())
    assert ben.submit("/join", {"code": typed}).url == path


def test_guessing_codes_shuts_out_all_but_the_owner(ada, ben, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"address_wrong_codes": "2/hour"}
    path = save(ada)

    assert [ben.get(wrong).status_code for wrong in (path[:-1], "/list/%00")] == [404, 404]
    assert [one.get(path).status_code for one in (ben, ada)] == [429, 200]


def test_a_club_is_passed_on_but_is_not_in_the_shared_link(ada):
    club = "club=A2345679"
    assert ada.get(f"/lists?{club}").url == f"/list/new?{club}"
    assert f'action="/list/new?{club}"' in ada.get(f"/list/new?{club}").text
    there = ada.submit(f"/list/new?{club}", {"text": FRUIT}).url
    assert f'href="{there}"' in ada.get(f"/lists?{club}").text

    page, code = ada.get(there).text, WordList.objects.get().code
    assert f'"/quiz/new?list={code}&amp;{club}"' in page
    assert f'"/race/new?list={code}&amp;{club}"' in page
    assert f'value="http://testserver/list/{code}"' in page


# Limits and moderation


def test_a_player_keeps_only_so_many(ada, monkeypatch):
    monkeypatch.setattr(saved, "MOST_LISTS", 1)
    path = save(ada)
    refused = ada.submit("/list/new", {"text": "pear"})
    assert (refused.status_code, in_the_box(refused)) == (409, "pear")

    ada.submit(path, {"action": "delete"})
    save(ada, "pear")


def test_new_lists_are_limited_by_player_and_by_address(ada, ben, eve, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"lists": "1/hour", "address_lists": "2/hour"}
    save(ada)
    assert ada.submit("/list/new", {"text": "pear"}).status_code == 429
    save(ben)
    assert eve.submit("/list/new", {"text": "pear"}).status_code == 429
    assert Player.objects.count() == 2
    save(LocalPlayer("203.0.113.9"))


@pytest.mark.parametrize("action", [Decision.Action.MUTE, Decision.Action.SUSPEND])
def test_a_sanction_stops_writing_but_not_reading_or_deleting(ada, ben, moderator, action):
    rude, other = save(ada), save(ada, "pear")
    ben.submit(rude, {"action": "report"})
    moderator.decide(action)

    assert ada.submit("/list/new", {"text": "lime"}).status_code == 403
    assert edit(ada, other, "lime").status_code == 403
    assert ada.submit(other, {"action": "delete"}).status_code == 302


@pytest.mark.parametrize(("action", "status"), [("hide", 404), ("dismiss", 200)])
def test_an_upheld_report_takes_the_list_away(ada, ben, moderator, action, status):
    path = save(ada, title="Fruit")
    assert ada.submit(path, {"action": "report"}).status_code == 400
    for _ in range(2):
        assert ben.submit(path, {"action": "report", "reason": "Unkind"}).url == path
    edit(ada, path, "pear")

    evidence = text_of(moderator.get(moderator.page(Report.objects.get())))
    assert "Fruit" in evidence
    assert "keeps doctors away" in evidence
    moderator.decide(action)
    assert ada.get(path).status_code == status


def test_a_refused_report_keeps_its_reason_and_makes_no_guest(ada, ben):
    refused = ben.submit(save(ada), {"action": "report", "reason": "no " * 900})

    assert refused.status_code >= 400
    assert "no " * 900 in refused.text
    assert Player.objects.count() == 1


# A player's life


def test_lists_follow_a_guest_into_an_account(ada, ben):
    sign_up(ada, "ada")
    paths = [save(ada), save(ben)]
    sign_in(ben, "ada")

    assert [ada.get(f"{path}/edit").status_code for path in paths] == [200, 200]


def test_lists_follow_a_device_link_and_are_not_lost_by_one(ada, ben):
    path = save(ada)
    assert linked_to(ada).get(f"{path}/edit").status_code == 200

    own, name = save(ben, "pear"), ben.me()["name"]
    assert use(ben, code_of(ada)).json()["set_aside"] == [name]
    ben.submit("/devices", {"action": "merge"})
    assert ben.get(f"{own}/edit").status_code == 200


def test_lists_are_in_the_download_and_go_with_the_profile(ada, ben):
    path = save(ada, "Käse - cheese", language="de", title="Food")
    own = ben.submit(path, {"action": "copy"}).url

    [row] = ada.get("/profile/export").json()["lists"]
    assert (f"/list/{row['code']}", row["title"], row["language"]) == (path, "Food", "de")
    assert row["words"] == [{"word": "käse", "hint": "cheese", "spelling": ""}]
    delete_profile(ada)
    assert [ben.get(one).status_code for one in (path, own)] == [404, 200]


def test_last_years_list_is_still_there_and_an_unused_one_goes(ada, ben, clock):
    used, unused = save(ada), save(ada, "pear")
    clock.set("2027-11-01T12:00:00+00:00")
    ada.get("/")
    ben.get(used)

    clock.set("2028-04-01T12:00:00+00:00")
    assert tidy()["lists deleted"] == 0
    clock.set("2028-04-05T12:00:00+00:00")
    assert tidy()["lists deleted"] == 1
    assert [ada.get(path).status_code for path in (used, unused)] == [200, 404]
