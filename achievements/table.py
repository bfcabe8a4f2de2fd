"""Every achievement. To add one, add a row: it is granted for stored games too.

A key is stored and published, so it never changes. `plays.py` decides which games count at all.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy, pgettext_lazy

from achievements.plays import Play


@dataclass(frozen=True)
class Achievement:
    key: str
    name: Promise
    how: Promise
    # A symbol in templates/achievements/icons.html.
    icon: str
    # True of a game that is a step toward it.
    condition: Callable[[Play], object]
    goal: int = 1
    # What must differ between two games for both to be steps.
    mark: Callable[[Play], object] = lambda play: play.game.code
    # It cannot be earned with words that are shorter than usual, or that a race's host set.
    is_feat: bool = False

    def is_advanced_by(self, play: Play) -> bool:
        return not (self.is_feat and play.is_too_easy) and bool(self.condition(play))


# Roughly the easiest first, which is the order in which a profile suggests them.
ACHIEVEMENTS = [
    Achievement(
        "first_word",
        # Translators: names of achievements are playful. A like idiom beats a literal one.
        pgettext_lazy("achievement", "Eureka"),
        gettext_lazy("Find your first word."),
        "bulb",
        lambda play: play.found,
    ),
    Achievement(
        "three_zeros",
        pgettext_lazy("achievement", "Good riddance"),
        gettext_lazy("Get a clue of zero three times in one game."),
        "zero",
        lambda play: play.clues.count(0) >= 3,
        is_feat=True,
    ),
    Achievement(
        "both_dailies",
        pgettext_lazy("achievement", "Double bill"),
        gettext_lazy("Win the daily duel and solve Daily Colours."),
        "pair",
        lambda play: play.day and play.won,
        goal=2,
        mark=lambda play: play.game.rules,
    ),
    Achievement(
        "first_online",
        pgettext_lazy("achievement", "Good company"),
        gettext_lazy("Play an online duel to the end."),
        "smile",
        lambda play: play.room.traits.remote,
    ),
    Achievement(
        "all_proven",
        pgettext_lazy("achievement", "Case closed"),
        gettext_lazy("Prove every letter with count clues, then find the word."),
        "lens",
        lambda play: play.proved_the_word,
        is_feat=True,
    ),
    Achievement(
        "three_days",
        pgettext_lazy("achievement", "Hat-trick"),
        gettext_lazy("Win a daily on three different days."),
        "hat",
        lambda play: play.day and play.won,
        goal=3,
        mark=lambda play: play.day,
    ),
    Achievement(
        "colours_in_three",
        pgettext_lazy("achievement", "Flying colours"),
        gettext_lazy("Solve Daily Colours in three guesses or fewer."),
        "rainbow",
        lambda play: play.day and play.has_colours and play.found_within(3),
    ),
    Achievement(
        "close_win",
        pgettext_lazy("achievement", "By a whisker"),
        gettext_lazy("Win just after your opponent scores every letter, or all but one."),
        "cat",
        lambda play: play.won and play.opponent_was_close,
        is_feat=True,
    ),
    Achievement(
        "under_par",
        pgettext_lazy("achievement", "Well under par"),
        gettext_lazy("Beat par by five guesses or more."),
        "flag",
        lambda play: play.game.par and play.found_within(play.game.par - 5),
        is_feat=True,
    ),
    Achievement(
        "level_2",
        pgettext_lazy("achievement", "Outfoxed"),
        gettext_lazy("Beat the computer at Level 2 or above."),
        "robot",
        lambda play: play.won and (play.game.level or 0) >= 2,
    ),
    Achievement(
        "daily_duel_in_eight",
        pgettext_lazy("achievement", "Quick on the draw"),
        gettext_lazy("Win the daily duel in eight guesses or fewer."),
        "bolt",
        lambda play: play.day and play.has_counts and play.found_within(8),
    ),
    Achievement(
        "four_ways",
        pgettext_lazy("achievement", "All-rounder"),
        gettext_lazy(
            "Find a word in four of these: a daily, online, against the computer, solo, a race."
        ),
        "compass",
        lambda play: play.found,
        goal=4,
        mark=lambda play: play.game.mode,
    ),
    Achievement(
        "slow_game",
        pgettext_lazy("achievement", "Pen pals"),
        gettext_lazy("Play a slow game to the end."),
        "letter",
        lambda play: play.game.days,
    ),
    Achievement(
        "timed_win",
        pgettext_lazy("achievement", "Beat the clock"),
        gettext_lazy("Win a duel that has a clock."),
        "clock",
        lambda play: play.won and play.game.time_control,
    ),
    Achievement(
        "five_opponents",
        pgettext_lazy("achievement", "Small world"),
        gettext_lazy("Duel five different people online."),
        "globe",
        lambda play: play.opponent_id,
        goal=5,
        mark=lambda play: play.opponent_id,
    ),
    Achievement(
        "hard_colours",
        pgettext_lazy("achievement", "The hard way"),
        gettext_lazy("Solve Daily Colours in hard mode on five days."),
        "mountain",
        lambda play: play.day and play.won and play.game.hard,
        goal=5,
        mark=lambda play: play.day,
    ),
    Achievement(
        "every_weekday",
        pgettext_lazy("achievement", "Full week"),
        gettext_lazy("Win a daily on each day of the week, in any order."),
        "calendar",
        lambda play: play.day and play.won,
        goal=7,
        mark=lambda play: play.day and play.day.weekday(),
    ),
    Achievement(
        "level_3",
        pgettext_lazy("achievement", "Giant slayer"),
        gettext_lazy("Beat the computer at Level 3."),
        "sword",
        lambda play: play.won and play.game.level == 3,
        is_feat=True,
    ),
    Achievement(
        "three_in_six",
        pgettext_lazy("achievement", "Mind reader"),
        gettext_lazy("Find three of the site’s words in six guesses or fewer, with count clues."),
        "eye",
        lambda play: play.has_counts and play.found_within(6),
        goal=3,
        is_feat=True,
    ),
    Achievement(
        "twenty_initials",
        pgettext_lazy("achievement", "Alphabet soup"),
        gettext_lazy("Find words that begin with 20 different letters."),
        "bowl",
        lambda play: play.found and not play.room.has_set_word,
        goal=20,
        mark=lambda play: play.found and play.found[0],
    ),
    Achievement(
        "twenty_daily_duels",
        pgettext_lazy("achievement", "Champion"),
        gettext_lazy("Win the daily duel on 20 days."),
        "cup",
        lambda play: play.day and play.has_counts and play.won,
        goal=20,
        mark=lambda play: play.day,
    ),
]
