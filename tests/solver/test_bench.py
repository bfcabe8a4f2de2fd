from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from solver.bench import Run, lexicon_of_lists
from solver.computer import play_out
from solver.lexicon import current_lexicon
from solver.rulesets import COUNTS
from solver.word_sets import CLASSIC, word_set


def test_the_report_gives_the_spread():
    report = Run([["word"] * length for length in (2, 6, 6, 6)], [0.001]).report()
    assert report.endswith("\nstandard deviation: 1.7321\nlargest share: 75.0% (guess 6)")


def test_a_par_is_played_as_in_a_real_game(tmp_path):
    secrets, listed, transcript = (
        current_lexicon(CLASSIC).everyday[::50],
        tmp_path / "s",
        tmp_path / "t",
    )
    listed.write_text(" ".join(secrets))
    arguments = ["--par=14", "--seed=5", f"--secrets={listed}", f"--transcript={transcript}"]
    call_command("solver_bench", *arguments, stdout=StringIO())
    words = lexicon_of_lists(secrets, [], CLASSIC)
    assert [line.split() for line in transcript.read_text().splitlines()] == [
        [move.word for move in play_out(words, COUNTS, None, secret, 5, par=14)]
        for secret in secrets
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--par 0", "from 8 to 18"),
        ("--par 7", "from 8 to 18"),
        ("--par 19", "from 8 to 18"),
        ("--language xx", "invalid choice"),
        ("--length 9", "invalid choice"),
        ("--par ten", "invalid int"),
        ("--par 12 --level 3", "not both"),
        ("--level 1 --par 12", "not both"),
        ("--par 12 --rules colours", "needs --rules counts"),
    ],
)
def test_a_par_that_cannot_be_played_is_refused(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("solver_bench", *arguments.split())


def test_another_word_set_is_played(tmp_path):
    arguments = ["--language=ru", "--length=3", "--level=2", f"--transcript={tmp_path / 't'}"]
    call_command("solver_bench", *arguments, stdout=StringIO())
    games = (tmp_path / "t").read_text("utf-8").splitlines()
    assert tuple(game.split()[-1] for game in games) == current_lexicon(word_set("ru", 3)).everyday
