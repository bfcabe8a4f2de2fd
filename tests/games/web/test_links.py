"""A link that is offered for sharing leads somewhere that another device can reach, or says so."""

import pytest

from games.web.responses import qr_code_of
from tests.support.groups import Club, Race
from tests.support.pages import text_of

WARNING = "works only on this computer"


@pytest.fixture
def invitations(ada, settings):
    """Each page that has a QR code, with the path that the code leads to."""
    settings.ALLOWED_HOSTS = ["testserver", "localhost", "127.0.0.1", "[::1]"]
    race, club, duel = Race(ada).page, Club(ada).page, f"/g/{ada.create()['code']}"
    return {race: race, f"{race}/screen": race, club: club, duel: duel}


@pytest.mark.parametrize("host", ["127.0.0.1:8000", "localhost", "[::1]:8000"])
def test_on_loopback_it_says_how_to_let_phones_in(invitations, ada, host):
    for page in invitations:
        text = text_of(ada.client.get(page, headers={"Host": host}))
        assert f"{WARNING}. For phones, start the server with --host 0.0.0.0" in text


@pytest.mark.parametrize(
    ("address", "others"),
    [
        ("192.168.1.5", ["169.254.3.4", "10.8.0.6", "172.17.0.1", "192.168.56.1"]),
        ("10.0.0.23", ["172.17.0.1", "192.168.122.1"]),
        ("192.168.137.1", []),
    ],
)
def test_a_server_on_the_network_shares_its_address_there(
    invitations, ada, settings, address, others
):
    settings.ALLOWED_HOSTS += [*others, address, "laptop.local"]
    for page, path in invitations.items():
        response = ada.client.get(page, headers={"Host": "127.0.0.1:8000"})
        assert response.context["qr_code"] == qr_code_of(f"http://{address}:8000{path}")
        assert "on the same network" in text_of(response)
        assert WARNING not in text_of(response)


def test_a_public_address_is_shared_as_it_is(invitations, ada, settings):
    settings.ALLOWED_HOSTS += ["192.168.1.5"]
    settings.PUBLIC_ORIGIN = "https://words.example.com"
    for page, path in invitations.items():
        response = ada.client.get(page, headers={"Host": "127.0.0.1:8000"})
        assert response.context["qr_code"] == qr_code_of(f"https://words.example.com{path}")
        assert "this computer" not in text_of(response)
