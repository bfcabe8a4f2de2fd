"""How the apps above take part in games, without this one importing them."""

from django.dispatch import Signal

# Sent with `game` and its `seats`, inside the transaction that stores a new game.
game_created = Signal()
# Sent with `room` and the duel as it was `before`, inside the transaction that saves any change.
game_changed = Signal()
# `player_id` has seen a result that they had missed.
result_seen = Signal()
# Sent with `room` inside the transaction that ends a game, once for each game.
game_ended = Signal()
# Sent with `games`, which are locked, by a transaction that may go on to end several of them. An
# app whose receiver of `game_ended` locks rows must lock those of all these games now, in order.
games_locked = Signal()
# The games of `player` are locked, and are about to be deleted with every row that names them. An
# app that changes such rows only under a lock of its own must take it now.
games_deleting = Signal()
# Receivers get `room` and `seat`, and return a dict of fields to add to the view.
view_requested = Signal()
# Receivers get `player_id`, and return a dict of the inbox's fields that are not games.
inbox_requested = Signal()
# Sent before `player_id` opens an online room, or meets `other_id` in one, which may be
# `rated`, or the first offer of a rematch of the room `rematch_of`. Receivers may refuse.
meeting_requested = Signal()
# Tidying is about to delete idle guests, with their games.
tidy_beginning = Signal()
# `word` of `word_set` is no longer dealt. Sent inside the transaction that stores the ruling.
word_stopped = Signal()
# Receivers get `player`, `word` and `language`. They return a list of the moments until which
# others may be seeking that word, wherever this player has met it or set it.
closing_requested = Signal()
# Receivers tidy their own tables, and return counts of what they did, by name.
tidy_requested = Signal()
