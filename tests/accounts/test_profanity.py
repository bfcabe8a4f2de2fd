import shutil
import subprocess
import sys

import pytest
from django.core.exceptions import ValidationError
from wordfreq import top_n_list

from accounts import names
from accounts.profanity import is_offensive_name
from solver.word_sets import DATA_DIR, languages
from tests.support.offensive import as_typed, listed_in, ordinary_words

ROOT = DATA_DIR.parents[1]
REAL = """
    Fagundes Fagerlund Fagnani Wogan Wogan77 Japheth Pakiza Kilkenny Pilkey Pollack Kikelomo
    VanDyke Van_Dyke DeCock tom.dykes RobertCoon NikkiKelly nikkikelly SuzukiKenji MargaretArden
""".split()
DISGUISED = """
    Dyke BigDyke GayDyke DirtyCoon TomCoonKiller VanDykeFag fagboy fageater fagotboy japkiller
    wogboy pakiout KiKe xXNigGerXx bigNiGGers killnig.gers mariakike thekikekiller ReTard nlgger
""".split()


@pytest.mark.parametrize("name", REAL)
def test_a_real_name_is_accepted(name):
    assert not is_offensive_name(name)


@pytest.mark.parametrize("name", DISGUISED)
def test_a_slur_is_refused(name):
    assert is_offensive_name(name)


def is_refused(name):
    try:
        names.read(name, 40)
    except ValidationError:
        return True
    return False


PEOPLE = """
    José Begoña Toño Íñigo Concha Maricarmen MariConchi Muñoz Núñez Vergara Porras Negro Montenegro
    Dominique Monique Véronique Conrad Salomé Fodé Minette Lefèvre Conan Putte
    Jürgen Müller Schäfer Weiß Fuchs Fickert Huber Kanakis Wichmann Spastrick
    João Conceição Gonçalves Carvalho Fagundes Verga Pinto Piroska Vlado
    Сергей Алёна Глеб Ксюша Хачатурян Жидков Сукачёв Лебедев Мудрак Соскин ХОТАБЫЧ РОКОССОВСКИЙ
""".split()


def test_people_of_every_language_may_use_their_names():
    given = (ROOT / "accounts/data/given_names.txt").read_text("utf-8").split()
    assert [name for name in [*PEOPLE, *given] if is_refused(name)] == []


@pytest.mark.parametrize("code", languages())
def test_a_common_word_may_be_a_name_unless_it_is_listed(code):
    words = [word for word in top_n_list(code, 1500) if word.isalpha()]
    refused = {languages()[code].fold(word) for word in words if is_refused(word.upper())}
    assert refused <= as_typed(code, "en")


@pytest.mark.parametrize("code", languages())
def test_a_listed_word_is_no_name_unless_it_is_ordinary_elsewhere(code):
    allowed = {word for word in listed_in(code) if not is_refused(f"Big {word.title()}")}
    assert allowed == (set() if code == "en" else listed_in(code) & ordinary_words())


@pytest.mark.parametrize(
    "name",
    """
    ElCoño GrosPédé xxhijodeputaxx hurensohn88 Scheißkerl ocaralho7 pizdec2000 ВасяПидор суперпиздец
    Xyй ПИ3ДА Retard Kike BigCØON
    """.split(),
)
def test_another_language_hides_nothing(name):
    assert is_refused(name)


@pytest.mark.parametrize(
    "name", ["Gato Negro", "La Porra", "De coña", "Cono", "Les Retardataires", "Скипидар", "ХОТА"]
)
def test_an_ordinary_word_of_any_language_is_a_name(name):
    assert not is_refused(name)


def test_a_new_language_is_only_a_folder(tmp_path):
    for path in DATA_DIR.glob("*/*.toml"):
        (tmp_path / path.parent.name).mkdir(exist_ok=True)
        shutil.copy(path, tmp_path / path.parent.name)
    (tmp_path / "sv").mkdir()
    (tmp_path / "sv/language.toml").write_text(
        'name = "Svenska"\nenglish_name = "Swedish"\nkeys = []\n'
        'letters = "abcdefghijklmnopqrstuvwxyzåäö"',
        "utf-8",
    )
    (tmp_path / "sv/offensive.toml").write_text('profanity = "kåtbock"\nordinary = "slut"', "utf-8")
    program = """if True:
        import pathlib, sys
        from accounts.profanity import mask
        from solver import word_sets
        word_sets.DATA_DIR = pathlib.Path(sys.argv[1])
        word_sets.languages.cache_clear()
        print([mask("k\\xe5tbock katbock slut", code) for code in ("sv", "en")])
    """
    command = [sys.executable, "-c", program, tmp_path]
    said = subprocess.check_output(command, cwd=ROOT, text=True)
    assert said.strip() == str(["******* katbock slut", "******* katbock ****"])
