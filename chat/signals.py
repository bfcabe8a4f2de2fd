"""How the apps above take part in moderation, without this one importing them."""

from django.dispatch import Signal

# A moderator has upheld a report of the `name` that `player` chose, in the club or race with
# the `code`. `player` is None once deleted. In a transaction that holds the lock on their row.
name_refused = Signal()
# A moderator has upheld a report of the words of the quiz, race or list with the `code`, which
# its app now deletes. In a transaction that holds the lock on their author's row.
words_refused = Signal()
# A moderator has suspended `player`. In a transaction that holds the lock on their row.
player_suspended = Signal()
# A moderator has taken `player` off the ladder, or put them back, as `unranked` says. In a
# transaction that holds the lock on their row.
unranked_changed = Signal()
