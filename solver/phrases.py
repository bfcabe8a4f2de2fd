"""Small pieces of English."""

from collections.abc import Iterable, Sequence

from solver.bags import Copy

NUMBERS = "none one two three four five six seven eight nine ten".split()
_ORDINALS = ("", "", "a second ", "a third ", "a fourth ", "a fifth ")


def listed(items: Iterable[str], last_link: str = "and") -> str:
    """As in "K, E and R"."""
    *most, last = items
    return f"{', '.join(most)} {last_link} {last}" if most else last


def in_capitals(items: Iterable[str]) -> str:
    """Words or letters, as in "BANJO and BAKER"."""
    return listed(item.upper() for item in items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def named(copies: Sequence[Copy]) -> str:
    """As in "K, two Es and a second R"."""
    names = []
    for letter in dict.fromkeys(letter for letter, _ in copies):
        numbers = sorted(number for other, number in copies if other == letter)
        if len(numbers) == numbers[-1] > 1:
            names.append(f"{NUMBERS[len(numbers)]} {letter.upper()}s")
        else:
            names += [f"{_ORDINALS[number]}{letter.upper()}" for number in numbers]
    return listed(sorted(names, key=lambda name: name.startswith("a ")))


def first_copies(missing: Sequence[Copy]) -> list[Copy]:
    """A word that lacks a letter lacks a second one too, which goes without saying."""
    return [(letter, number) for letter, number in missing if (letter, number - 1) not in missing]
