"""A daily's result as text for a chat."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.names import isolated
from common.wording import colon
from daily.models import Attempt
from games.emoji import clue_lines
from games.rules import Duel, Reason


def share_text(attempt: Attempt, duel: Duel) -> str:
    """Has nothing that a messaging app would read as markup, a hashtag or a phone number."""
    assert duel.ending is not None
    daily, series = attempt.challenge, attempt.challenge.series
    remark = "" if attempt.counts_at(duel.ending.at) else " ({})".format(_("archive"))
    if series.is_puzzle:
        heading = f"{series.title_of(daily.date)}{remark} {duel.score(0) or 'X'}/{duel.guess_limit}"
        if duel.hard:
            heading += ", " + _("hard mode")
    else:
        # Translators: no # here, since messaging apps would make a hashtag of it.
        number = series.labelled(_("No. %(number)s") % {"number": daily.number})
        site = isolated(settings.SITE_NAME)
        heading = f"{site} {number}{remark}{colon()} {_outcome(duel)}"
    return "\n".join([heading, *clue_lines(duel, 0)])


def _outcome(duel: Duel) -> str:
    assert duel.ending is not None
    made = {"guesses": len(duel.sides[0].moves)}
    if duel.score(0):
        return pgettext("after a colon; a bare number", "won in %(guesses)s") % made
    if duel.ending.reason is Reason.SOLVED:
        return pgettext("after a colon; a bare number", "lost after %(guesses)s") % made
    if not made["guesses"]:
        return pgettext("after a colon", "gave up")
    return pgettext("after a colon; a bare number", "gave up after %(guesses)s") % made
