import logging
from io import StringIO

import pytest
from django.db import IntegrityError, OperationalError

from config import logs
from config.logs import DiscreetFormatter, RepeatFilter

SECRET = "kudzu"


def line_for(message, *arguments, error=None):
    details = error and (type(error), error, error.__traceback__)
    record = logging.LogRecord("test", logging.ERROR, "", 0, message, arguments, details)
    return DiscreetFormatter().format(record)


def raised(error, cause=None):
    with pytest.raises(type(error)) as caught:
        raise error from cause
    return caught.value


@pytest.mark.parametrize("message", ["Failed: %s", "Failed: %r"])
def test_an_error_keeps_its_kind_and_place_but_not_its_words(message):
    error = raised(IntegrityError(f"Failing row contains {SECRET}"), raised(KeyError(SECRET)))
    line = line_for(message, error, error=error)
    assert SECRET not in line
    assert "Failed: IntegrityError" in line
    assert "KeyError" in line
    assert "in raised" in line


def test_an_outage_is_one_line_that_says_why():
    line = line_for("Service Unavailable", error=raised(OperationalError("connection\nrefused")))
    assert line.endswith("Service Unavailable (OperationalError: connection refused)")


@pytest.mark.parametrize("path", ["/accounts/confirm-email/", "/accounts/password/reset/key/"])
def test_an_emailed_key_is_left_out(path):
    assert line_for("Failed: %s", f"{path}MQ:1t-x_y/").endswith(f"{path}KEY/")


@pytest.fixture
def log(monkeypatch):
    handler = logging.StreamHandler(StringIO())
    handler.setFormatter(DiscreetFormatter())
    handler.addFilter(RepeatFilter())
    monkeypatch.setattr(logging.root, "handlers", [handler])
    return handler.stream.getvalue


def fail_job(name, error):
    logging.getLogger("config.periodic").error("The job %r failed", name, exc_info=raised(error))


def test_a_job_that_keeps_failing_is_logged_once_by_name_and_place(log):
    for name in ("sweep", "pairing") * 3:
        fail_job(name, KeyError(SECRET))
    assert log().count("The job 'sweep' failed\nTraceback") == 1
    assert log().count("The job 'pairing' failed\nTraceback") == 1
    assert "in raised" in log()
    assert SECRET not in log()


@pytest.mark.parametrize(("quiet_seconds", "lines"), [(30, 2), (0, 6)])
def test_an_outage_is_logged_again_only_after_a_while(log, monkeypatch, quiet_seconds, lines):
    monkeypatch.setattr(logs, "QUIET_SECONDS", quiet_seconds)
    for number in range(3):
        fail_job("sweep", error := OperationalError("connection refused"))
        logging.getLogger("django.request").error("Unavailable: /%d", number, exc_info=error)
    assert len(log().splitlines()) == lines
    assert "The job 'sweep' failed (OperationalError: connection refused)" in log()
