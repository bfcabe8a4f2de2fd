"""Small pieces of English that hints, reasons and reviews share."""

from collections.abc import Iterable

PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
NUMBERS = "none one two three four five six seven eight nine ten".split()


def listed(items: Iterable[str], last_link: str = "and") -> str:
    """As in "K, E and R"."""
    *most, last = items
    return f"{', '.join(most)} {last_link} {last}" if most else last


def in_capitals(items: Iterable[str]) -> str:
    """Words or letters, as in "BANJO and BAKER"."""
    return listed(item.upper() for item in items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
