"""Two accounts give one address. It belongs to the one that confirms it."""

import pytest
from allauth.account.models import EmailAddress

from accounts import addresses
from accounts.models import User
from tests.support.accounts import (
    PASSWORD,
    ask_for_reset,
    change_email,
    change_password,
    delete_profile,
    link_in,
    sign_in,
    sign_up,
)
from tests.support.pages import text_of
from tests.support.players import LocalPlayer

BENS = "ben@example.com"
EVES_PASSWORD = "fig tree 44"


def signs_in(login, password=PASSWORD):
    device = LocalPlayer()
    sign_in(device, login, password)
    return None if device.me()["guest"] else device.me()["name"]


def resets(email, mailoutbox):
    """The accounts that a reset for this address sends a link for."""
    before = len(mailoutbox)
    ask_for_reset(LocalPlayer(), email)
    names = User.objects.values_list("username", flat=True)
    return [name for mail in mailoutbox[before:] for name in names if f", {name}," in mail.body]


@pytest.fixture
def confirmed(ben, mailoutbox):
    sign_up(ben, "Ben")
    ben.submit(link_in(mailoutbox[-1].body), {})
    mailoutbox.clear()


@pytest.mark.parametrize("is_confirmed", [False, True])
def test_signing_up_shows_nothing_of_whether_an_address_is_taken(ben, is_confirmed):
    sign_up(ben, "Ben")
    EmailAddress.objects.update(verified=is_confirmed)

    def seen(name, email):
        guest = LocalPlayer()
        code = guest.create()["code"]
        refused = sign_up(guest, "a b", email=email)
        assert sign_up(guest, name, email=email, next=f"/g/{code}").url == f"/g/{code}"
        assert guest.view(code)["you"]["name"] == name
        pages = (refused, guest.get("/accounts/email/"))
        return [text_of(page).replace(email, "") for page in pages]

    assert seen("Eve", BENS) == seen("Ivy", "free@example.com")


@pytest.mark.parametrize("by", ["signing up", "changing"])
def test_the_owner_is_told_and_keeps_everything(confirmed, eve, mailoutbox, by):
    if by == "signing up":
        sign_up(eve, "Eve", email=BENS, password1=EVES_PASSWORD)
    else:
        sign_up(eve, "Eve", password1=EVES_PASSWORD)
        change_email(eve, BENS)
    told = mailoutbox[-1]
    assert (told.to, "confirm-email" in told.body) == ([BENS], False)
    assert "for the account Eve. It already belongs to your account, Ben" in told.body
    assert "We write to" not in eve.get("/accounts/email/").text
    assert (signs_in(BENS), signs_in(BENS, EVES_PASSWORD)) == ("Ben", None)
    assert resets(BENS, mailoutbox) == ["Ben"]

    mailoutbox.clear()
    change_password(eve, "pear tree 43", old=EVES_PASSWORD)
    delete_profile(eve, "pear tree 43")
    assert User.objects.count() == 1
    assert [BENS] not in [mail.to for mail in mailoutbox]


def test_an_address_that_an_account_is_changing_to_is_nothing_to_it(ben, eve, mailoutbox):
    sign_up(eve, "Eve")
    change_email(eve, BENS)
    eve.submit("/accounts/email/", {"action_primary": "", "email": BENS})
    assert (signs_in(BENS), resets(BENS, mailoutbox)) == (None, [])

    sign_up(ben, "Ben")
    assert "Welcome, Ben" in mailoutbox[-1].body
    assert (signs_in(BENS), resets(BENS, mailoutbox)) == ("Ben", ["Ben"])


def test_giving_an_address_first_holds_nothing(ben, eve, mailoutbox):
    sign_up(eve, "Eve", email=BENS, password1=EVES_PASSWORD)
    sign_up(ben, "Ben")
    eves_link, bens_link = (link_in(mail.body) for mail in mailoutbox)
    assert (signs_in(BENS), resets(BENS, mailoutbox)) == ("Ben", ["Eve", "Ben"])

    for warning in (mailoutbox[1].body, ben.get(bens_link).text):
        assert "also given for Eve" in warning
    ben.submit(bens_link, {})
    assert (signs_in(BENS, EVES_PASSWORD), resets(BENS, mailoutbox)) == (None, ["Ben"])
    assert "That address is taken" in eve.get(eves_link).text
    eve.submit(eves_link, {})
    assert addresses.holder_of(BENS).username == "Ben"
    assert ["We write to" in one.get("/accounts/email/").text for one in (ben, eve)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("place", [0, 9])
def test_a_crowd_at_an_address_costs_little_and_shuts_nobody_out(db, mailoutbox, place):
    for number in range(10):
        password = PASSWORD if number == place else EVES_PASSWORD
        User.objects.create_user(f"user{number}", BENS, password)
    assert signs_in(BENS) == f"user{place}"
    assert len(resets(BENS, mailoutbox)) == addresses.MOST_SHARING


@pytest.mark.parametrize("by", ["signing up", "changing"])
def test_a_new_password_does_not_lift_the_lock_on_anothers_address(ben, eve, by):
    sign_up(ben, "Ben")
    if by == "signing up":
        sign_up(eve, "Eve", email=BENS, password1=EVES_PASSWORD)
    else:
        sign_up(eve, "Eve", password1=EVES_PASSWORD)
        change_email(eve, BENS)
    for _ in range(5):
        signs_in(BENS, "wrong")
    assert change_password(eve, "pear tree 43", old=EVES_PASSWORD).status_code == 302
    assert signs_in(BENS) is None


def test_many_accounts_cannot_flood_an_address(db, clock, mailoutbox):
    for number in range(6):
        player = LocalPlayer()
        sign_up(player, f"user{number}", email=BENS)
    assert len(mailoutbox) == 5
    assert "You can ask for another in" in player.get("/").text


def test_nor_can_many_that_change_to_it(db, clock, mailoutbox):
    for number in range(6):
        player = LocalPlayer()
        sign_up(player, f"user{number}")
        page = change_email(player, BENS)
    assert [mail.to for mail in mailoutbox].count([BENS]) == 5
    assert "You can ask for another in" in page.text


def test_a_session_from_allauths_own_backend_goes_on(ada):
    user = User.objects.create_user("Ada")
    ada.client.force_login(user, "allauth.account.auth_backends.AuthenticationBackend")
    assert ada.me()["name"] == "Ada"


def test_a_closed_account_is_told_so_and_stays_out(ada, ben):
    sign_up(ben, "Ben")
    User.objects.update(is_active=False)
    assert "This account is closed" in ada.get(sign_in(ada, BENS).url).text
    assert ada.me()["guest"]
