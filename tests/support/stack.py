"""A pytest plugin that gives each test process its own data folder, database and Redis."""

import gc
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest
from django.conf import settings

from tests.support import jitter, services
from tests.support.server import SECRET_KEY, SHARED_FOLDER

# The tests must never touch whatever the developer's own shell points at.
OWN_SETTINGS = ("WORDGAME_", "DATABASE_URL", "REDIS_URL")
# Slow, or in need of programs that the README does not ask for.
NEED_THE_SERVICES = ("tests/deploy/", "tests/engines/", "tests/integration/")
# SQLite has one writer at a time, and so no such deadlock.
NEED_THE_SERVICES += ("tests/clubs/test_quiz_lifecycle.py::test_a_quiz_and_one_of_its_players",)
NEEDS_ROOT = ("tests/deploy/test_image",)
# Pure code, tests that bring their own database, and those of wording, settings or a page's script.
SAME_ON_ANY_STACK = (
    "tests/solver/",
    "tests/tooling/",
    "tests/translations/test_catalogues",
    "tests/accounts/test_profanity",
    "tests/alerts/push/test_webpush",
    "tests/alerts/push/test_timing",
    "tests/chat/test_masking",
    "tests/clubs/test_names",
    "tests/clubs/test_places",
    "tests/clubs/test_spreadsheet",
    "tests/config/test_checks.py::test_a_setting",
    "tests/config/test_checks.py::test_a_test_mail",
    "tests/config/test_checks.py::test_each_",
    "tests/config/test_checks.py::test_services",
    "tests/config/test_command",
    "tests/config/test_crowds.py::test_a_crowd_waits_without_threads",
    "tests/config/test_crowds.py::test_a_move_keeps_its_place",
    "tests/config/test_crowds.py::test_made_up_cookies",
    "tests/config/test_crowds.py::test_one_players_reviews",
    "tests/config/test_stopping",
    "tests/games/test_rules",
    "tests/hosting/test_notices.py::test_an_address",
    "tests/hosting/test_notices.py::test_html",
    "tests/hosting/test_notices.py::test_plain_text",
    "tests/hosting/test_identity",
    "tests/hosting/test_languages.py::test_a_bad_setting",
    "tests/hosting/test_languages.py::test_the_setting",
    "tests/hosting/test_pages",
    "tests/hosting/test_sitemaps",
    "tests/invitations/test_gate.py::test_a_stranger_is_refused_by_every_route",
    "tests/invitations/test_links.py::test_the_command_names_a_bad_flag",
    "tests/lists/test_pasted",
    "tests/lists/test_words",
    "tests/ladder/ratings/test_glicko",
    "tests/ladder/ratings/test_simulation",
    "tests/games/web/test_review.py::test_solver_bench",
    "tests/releases/test_old_data.py::test_a_guests_browser",
    "tests/releases/test_old_data.py::test_an_accounts_browser",
    "tests/releases/test_old_data.py::test_migrating_a_backup",
    "tests/releases/test_old_programs.py::test_settings",
    "tests/browser/test_connection.py::test_a_guess_that_cannot_be_sent",
    "tests/browser/test_connection.py::test_a_hidden_tab",
    "tests/browser/test_connection.py::test_a_timed_game_is_polled",
    "tests/browser/test_connection.py::test_an_idle_p",
)
# Of the browser's tests, only these depend on the stack.
WHOLE_GAMES = ("tests/browser/test_games", "tests/browser/test_connection")
# These always run, though they need a browser.
FIRST_GAMES = (
    "tests/browser/test_games.py::test_against_the_computer",
    "tests/browser/test_games.py::test_two_browsers",
)
# Pages, drills that start servers or commands of their own, and sweeps of a whole list or site.
LONG = (
    "tests/accounts/test_guest_names.py::test_no_name_is_offensive",
    "tests/accounts/test_profanity.py::test_a_common_word",
    "tests/accounts/test_profile.py::test_the_same_number_of_queries",
    "tests/accounts/test_sign_in.py::test_google_and_github_appear",
    "tests/accounts/test_wording.py::test_every_page",
    "tests/alerts/push/test_sender_process",
    "tests/browser/",
    "tests/clubs/test_results.py::test_200_players",
    "tests/clubs/test_sockets",
    "tests/clubs/test_tables.py::test_200_members",
    "tests/clubs/test_weeks.py::test_an_upgrade",
    "tests/config/test_bounds",
    "tests/config/test_checks.py::test_each_recipe",
    "tests/config/test_checks.py::test_services",
    "tests/config/test_command",
    "tests/config/test_crowds",
    "tests/config/test_stopping",
    "tests/games/room/test_clocks.py::test_a_real_server",
    "tests/games/room/test_long_games.py::test_a_very_long_game",
    "tests/games/sockets/test_hub.py::test_a_queue_of_refused_sockets",
    "tests/games/web/test_review.py::test_solver_bench_reports",
    "tests/invitations/test_gate.py::test_a_stranger_is_refused_by_every_route",
    "tests/invitations/test_sockets",
    "tests/releases/",
    "tests/solver/test_book.py::test_every_opening",
    "tests/solver/test_calibration.py::test_the_script",
    "tests/solver/test_computer.py::test_every_accepted_word",
    "tests/solver/test_computer.py::test_the_levels",
    "tests/solver/test_definitions.py::test_the_script",
    "tests/solver/test_even_match.py::test_it_averages",
    "tests/solver/test_reasons.py::test_in_play",
    "tests/solver/test_word_lists.py::test_the_script",
    "tests/translations/test_every_page",
)


def pytest_addoption(parser):
    parser.addoption(
        "--stack",
        choices=["embedded", "services"],
        default="embedded",
        help="embedded: SQLite and in-memory channels. services: throwaway PostgreSQL and Redis.",
    )
    parser.addoption("--all", action="store_true", help="The pages' tests and the long ones too.")
    parser.addoption("--long-outages", action="store_true", help="Faults last 30 s, not 3.")
    parser.addoption("--image", action="store_true", help="Build the Dockerfile, with buildah.")
    parser.addoption("--screenshots", type=Path, help="Save a picture of every screen here.")
    parser.addoption("--jitter", type=int, default=0, metavar="MS", help="Servers pause at random.")


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config):
    gc.set_threshold(50_000)  # Importing makes many objects and little garbage.
    for name in [name for name in os.environ if name.startswith(OWN_SETTINGS)]:
        del os.environ[name]
    folder = Path(tempfile.mkdtemp(prefix="wordgame-tests-"))
    early_config.add_cleanup(lambda: shutil.rmtree(folder, ignore_errors=True))
    os.environ["WORDGAME_DATA_DIR"] = str(folder)
    os.environ.setdefault(SHARED_FOLDER, str(folder))  # Workers inherit the first process's.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ[jitter.VARIABLE] = str(early_config.known_args_namespace.jitter)

    if early_config.known_args_namespace.stack == "services" and not services.missing():
        for name, kind in (("DATABASE_URL", services.Postgres), ("REDIS_URL", services.Redis)):
            service = kind()
            early_config.add_cleanup(service.remove)
            service.start()
            os.environ[name] = service.url


def pytest_sessionstart():
    if settings.configured:
        # Otherwise each test client begins by listing every static file.
        settings.WHITENOISE_AUTOREFRESH = True
        settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
        settings.SECRET_KEY = SECRET_KEY


@pytest.hookimpl(tryfirst=True, optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, because many tests wait for a timer or a server."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return cores + 1


def _belongs(test, config):
    if test.startswith(NEEDS_ROOT) and not config.getoption("image"):
        return False
    if config.getoption("stack") == "services":
        is_of_a_page = test.startswith("tests/browser/") and not test.startswith(WHOLE_GAMES)
        return not (is_of_a_page or test.startswith(SAME_ON_ANY_STACK))
    is_named = config.getoption("file_or_dir") or config.getoption("keyword")
    if test.startswith(LONG) and not test.startswith(FIRST_GAMES):
        return is_named or config.getoption("all")
    return not test.startswith(NEED_THE_SERVICES)


def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[i for i in items if not _belongs(i.nodeid, config)])
    items[:] = [item for item in items if _belongs(item.nodeid, config)]
    on_services = config.getoption("stack") == "services"
    if reason := on_services and services.missing():
        for item in items:
            item.add_marker(pytest.mark.skip(reason=reason))


def pytest_collection_finish():
    # As `serve` does: what has been imported stays, so the garbage collector can pass over it.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped in CI. {report.longrepr[-1]}"
    return report
