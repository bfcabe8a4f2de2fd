"""A game's page in every language, and with words of other lengths."""

import re

import pytest
from playwright.sync_api import expect

from solver.lexicon import current_lexicon
from solver.word_sets import LENGTHS, languages, word_set
from tests.support.browser.boards import open_practice
from tests.support.browser.person import COMPUTER
from tests.support.browser.word_sets import open_duel
from tests.support.server import ROOT

CLIPBOARD = ["clipboard-read", "clipboard-write"]
# Latin, Greek and Cyrillic, with their marks, ligatures and wide forms.
BLOCKS = [(0x20, 0x24F), (0x300, 0x45F), (0x1E00, 0x1EFF), (0xFB00, 0xFB06), (0xFF21, 0xFF5A)]


def press(person, keys, **held):
    """Each is a key's character, a space and its place."""
    for key, code in (one.split(" ") for one in keys):
        person("body").dispatch_event("keydown", {"key": key, "code": code, **held})


def paste(person, text):
    person.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    person.page.keyboard.press("Control+v")


def test_a_whole_game_in_each_language(visit):
    person = visit(size=(320, 568))
    games = [
        ("en", "lamp", "palm", "lamp"),
        ("es", "sueño", "suena", "sueño"),
        ("fr", "elire", "boite", "élire"),
        ("de", "grösse", "brücke", "Größe"),
        ("pt", "pao", "mae", "pão"),
        ("ru", "актер", "чайка", "актёр"),
    ]
    for language, secret, miss, spelling in games:
        open_duel(person, language, len(secret), secret)
        person.type_on_screen(miss + "\n")
        expect(person(f"#my-guesses:lang({language}) .tile")).to_have_text([*miss])
        person.friend.guess(person.code, miss)
        person.is_told("Your turn")
        person.type_on_screen(secret + "\n")
        person.has_won()
        expect(person("#their-secret .tile")).to_have_text([*spelling.casefold()])
        shown = person(f"#their-secret-meaning .spelling:lang({language})")
        expect(shown).to_have_text([spelling] if "ß" in spelling else [])


@pytest.mark.parametrize("language", languages().values(), ids=languages())
def test_the_keys_on_screen_spell_every_dealt_word(language):
    keys = "".join(language.keys)
    assert sorted(keys) == sorted(language.letters)
    for length in LENGTHS:
        assert set("".join(current_lexicon(word_set(language.code, length)).everyday)) <= set(keys)


def test_the_browser_folds_letters_as_the_server_does(visit):
    person = visit()
    person.page.goto("/credits")
    source = ROOT / "static/js/room/letters.js"
    person.page.route("/letters.js", lambda route: route.fulfill(path=source))
    texts = [chr(point) for first, last in BLOCKS for point in range(first, last + 1)]
    texts += [letter + mark for letter in "nNaOuеЕиИ" for mark in "\u0301\u0303\u0306\u0308"]
    texts += ["GRÖẞE", "Œuf", " sue\u200bn\u0303o\n", "n\u02dc", "за\u0301мок"]
    for language in languages().values():
        folded = person.page.evaluate(
            """async ([texts, alphabet]) => {
                const { lettersIn } = await import("/letters.js");
                return texts.map(text => lettersIn(text, alphabet));
            }""",
            [texts, language.letters],
        )
        wanted = ["".join(c for c in language.fold(t) if c in language.letters) for t in texts]
        assert [row for row in zip(texts, folded, wanted, strict=True) if row[1] != row[2]] == []


def test_only_the_games_letters_are_read_in_its_language(visit):
    person = visit()
    for name in ("room/word-set.js", "lib/dom.js", "lib/translation.js"):
        path = ROOT / "static/js" / name
        person.page.route(f"/{name}", lambda route, _, path=path: route.fulfill(path=path))
    cases = [
        ("en", "es", "A guess. SUEÑO has an A. K is out.", ["SUEÑO", "A", "K"]),
        ("es", "en", "¿Y ahora? O bien la Y, o la E.", ["Y", "E"]),
        ("fr", "en", "À vous ! L’indice écarte le L.", ["L"]),
        ("de", "en", "E-Mail folgt. E steckt in CRANE.", ["E", "CRANE"]),
        ("pt", "en", "O jogo tem um O. E agora?", ["O"]),
        ("ru", "en", "В слове CRANE есть A, а не Я.", ["CRANE", "A"]),
    ]
    for page_language, language, text, wanted in cases:
        person.page.goto("/credits")
        alphabet = languages()[language].letters
        marked = person.page.evaluate(
            """async ([pageLanguage, start, text]) => {
                document.documentElement.lang = pageLanguage;
                document.body.innerHTML = `<p id="start">${JSON.stringify(start)}</p>`;
                const { withLanguage } = await import("/room/word-set.js");
                return withLanguage(text).filter(part => part.lang).map(part => part.textContent);
            }""",
            [page_language, {"language": language, "alphabet": alphabet, "length": 5}, text],
        )
        assert marked == wanted


def test_a_dead_key_types_nothing_until_it_has_its_letter(visit):
    person = open_duel(visit(), "fr", 5, "elire")
    person.type("bo")
    press(person, ["Dead BracketLeft"])
    person.has_draft("bo")
    press(person, ["î KeyI", "t KeyT", "e KeyE"])
    person.has_draft("boite")
    person.click("Clear")

    # A Mac composes the letter in the field, which the dead key has to focus.
    person("#word").blur()
    person.type_on_screen("bo")
    press(person, ["Dead KeyI"], altKey=True)
    device = person.context.new_cdp_session(person.page)
    accent = {"text": "\u02c6", "selectionStart": 1, "selectionEnd": 1}
    device.send("Input.imeSetComposition", accent)
    person.has_draft("bo")
    expect(person("#toast")).to_be_empty()
    device.send("Input.insertText", {"text": "î"})
    person.guess("te")
    expect(person("#my-guesses .tile")).to_have_text([*"boite"])


def test_a_key_that_the_game_lacks_types_the_letter_in_its_place(visit):
    person = visit()
    layouts = {
        "ru": [
            (["f KeyF", "R KeyR", "[ BracketLeft", "' Quote", ". Period"], "акхэю"),
            (["ё Backquote", "Й KeyQ", ". Slash", "? Comma", "1 Digit1"], "ей"),
        ],
        "es": [
            (["; Semicolon", "ñ Semicolon", "ö Semicolon", "' Quote", "т KeyN"], "ñññn"),
            (["Dead Quote", "Shift ShiftLeft", "Ó Semicolon"], "o"),
        ],
        "de": [(["[ BracketLeft", "; Semicolon", "' Quote", "z KeyZ", "я KeyZ"], "üöäzy")],
        "fr": [(["œ KeyO", "ç Digit9", "; Semicolon", "й KeyQ"], "oeca")],
    }
    for language, cases in layouts.items():
        open_practice(person, mode="solo", rules="counts", language=language)
        for keys, letters in cases:
            press(person, keys)
            person.has_draft(letters)
            person.click("Clear")


def test_every_way_to_write_a_sharp_s_is_one_word(visit):
    person = open_duel(visit(permissions=CLIPBOARD), "de", 6, "brücke")
    for text in ("größe", "GRÖẞE", "GRÖSSE"):
        paste(person, text)
        person.has_draft("grösse")
        person.click("Clear")
    person.type("gr")
    press(person, ["ö KeyP"], ctrlKey=True, altKey=True, modifierAltGraph=True)
    press(person, ["@ BracketLeft"], ctrlKey=True, altKey=True, modifierAltGraph=True)
    press(person, ["ß KeyS", "в KeyD"], altKey=True)
    press(person, ["ü BracketLeft"], ctrlKey=True)
    person.guess("e")
    expect(person("#my-guesses .tile")).to_have_text([*"grösse"])


def test_a_tilde_is_part_of_its_letter_however_it_comes(visit):
    person = open_duel(visit(permissions=CLIPBOARD), "es", 5, "sueño", ["suena"])
    expect(person("#my-guesses .clue")).to_have_text("3")
    paste(person, "suen\u0303o")
    person.has_draft("sueño")

    # A phone's keyboard changes a letter that is already there, beside letters from the slots.
    person.click("Clear")
    person.highlight("se")
    person.click("Letter orders")
    person.click("Use as guess")
    for text, letters in [("sen", "sen"), ("señ", "señ"), ("señá", "seña")]:
        person("#word").fill(text)
        person.has_draft(letters)

    open_duel(person, "es", 5, "sueño", ["suena"], rules="colours")
    assert person.marks("#my-guesses .tile") == ["placed"] * 3 + ["missing"] * 2
    assert person.marks(".key[data-key=n], .key[data-key=ñ]") == ["", "missing"]


def test_hard_mode_takes_a_plain_letter_for_one_with_an_accent(visit, server):
    person = visit()
    open_practice(person, mode="solo", language="pt", hard=True)
    server.shell(f"Seat.objects.filter(game__code='{person.code}', index=1).update(secret='irmao')")
    person("#word").fill("fogão")
    person.guess("")
    person.guess("limao")


def test_russian_notes_and_a_draft_from_a_phone_follow_their_player(visit):
    person = open_duel(visit(touch=True), "ru", 6, "яблоко", ["собака"])
    person("#word").fill("sob")
    person.sees("This game is in Russian.")
    with person.page.expect_response(lambda r: r.request.method == "POST" and "/notes" in r.url):
        person("#word").fill("Ёжик")
        person.highlight("й")
    person.page.evaluate("localStorage.clear()")
    person.reload()
    expect(person.key("й")).to_have_attribute("data-mark", "noted")
    person.has_draft("ежик")


def test_four_letters_take_no_fifth(visit):
    person = open_duel(visit(permissions=CLIPBOARD), "en", 4, "fish", ["lamp"])
    person.type("crane")
    person.has_draft("cran")
    paste(person, "crane")
    person.sees("A word needs four letters, and that has 5.")
    person.click("Clear")
    person.enter("cra")
    expect(person("#toast")).to_have_text(re.compile("four letters(?!, and that has 5)"))


def test_a_draft_goes_when_the_words_change_and_a_picked_word_suits_them(visit):
    person = visit()
    person.start(COMPUTER)
    person.type("plu")
    person.reload("choose")
    person.has_draft("plu")
    person.choose_options(language="fr", length="7")
    person.has_draft("")
    person.click("Pick one for me")
    expect(person("#word")).not_to_have_value("")
    assert person("#word").input_value() in current_lexicon(word_set("fr", 7)).everyday


def test_a_face_down_word_keeps_its_spelling_to_itself(visit):
    person = visit()
    person.page.goto("/credits")
    person.page.evaluate("""localStorage['wordgame:settings'] = '{"faceDown": true}'""")
    open_duel(person, "fr", 4, "oeuf").guess("chat")
    person.friend.guess(person.code, "oeuf")
    expect(person("#their-secret .back")).to_have_count(4)
    expect(person("#their-secret-meaning")).to_have_text("Turn it over")
    person.click("Turn it over")
    expect(person("#their-secret .tile")).to_have_text([*"oeuf"])
    expect(person("#their-secret-meaning .spelling")).to_have_text("œuf")


def test_only_a_page_with_cyrillic_fetches_its_typeface(visit):
    person, fetched = visit(), []
    person.page.on("request", lambda request: fetched.append(request.url))
    for language, is_fetched in [("en", False), ("de", False), ("ru", True)]:
        open_practice(person, mode="solo", language=language)
        person.page.evaluate("document.fonts.ready")
        assert any("cyrillic" in url for url in fetched) == is_fetched
