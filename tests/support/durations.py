"""The table that the server's and the browser's words for a length of time are both held to."""

from datetime import timedelta

# A length of time, as time left and as a wait.
WORDED = [
    (timedelta(seconds=-5), "under a minute", "1 second"),
    (timedelta(), "under a minute", "1 second"),
    (timedelta(seconds=1.2), "under a minute", "2 seconds"),
    (timedelta(seconds=59), "under a minute", "59 seconds"),
    (timedelta(minutes=1), "1 minute", "1 minute"),
    (timedelta(seconds=61), "1 minute", "2 minutes"),
    (timedelta(seconds=119), "1 minute", "2 minutes"),
    (timedelta(hours=1), "60 minutes", "60 minutes"),
    (timedelta(hours=2, milliseconds=-1), "119 minutes", "120 minutes"),
    (timedelta(hours=2), "2 hours", "2 hours"),
    (timedelta(hours=5, minutes=10), "5 hours", "6 hours"),
    (timedelta(hours=5, minutes=50), "5 hours", "6 hours"),
    (timedelta(hours=60), "60 hours", "60 hours"),
    (timedelta(days=3, milliseconds=-1), "71 hours", "72 hours"),
    (timedelta(days=3), "3 days", "3 days"),
    (timedelta(days=7, milliseconds=-1), "6 days", "7 days"),
    (timedelta(days=29, hours=1), "29 days", "30 days"),
]
