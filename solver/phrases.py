"""Small pieces of English."""

from collections.abc import Iterable


def listed(items: Iterable[str]) -> str:
    """As in "K, E and R"."""
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
