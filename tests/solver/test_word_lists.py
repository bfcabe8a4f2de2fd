"""The built words of every word set, and the script that builds them."""

import gzip
import subprocess
import sys
import tomllib

import pytest

from scripts import build_words
from scripts.word_sources import SCOWL_DIR, BuildError, Hunspell
from solver.lexicon import Tier, current_lexicon, obscure_words, spelling_of
from solver.word_sets import DATA_DIR, LENGTHS, Language, every_word_set, languages, word_set
from tests.support.server import ROOT

every_language = pytest.mark.parametrize("language", languages().values(), ids=languages())


def tier(code, spelling):
    """None for a word that is refused."""
    word = languages()[code].fold(spelling)
    words = word_set(code, len(word))
    if word in current_lexicon(words):
        return current_lexicon(words).tier_of(word)
    return Tier.OBSCURE if word in obscure_words(words) else None


def curated(language, *names):
    lists = tomllib.loads((language.folder / "curation.toml").read_text("utf-8"))
    words = {word for name in names for word in lists.get(name, "").split()}
    return {word for word in words if len(language.fold(word)) in LENGTHS}


def dealt(language):
    return (language.folder / "dealt.txt").read_text("utf-8").split()


@pytest.mark.parametrize("words", every_word_set(), ids=str)
def test_sizes_and_shape(words):
    lexicon, obscure = current_lexicon(words), list(obscure_words(words))
    assert len(lexicon.everyday) >= {3: 100, 5: 1000}.get(words.length, 300)
    assert len(lexicon.words_of(Tier.FAMILIAR)) <= build_words.MOST_FAMILIAR
    assert len(lexicon.words) <= build_words.MOST_SECRETS
    assert {len(word) for word in (*lexicon.words, *obscure)} == {words.length}
    assert set("".join(lexicon.words) + "".join(obscure)) <= set(words.alphabet)
    assert obscure == sorted(obscure)
    assert lexicon.index.keys().isdisjoint(obscure)


@every_language
def test_the_everyday_words_are_the_dealt_ones_as_they_are_spelled(language):
    sets = [word_set(language.code, length) for length in LENGTHS]
    built = [spelling_of(word, each) for each in sets for word in current_lexicon(each).everyday]
    assert sorted(built) == sorted(dealt(language))


@every_language
def test_every_dealt_word_can_be_typed_on_the_keys(language):
    assert set(language.fold("".join(dealt(language)))) <= set("".join(language.keys))


@every_language
def test_the_built_words_follow_the_curation(language):
    def tiers(*names):
        return {word: tier(language.code, word) for word in curated(language, *names)}

    assert set(tiers("slurs", "not_words").values()) == {None}
    assert None not in tiers("added", "added_obscure").values()
    assert Tier.FAMILIAR not in tiers("unfamiliar").values()
    # A dealt word may fold as a crude one does.
    assert not {Tier.FAMILIAR, Tier.RARE} & set(tiers("crude", "hurtful").values())
    assert curated(language, "crude", "hurtful").isdisjoint(dealt(language))


@every_language
def test_a_language_has_its_credit_and_its_licence(language):
    assert language.credits
    assert list(language.folder.glob("*-LICENSE.txt"))


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("es", "comía casas guagua chamba"),
        ("fr", "verte mangeons litres"),
        ("pt", "ônibus comboio falavam acção"),
        ("de", "Häuser gingst schönes euren"),
        ("ru", "книгами делаешь шёл"),
        ("en", "cats jumped colour"),
    ],
)
def test_inflected_and_regional_words_may_be_guessed_and_are_not_dealt(code, words):
    assert {tier(code, word) for word in words.split()} <= {Tier.FAMILIAR, Tier.RARE, Tier.OBSCURE}


@pytest.mark.parametrize(
    ("code", "words"),
    [("fr", "lille david xixe"), ("de", "berlin usw"), ("es", "madrid avda"), ("ru", "москва обл")],
)
def test_names_and_abbreviations_are_refused(code, words):
    assert {tier(code, word) for word in words.split()} == {None}


@pytest.mark.parametrize(
    ("code", "word", "spelling"),
    [
        ("fr", "elire", "élire"),
        ("fr", "coeur", "cœur"),
        ("de", "grösse", "Größe"),
        ("de", "häuser", "Häuser"),
        ("de", "ist", "ist"),
        ("es", "sueño", "sueño"),
        ("ru", "актер", "актёр"),
        ("ru", "идет", "идёт"),
    ],
)
def test_a_secret_has_its_proper_spelling(code, word, spelling):
    assert word in current_lexicon(word_set(code, len(word)))
    assert spelling_of(word, word_set(code, len(word))) == spelling


@pytest.mark.skipif(not SCOWL_DIR.is_dir(), reason="SCOWL is not installed (Debian: scowl)")
def test_the_script_rebuilds_the_committed_english_lists(tmp_path):
    def lists(root):
        folders = [root / "en" / str(length) for length in LENGTHS]
        secrets = [(folder / "words.tsv").read_bytes() for folder in folders]
        return secrets, [gzip.decompress((f / "obscure.txt.gz").read_bytes()) for f in folders]

    script = ROOT / "scripts/build_words.py"
    subprocess.run([sys.executable, script, "en", "--out", tmp_path], check=True)
    assert lists(tmp_path) == lists(DATA_DIR)


AFFIXES = """SET UTF-8
FLAG long
NEEDAFFIX ()
FORBIDDENWORD {}
SFX Pl Y 2
SFX Pl 0 s [aeo]
SFX Pl 0 es [^aeo]
SFX Vb Y 3
SFX Vb ar a ar
SFX Vb ar ado/Pl ar
SFX Vb ar ar-se ar
PFX Re Y 2
PFX Re 0 re .
PFX Re 0 l' .
"""


@pytest.fixture
def dictionary(tmp_path):
    def write(entries):
        (tmp_path / "xx.aff").write_text(AFFIXES, "utf-8")
        (tmp_path / "xx.dic").write_text("\n".join(["99", *entries]), "utf-8")
        return (tmp_path / "xx").as_posix()

    return write


def test_a_spelling_dictionary_gives_every_form_with_its_dictionary_form(dictionary):
    entries = ["atar/VbRe po:verb", "gat/Pl()", "mal/{}", "Lima/Pl", "ONU", "a-b", "km\tsymbol"]
    found = Hunspell(dictionary(entries), skip="symbol").entries()
    assert {(entry.spelling, entry.lemma, entry.is_name) for entry in found} == {
        *((form, "atar", False) for form in ("atar", "ata", "atado", "atados")),
        *((form, "reatar", False) for form in ("reatar", "reata", "reatado", "reatados")),
        ("gates", "gat", False),
        ("Lima", "", True),
    }


@pytest.fixture
def build(tmp_path, dictionary):
    """Builds a small language from a folder, and gives each word's tier and spelling."""
    usual = "año/Pl casa/Pl papá papa matar/Vb Rosas rosa/Pl tonto/Pl moro/Pl cesto/Pl cestón"

    def run(dealt="casa", curation="", entries=usual):
        source = f'kind = "hunspell", dictionary = "{dictionary(entries.split())}"'
        files = {
            "language.toml": f'[source]\nfrequencies = "es"\nlists = [{{{source}}}]',
            "dealt.txt": dealt,
            "curation.toml": curation,
        }
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        sets = build_words.build(Language("xx", "", "", "acemnñoprst", ()), tmp_path)
        return {text: (w.tier, w.spelling) for words in sets.values() for text, w in words.items()}

    return run


def test_a_new_language_is_built_from_its_folder(build):
    words = build(curation='hurtful = "matar tonto"\nspared = "mata"\nslurs = "moro"')
    assert words["casa"] == (Tier.EVERYDAY, "casa")
    assert words["casas"] == (Tier.FAMILIAR, "casas")
    assert words["rosas"] == (Tier.RARE, "rosas")  # It is a name too.
    assert words["ceston"] == (Tier.OBSCURE, "cestón")
    assert words["tontos"][0] == words["matar"][0] == Tier.CRUDE != words["mata"][0]
    assert not {"moro", "moros"} & set(words)


@pytest.mark.parametrize("spelling", ["papa", "papá"])
def test_the_dealt_spelling_wins(build, spelling):
    assert build(dealt=spelling)["papa"] == (Tier.EVERYDAY, spelling)


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"entries": "casa/Pl mentor pera"}, "Letters are in no word: ñ"),
        ({"dealt": "casa pera"}, "in neither the source nor `added`: pera"),
        ({"dealt": "tonto", "curation": 'crude = "tonto"'}, "Dealt words are crude: tonto"),
        ({"dealt": "papa papá"}, "Dealt words fold together: papa"),
    ],
)
def test_an_unsound_build_fails_and_says_why(build, inputs, message):
    with pytest.raises(BuildError, match=message):
        build(**inputs)
