"""A side's clues as emoji, for a result that is pasted into a chat. They give no letter away."""

from games.rules import Duel

KEYCAP = "\ufe0f\u20e3"
COUNTS_PER_LINE = 8
SQUARES = str.maketrans({"g": "🟩", "y": "🟨", "-": "⬜"})


def clue_lines(duel: Duel, seat: int) -> list[str]:
    clues = [duel.rules.show(move) for move in duel.sides[seat].moves]
    if rows := [clue.translate(SQUARES) for clue in clues if isinstance(clue, str)]:
        return rows
    marks = [f"{clue}{KEYCAP}" for clue in clues]
    if duel.ending and duel.score(seat):
        marks[-1] = "🤝" if duel.ending.winner is None else "🏆"
    starts = range(0, len(marks), COUNTS_PER_LINE)
    return ["".join(marks[start : start + COUNTS_PER_LINE]) for start in starts]
