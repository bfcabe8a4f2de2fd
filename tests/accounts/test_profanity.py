import pytest

from accounts.profanity import is_offensive_name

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
