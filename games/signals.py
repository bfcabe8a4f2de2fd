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
ending_together = Signal()
# Receivers get `room` and `seat`, and return a dict of fields to add to the view.
describing = Signal()
# Receivers get `room` and `seat`, and return more frames for a new socket, by type. They also get
# `followed`, the feeds that the client gave a cursor for, whose frames are sent already.
greeting = Signal()
# Sent before `player_id` opens an online room, or meets `other_id` in one, which may be
# `rated`. Receivers may refuse.
pairing = Signal()
# Sent with `room` before the player in `seat` offers a rematch of it. Receivers may refuse.
rematching = Signal()
# Receivers return the pairs of ids, among `player_ids`, of players who may not meet each other.
parting = Signal()
# Receivers return an `Engagement`, by id, for each of `player_ids` whom they keep busy at `now`.
engaging = Signal()
# Receivers return a query set, not yet run, of the ids of those whom `player_id` does not want
# to be offered as opponents. It becomes part of a prepared query.
shunning = Signal()
# Receivers return a query set, not yet run, of the ids of those who may play nobody just now.
barring = Signal()
# Sent when `player` asks for a `code` that no game has. A receiver may return the code of the game
# of theirs that took its place.
forwarding = Signal()
# Sent when `player`, who may be None, types a `code` at `address`. A receiver may return the path
# of something of its own that has the code, or refuse.
opening = Signal()
# Receivers tidy their own tables, and return counts of what they did, by name.
tidying = Signal()
# A moderator has taken `player` off the ladder, or put them back, as `unranked` says. In a
# transaction that holds the lock on their row.
unranking = Signal()
