"""A list as people write it gives the same words as a clean one."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.refusals import Refusal
from lists.pasted import LONGEST_TEXT, MOST_WORDS, as_text, read_list
from lists.words import Word, read_word
from solver.word_sets import languages

PETS = ["cat", "dog", "fish"]
HINTED = {"cat": "a pet", "dog": "it barks, loudly", "fish": "swims"}


def read(text, language="en"):
    """Each word's hint, in order, and the reason for each thing left out."""
    reading = read_list(text, languages()[language])
    return {one.word: one.hint for one in reading.words}, {s.text: s.why for s in reading.skipped}


def each_line(form):
    rows = enumerate(HINTED.items(), start=1)
    return "\n".join(form.format(n=n, word=word, hint=hint) for n, (word, hint) in rows)


MARKERS = """{n}. |{n}.|{n}) |({n}) |{n} |{n}\t|{n}.\t|{n} - |{n}: |{n}.- |{n}º |#{n} |1.{n} |
a) |B. |iv. |- |-|– |* |*|+ |> |•|•\t|◦ |·   |o\t|\uf0b7\t|\uf0a7 |☐ |✅ |➡️ |{n}️⃣ |① |
- [ ] |[x] |FALSE\t|    |\t|\t\t|\u200e{n}.\u2060 |[12/03/2027, 10:15] Mr Li: |
[10:15, 3/12/2027] Ana: |12/03/27, 10:15 - Ana: """.replace("\n", "").split("|")


@pytest.mark.parametrize("marker", MARKERS)
def test_numbers_and_bullets_are_not_part_of_the_list(marker):
    assert read(each_line(marker + "{word}")) == (dict.fromkeys(PETS, ""), {})
    assert read(each_line(marker + "{word} - {hint}")) == (HINTED, {})
    assert read(each_line(marker + "{word}\t{hint}")) == (HINTED, {})


def test_a_subheading_is_no_word_though_the_numbers_run_on():
    words, skipped = read("1. cat\nBonus\n2. dog\n3. fish")
    assert (list(words), skipped) == (PETS, {"Bonus": "It looks like a title."})


@pytest.mark.parametrize(
    "text",
    [
        *(between.join(PETS) for between in [", ", ",", ";", " ; ", "\t", " ", "   ", " / ", "|"]),
        *(between.join(PETS) for between in [" | ", " • ", " - ", "\r", "\n\n", ",\n", "\u2028"]),
        "cat, dog and fish.",
        "```text\ncat\ndog\nfish\n```",
        "Cat, dog, and fish!",
        "cat, dog & fish",
        "cat, dog,\nfish",
        "cat, dog\nfish",
        "1. cat 2. dog 3. fish",
        "1) cat, 2) dog, 3) fish",
        "1 cat 2 dog 3 fish",
        "1.\tcat\t2.\tdog\n3.\tfish",
        "1\tcat\t2\tdog\n3\tfish",
        "• cat • dog • fish",
        "• cat\t• dog\n• fish",
        "cat\n2. dog\n3. fish",
        "1. cat\n2. dog\nfish\n4.\n5. ______",
        "\ufeff“Cat”\r\n\u00a0‘dog’\u00a0\r\nﬁ\u00adsh\u200b\r\nCAT\r\n",
        "**cat**\n_dog_\n`fish`",
        "*cat*\n*dog*\n*fish*",
        '"cat","dog","fish"',
        '"cat\ndog\nfish"',
        "cat\t\t\ndog\t\t\nfish\t\t\n\t\t",
        "cat,,\ndog,,\nfish,,\n,,",
        "cat\tcat\tcat\ndog\tdog\tdog\nfish\tfish\tfish",
        "cat ______\ndog ______\nfish ______",
        "Cat\ndog\nfish",
        "cat\n\ndog\nfish",
    ],
)
def test_plain_words(text):
    words, skipped = read(text)
    assert (list(words.items()), skipped) == ([(word, "") for word in PETS], {})


@pytest.mark.parametrize(
    "text",
    [
        *(each_line(f"{{word}}{mark}{{hint}}") for mark in [": ", ":", " : ", " = ", "=", "- "]),
        *(each_line(f"{{word}}{mark}{{hint}}") for mark in ["–", " — ", " -- ", " -> ", " → "]),
        *(each_line(f"{{word}}{mark}{{hint}}") for mark in ["\t\t", ", ", ";", " | ", " ..... "]),
        each_line("{word}      {hint}"),
        each_line("{word} ({hint})"),
        each_line("{word}\t=\t{hint}"),
        each_line("{n}. {word}\n   {hint}"),
        each_line("{word} [{hint}]."),
        each_line("**{word}**: {hint}"),
        each_line("- **{word}:** {hint}"),
        each_line("*{word}* - *{hint}*"),
        each_line("| {n} | **{word}** | {hint} |"),
        each_line('{word},"{hint}"'),
        each_line('"{n}";"{word}";"{hint}";""'),
        each_line("\t{word}\t\t{hint}\t"),
        'cat\t"a\npet"\r\ndog\t"it barks,\r\n\r\nloudly"\r\nfish\tswims',
        "cat - a pet; dog - it barks, loudly; fish - swims",
        "cat (a pet), dog (it barks, loudly) and fish (swims)",
        "1. cat - a pet 2. dog - it barks, loudly 3. fish - swims",
        "cat - a pet\tdog - it barks, loudly\nfish - swims",
        "cat\ndog: it barks, loudly\nfish\tswims\ncat - a pet",
    ],
)
def test_words_with_hints(text):
    assert read(text) == (HINTED, {})


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("Week 3 spellings", "\n\n1. Cat\n\n2) dog\n• Fish"),
        ("Week 3 spellings", "\ncat dog fish"),
        ("Week 3: long vowels", "\ncat\ndog\nfish"),
        ("My spelling list", "\ncat, dog, fish"),
        ("Animals", "\n1. cat\n2. dog\n3. fish"),
        ("animals", "\n- cat\n- dog\n- fish"),
        ("Animals", "\n\ncat\ndog\nfish"),
        ("Animals", "\ncat, dog, fish"),
        ("ANIMALS", "\ncat\ndog\nfish"),
        ("*Animals*", "\ncat\ndog\nfish"),
        ("## Animals", "\ncat\ndog\nfish"),
        ("🐾 Animals 🐾", "\n1. cat\n2. dog\n3. fish"),
        ("Animals:", "\ncat\ndog\nfish"),
        ("Animals:", " cat, dog, fish"),
        ("Animals:", " 1. cat 2. dog 3. fish"),
        ("Spellings:", " cat dog fish"),
        ("This week’s words are:", " cat, dog and fish."),
        ("Topic: Animals", "\ncat\ndog\nfish"),
        ("Name: ______", "\ncat\ndog\nfish"),
    ],
)
def test_a_title_is_named_and_left_out(title, rest):
    assert read(title + rest) == (dict.fromkeys(PETS, ""), {title: "It looks like a title."})


def test_a_list_may_have_sections():
    for text in (
        "Pets\n1. cat\n2. dog\nWild\n1. fox\n2. owl",
        "Pets: cat, dog\nWild: fox, owl, cat",
    ):
        words, skipped = read(text)
        assert list(words) == ["cat", "dog", "fox", "owl"]
        assert [title.rstrip(":") for title in skipped] == ["Pets", "Wild"]


@pytest.mark.parametrize(
    "text",
    [
        "Word\tHint\nKäse\tcheese\nHund\tdog",
        "word,hint\nKäse,cheese\nHund,dog",
        "Wort; Bedeutung\nKäse; cheese\nHund; dog",
        "Word - Hint\nKäse - cheese\nHund - dog",
        "Palabra\tPista\nKäse\tcheese\nHund\tdog",
        "Mot\tDéfinition\nKäse\tcheese\nHund\tdog",
        "Palavra\tDica\nKäse\tcheese\nHund\tdog",
        "№\tСлово\tПодсказка\n1\tKäse\tcheese\n2\tHund\tdog",
        "#\tSpelling word\tWhat it means\n1\tKäse\tcheese\n2\tHund\tdog",
        "Word\tLook\tCover\tWrite\nKäse\tcheese\nHund\tdog",
        '"Spelling\nword"\tHint\nKäse\tcheese\nHund\tdog',
        "Thing\tClue\nKäse\tcheese\nHund\tdog",
        "Hint\tWord\ncheese\tKäse\ndog\tHund",
        "English\tDeutsch\ncheese\tKäse\ndog\tHund",
        "| Word | Hint |\n|:--|--:|\n| Käse | cheese |\n| Hund | dog |",
        "Word\tHint\nKäse\tcheese\nWord\tHint\nHund\tdog",
    ],
)
def test_a_heading_is_no_word_and_says_which_column_is_which(text):
    words, skipped = read(text, "de")
    assert words == {"käse": "cheese", "hund": "dog"}
    assert list(skipped.values()) == ["It looks like a heading."]


@pytest.mark.parametrize(
    ("text", "words", "skipped"),
    [
        ("cat\tdog\tfox\nowl\tbee\tant", "cat dog fox owl bee ant", []),
        ("cat, dog\nfox, owl", "cat dog fox owl", []),
        ("cat dog fox\nowl bee ant\nhen", "cat dog fox owl bee ant hen", []),
        ("cat dog week fox", "cat dog week fox", []),
        (
            "Monday Tuesday Week Friday\nJune July March",
            "monday tuesday week friday june july march",
            [],
        ),
        ("cat, ice cream, dog", "cat dog", ["ice cream"]),
        ("cat\nfish and chips\ndog", "cat dog", ["fish and chips"]),
        ("ice cream", "", ["ice cream"]),
        ("ice cream\ncat", "cat", ["ice cream"]),
        ("ice cream: cold, sweet\ncat", "cat", ["ice cream"]),
        ("cat a small pet\ndog it barks", "", ["cat a small pet", "dog it barks"]),
        ("work\nword\nworm", "work word worm", []),
        ("Words\nwork\nworm", "work worm", ["Words"]),
        ("English\nFrench\nGerman", "english french german", []),
        ("word", "word", []),
        ("word\nwork\nworm", "word work worm", []),
        ("Word\nCat\nDog", "cat dog", ["Word"]),
        ("Word\tPicture\nCat\t\nDog\t", "cat dog", ["Word Picture"]),
        ("Answer\nAppear\nArrive", "answer appear arrive", []),
        ("sentence\n\nspecial\n\nstrange", "sentence special strange", []),
        ("Example\nexcite\nexpect", "example excite expect", []),
        ("work\n\nword\n\nworm", "work word worm", []),
        ("words\n\nwork\nworm", "work worm", ["words"]),
        ("cat, dog\nword, hint\nfox, owl", "cat dog word hint fox owl", []),
        ("Please, Sorry\nThanks, Hello", "please sorry thanks hello", []),
        ("TRUE\tFALSE\tMAYBE", "true false maybe", []),
        ("cat dog fox owl\nbee", "cat dog fox owl bee", []),
        ("Hi all, the words are cat, dog and fox", "cat dog fox", ["Hi all, the words are:"]),
        ("cat, dog and fox. Good luck!", "cat dog fox", ["Good luck!"]),
        ("Words: cat, dog, fox. Thanks!", "cat dog fox", ["Words:", "Thanks!"]),
        ("Word\tHint", "", ["Word Hint"]),
        ("Week 1\tWeek 2\ncat\tdog\nfox\towl", "cat dog fox owl", ["Week 1 Week 2"]),
        ("Spellings\nWord\tHint\ncat", "cat", ["Spellings", "Word Hint"]),
        ("cat\ndog\n\nThanks, Mr Li", "cat dog", ["Thanks, Mr Li"]),
        ("cat\ndog\n- fox", "cat dog fox", []),
        ("cat\n123\ndog", "cat dog", ["123"]),
        ("Zoo\tSpring\nWord\tHint\ncat", "cat", ["Zoo Spring", "Word Hint"]),
        ("Zoo\nWord\tHint\ncat\t\n\tbarks", "cat", ["Zoo", "Word Hint", "barks"]),
    ],
)
def test_what_could_be_read_in_two_ways(text, words, skipped):
    found, left_out = read(text)
    assert (found, list(left_out)) == (dict.fromkeys(words.split(), ""), skipped)


@pytest.mark.parametrize(
    ("text", "hints"),
    [
        ("apple - a fruit\nriver: it flows, slowly", ["a fruit", "it flows, slowly"]),
        ("river: it flows, slowly", ["it flows, slowly"]),
        ("big: large, huge, vast\nsmall: tiny, wee", ["large, huge, vast", "tiny, wee"]),
        ("cat\tgato", ["gato"]),
        ("answer - reply\nbig - large", ["reply", "large"]),
        ("Example\tA sample\nCat\tA pet", ["A sample", "A pet"]),
        ("Word - A word to read\nCat - A pet", ["A ____ to read", "A pet"]),
        ("TRUE\tright\nFALSE\twrong\nodd\tstrange", ["right", "wrong", "strange"]),
        ("cat - a pet\n• dog - barks\n• fox", ["a pet", "barks", ""]),
        ("week - days: 1. Monday", ["days: 1. Monday"]),
        ("cat 🐱\ndog 🐶", ["🐱", "🐶"]),
        ("cat,gato\ndog,perro", ["gato", "perro"]),
        ("word - what you read\ncat - a pet", ["what you read", "a pet"]),
        ("1. spider - it has 8 legs\n2. week - 7 days", ["it has 8 legs", "7 days"]),
        ("sum\t=1+1\nten\t10\ncold\t-5\nmail\t@home", ["=1+1", "10", "-5", "@home"]),
        ("sum - =1+1\ncold - -5\nmore: +1", ["=1+1", "-5", "+1"]),
        ('cat\t"Meow" it says\ndog\t"Say ""woof"""', ['"Meow" it says', 'Say "woof"']),
        ("run (verb) - to go fast", ["(verb) to go fast"]),
        ("cat:\ndog: barks\nfox: red", ["", "barks", "red"]),
    ],
)
def test_a_hint_is_kept_whole(text, hints):
    words, skipped = read(text)
    assert (list(words.values()), skipped) == (hints, {})


def test_an_extra_column_is_named_and_not_played():
    words, skipped = read("Hund\tdog\tnoun\nKatze\tcat\tnoun", "de")
    assert words == {"hund": "dog", "katze": "cat"}
    assert skipped == {"noun": "It is in an extra column."}


@pytest.mark.parametrize(
    ("language", "text", "words", "skipped"),
    [
        ("de", "der Hund, die Katze und das Haus", "hund katze haus", ["der", "die", "das"]),
        ("de", "Tiere\nder\tHund\tdog\ndie\tMaus\tmouse", "hund maus", ["Tiere", "der", "die"]),
        ("de", "Hund, der\nKatze, die", "hund katze", []),
        ("de", "der, die, das", "der die das", []),
        (
            "de",
            "der, die, das\nund, eine, ist\nden, dem, des",
            "der die das und eine ist den dem des",
            [],
        ),
        ("de", "Größe\nGRÖẞE\nGRÖSSE", "grösse", ["GRÖSSE"]),
        ("es", "papá\npapa", "papa", ["papa"]),
        ("ru", "слово\nурок\nтест", "слово урок тест", []),
        ("fr", "Mots de la semaine :\nle chat\nl’école\nun cœur", "chat ecole coeur", None),
        ("fr", "lait, lapin et lune", "lait lapin lune", []),
        ("es", "Animales: ñandú, ratón y león.", "ñandu raton leon", ["Animales:"]),
        ("pt", "1º maçã\n2º pão\n3º a casa", "maca pao casa", ["a"]),
        ("ru", "Словарные слова\nа) ёлка\nб) молоко́, чай и кот", "елка молоко чай кот", None),
    ],
)
def test_each_language(language, text, words, skipped):
    found, left_out = read(text, language)
    assert list(found) == words.split()
    assert skipped is None or list(left_out) == skipped


def test_each_thing_left_out_has_its_reason():
    words, skipped = read("cat\nice cream\ndon't\na\ncaterpillar\nкот\nx-ray\nR2D2\ndog")
    assert list(words) == ["cat", "dog"]
    assert skipped == {
        "ice cream": "It is more than one word.",
        "don't": "It has an apostrophe, and tiles hold only letters.",
        "a": "It is too short. Words have 3 to 8 letters.",
        "caterpillar": "It is too long. Words have 3 to 8 letters.",
        "кот": "There is no letter “к” in English.",
        "x-ray": "It has a hyphen, and tiles hold only letters.",
        "R2D2": "It has a digit or a symbol, and tiles hold only letters.",
    }


def test_a_repeat_is_named_if_something_is_lost():
    words, skipped = read("côte - rib\ncôté\ncôte - coast", "fr")
    assert words == {"cote": "rib"}
    assert list(skipped) == ["côté", "côte"]


def test_words_past_the_most_are_named():
    many = [f"za{a}{b}" for a in "abcdefghijklmno" for b in "abcdefghijklmno"][: MOST_WORDS + 2]
    for between in ("\n", ", ", " "):
        words, skipped = read(between.join([*many, many[0]]))
        assert (list(words), list(skipped)) == (many[:MOST_WORDS], many[MOST_WORDS:])


@pytest.mark.parametrize("text", ["a" * (LONGEST_TEXT + 1), "cat\n" * 1001, "cat " * 1001])
def test_too_much_is_refused(text):
    with pytest.raises(Refusal, match="too_large"):
        read(text)


SCRAPS = [*"\t\n\"'*_|,;:-=()[]/•#.1 ", " - ", "2. ", ", ", "\0", "\ud800", "\u202e", "\u200d", "é"]
SCRAPS += ["cat", "Dog", "word", "hint", "week", "name", "the ", " and ", "English", "кот", "🐱"]
scraps = st.lists(st.sampled_from(SCRAPS) | st.characters(), max_size=14).map("".join)


@st.composite
def lists(draw):
    language = draw(st.sampled_from(list(languages().values())))
    any_word = st.text(language.letters, min_size=3, max_size=8)
    odd_word = st.sampled_from("word hint week name English Größe cœur слово ёлка and iii".split())
    words = {}
    for typed, hint in draw(st.lists(st.tuples(any_word | odd_word, scraps), max_size=5)):
        try:
            word = read_word(typed, hint, language)
        except Refusal:
            continue
        words[word.word] = word
    return language, list(words.values())


@given(lists())
@settings(max_examples=150)
def test_a_list_is_read_back_exactly(drawn):
    language, words = drawn
    reading = read_list(as_text(words), language)
    assert (reading.words, reading.skipped) == (words, [])


def test_a_list_is_written_plainly():
    assert as_text([Word("cafe", "it has tea, too", "café"), Word("dog")]) == (
        "café - it has tea, too\ndog"
    )


@given(st.lists(scraps, max_size=5).map("\n".join))
@settings(max_examples=150)
def test_any_text_gives_clean_words(text):
    english = languages()["en"]
    reading = read_list(text, english)
    assert [
        read_word(w.spelling or w.word, w.hint, english) for w in reading.words
    ] == reading.words
    shown = "".join([*(w.hint for w in reading.words), *(s.text for s in reading.skipped)])
    assert set(shown).isdisjoint("\0\ud800\u202e")
