"""Mail from a real server over TLS and STARTTLS, with a password and a checked certificate."""

import ssl
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from tests.support.accounts import ask_for_reset, link_in, resend_link, sign_up
from tests.support.mail import mail_server
from tests.support.players import RemotePlayer
from tests.support.server import Server
from tests.support.services import free_port

USER, PASSWORD = "zoë@example.com", "£5 a:b/c%"
AUTHORITY = trustme.CA()

pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH while not requiring TLS")


class Site:
    """A `Server`, and the mail servers that may answer at its one mail address."""

    def __init__(self, folder, scheme):
        self.scheme, self.port, self.credentials_seen = scheme, free_port(), []
        AUTHORITY.cert_pem.write_to_path(folder / "authority.pem")
        login = f"{quote(USER)}:{quote(PASSWORD, safe='')}"
        self.server = Server(
            folder,
            WORDGAME_SMTP_URL=f"{scheme}://{login}@127.0.0.1:{self.port}",
            SSL_CERT_FILE=str(folder / "authority.pem"),
        )

    def mail_server(self, authority=AUTHORITY, host="127.0.0.1", password=PASSWORD, tls=True):
        def check(server, session, envelope, mechanism, given):
            self.credentials_seen.append(given)
            return AuthResult(success=given == (USER.encode(), password.encode()), handled=False)

        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(host).configure_cert(context)
        if not tls:
            options = {"auth_require_tls": False}
        elif self.scheme == "smtps":  # aiosmtpd counts only STARTTLS as TLS.
            options = {"ssl_context": context, "auth_require_tls": False}
        else:
            options = {"tls_context": context, "require_starttls": True}
        self.credentials_seen.clear()
        return mail_server(self.port, authenticator=check, auth_required=True, **options)


@pytest.fixture(scope="module", params=["smtps", "smtp+starttls"])
def site(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("mail"), request.param)
    with site.server:
        yield site
        assert not [leak for leak in ("Traceback", PASSWORD) if leak in site.server.log]


def test_a_confirmation_and_a_reset_arrive_and_a_stranger_gets_nothing(site):
    ada = RemotePlayer(site.server.url)
    with site.mail_server() as inbox:
        sign_up(ada, "Ada")
        for name in ("stranger", "ada"):
            assert ask_for_reset(ada, f"{name}@example.com").status_code == 302
    assert [message["To"] for message in inbox] == ["ada@example.com"] * 2
    confirmation, reset = (link_in(message.get_content()) for message in inbox)
    ada.submit(confirmation, {})
    assert "You have confirmed" in ada.get("/").text
    assert "Choose a new password" in ada.get(ada.get(reset).headers["Location"]).text


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("untrusted", {"authority": trustme.CA()}),
        ("misnamed", {"host": "mail.example.com"}),
        ("unencrypted", {"tls": False}),
        ("unauthorised", {"password": "another"}),
    ],
)
def test_the_player_is_told_of_a_failure_and_can_try_again(site, name, fault):
    player, email = RemotePlayer(site.server.url), f"{name}@example.com"
    with site.mail_server(**fault) as inbox:
        sign_up(player, name)
        assert "could not send" in player.get("/").text
        assert "could not send" in ask_for_reset(player, email).text
    assert (player.me()["name"], inbox) == (name, [])
    assert bool(site.credentials_seen) == ("password" in fault)
    with site.mail_server() as inbox:
        resend_link(player, email)
    assert [message["To"] for message in inbox] == [email]
