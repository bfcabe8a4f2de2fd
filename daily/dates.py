"""Reading which day a request means."""

import datetime
from string import punctuation

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from common.wording import written_date
from daily.series import FIRST_DAY, Series
from games.refusals import Refusal


def utc_offset_of(request: HttpRequest) -> datetime.timedelta:
    """The browser's time zone, which it reports in a cookie."""
    try:
        return datetime.timedelta(minutes=int(request.COOKIES.get("utc_offset", "")[:5]))
    except ValueError:
        return datetime.timedelta()


def local_today(request: HttpRequest, series: Series) -> datetime.date:
    """By the server's clock and the browser's time zone."""
    return series.today_at(utc_offset_of(request), timezone.now())


def read_day(request: HttpRequest, text: str | None, series: Series) -> datetime.date:
    try:
        # A shared link may have a sentence's punctuation stuck to it.
        day = (
            datetime.date.fromisoformat(text.rstrip(punctuation))
            if text
            else local_today(request, series)
        )
    except ValueError:
        raise Refusal("no_such_day", _("Write the date like 2026-12-25.")) from None
    require_playable(day, series)
    return day


def require_playable(day: datetime.date, series: Series) -> None:
    if day > series.newest_day(timezone.now()):
        raise Refusal("no_such_day", _("That day has not come yet."))
    if day < FIRST_DAY:
        message = _("The first daily was on %(date)s.") % {"date": written_date(FIRST_DAY)}
        raise Refusal("no_such_day", message)
