import pytest

from games.ops import throttle


@pytest.fixture(autouse=True)
def _no_debts() -> None:
    """Players' ids are used again from one test to the next."""
    throttle.debts.clear()
