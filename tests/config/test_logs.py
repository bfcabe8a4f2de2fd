import logging

import pytest
from django.db import IntegrityError, OperationalError

from config.logs import DiscreetFormatter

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
