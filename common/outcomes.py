"""How work that nobody watches says that it ran. `hosting` keeps the latest, for the operator."""

from enum import StrEnum

from django.dispatch import Signal

reported = Signal()


class Work(StrEnum):
    MAIL = "mail"
    # The loop that sends alerts, and one alert that it sent.
    SENDER = "sender"
    PUSH = "push"
    DAILY = "daily"
    TIDY = "tidy"


def report(work: Work, failure: str = "") -> None:
    """`failure` is a code for its kind: never an address, or any of a message. It never raises."""
    reported.send_robust(None, work=work, failure=failure)
