import httpx
import pytest
import yaml

from tests.support.accounts import PASSWORD, sign_up
from tests.support.deploy.compose import WEB, compose_config, required_variables
from tests.support.players import Match, error_of
from tests.support.services import wait_until


@pytest.mark.parametrize("name", required_variables())
def test_no_secret_has_a_default(programs, tmp_path, name):
    variables = required_variables()
    del variables[name]
    done = compose_config(tmp_path, variables)
    assert done.returncode != 0
    assert "Set it in .env" in done.stderr


def test_only_the_proxy_is_published_and_every_lasting_service_is_checked(programs, tmp_path):
    services = yaml.safe_load(compose_config(tmp_path, required_variables()).stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
    assert [name for name in services if "healthcheck" not in services[name]] == ["migrate"]


def test_the_health_checks_pass(site):
    for name in (*WEB, "worker", "beat"):
        wait_until(lambda name=name: site.passes_health_check(name), name)


def test_nothing_is_wrong_with_the_set_up(site):
    done = site.run("web1", "wordgame check --deploy --fail-level WARNING", text=True)
    assert done.returncode == 0, done.stderr


def test_a_site_may_choose_to_send_no_mail(programs, tmp_path):
    variables = required_variables() | {"WORDGAME_SMTP_URL": ""}
    assert compose_config(tmp_path, variables).returncode == 0


def test_everything_is_kept_to_https(site):
    player = site.player()
    made = player.post("/api/games", {"mode": "online"})
    assert [cookie.secure for cookie in player.client.cookies.jar] == [True, True]
    assert "HttpOnly" in made.headers["Set-Cookie"]
    assert made.headers["Strict-Transport-Security"].startswith("max-age=2592000")
    assert f"{site.url}/g/{made.json()['code']}" in player.get(f"/g/{made.json()['code']}").text
    plain = httpx.get(f"http://localhost:{site.plain_port}/", trust_env=False)
    assert plain.headers["Location"] == f"{site.url}/"
    assert f"is at {site.url}/, through a proxy" in site.logs("web1")


def test_another_site_cannot_keep_loading_a_players_pages(site):
    """It would need a great many loads to learn a secret from a compressed page's length."""
    made = site.player().post("/api/games", {"mode": "online"})
    cookies = made.headers.get_list("Set-Cookie")
    assert "SameSite=Lax" in next(one for one in cookies if one.startswith("sessionid="))
    assert site.player().get("/").headers["Cross-Origin-Opener-Policy"] == "same-origin"


def test_limits_count_the_true_address_whatever_a_client_claims(site):
    def wrong_code(address, claimed):
        headers = {"X-Forwarded-For": claimed}
        return error_of(site.player(address=address).client.get("/api/games/X", headers=headers))

    answers = [wrong_code("127.0.0.2", f"203.0.113.{n}") for n in range(4)]
    assert answers == ["not_found"] * 3 + ["rate_limited"]
    assert wrong_code("127.0.0.3", "127.0.0.2") == "not_found"


@pytest.mark.parametrize("body", [b"x" * 100_000, [b"x" * 10_000] * 10], ids=["whole", "chunked"])
def test_a_large_body_is_refused(site, body):
    reply = site.player().client.post("/api/games", content=body)
    assert (reply.status_code, error_of(reply)) == (413, "too_large")


def test_metrics_count_a_game_and_are_not_public(site):
    samples = (
        'wordgame_games_ended_total{mode="online",reason="solved"}',
        'wordgame_command_seconds_count{command="guess"}',
        'wordgame_refusals_total{code="not_a_word"}',
        'wordgame_request_seconds_count{status="201"}',
    )

    def totals():
        return [sum(site.metric(name, sample) for name in WEB) for sample in samples]

    before = totals()
    match = Match(site.player(), site.player())
    match.first.refused(match.code, "guess", word="zzzzz", number=1)
    match.finish()
    assert [now - then for now, then in zip(totals(), before, strict=True)] == [1, 2, 1, 1]
    assert match.first.get("/metrics").status_code == 404


def test_no_log_holds_a_secret_a_chat_line_or_a_password(site):
    match = Match(site.player(), site.player(), ("kudzu", "xylyl"))
    match.first.say(match.code, "meet me by the aqueduct")
    sign_up(match.first, "discreet")
    # PostgreSQL would quote the whole row that broke the constraint.
    site.run("web1", "wordgame shell -c 'Seat.objects.update(index=2)'")
    logs = site.logs()
    assert "two_seats" in logs
    passwords = [site.variables[name] for name in ("POSTGRES_PASSWORD", "WORDGAME_SECRET_KEY")]
    assert [s for s in ("kudzu", "xylyl", "aqueduct", PASSWORD, *passwords) if s in logs] == []
