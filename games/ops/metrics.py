"""What a server process tells Prometheus. No label holds anything that a player typed."""

from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)

sockets = Gauge("wordgame_sockets", "Open websockets of seated players.")
seek_sockets = Gauge("wordgame_seek_sockets", "Open websockets of players who wait for a game.")
inbox_sockets = Gauge("wordgame_inbox_sockets", "Open websockets of home pages.")
race_sockets = Gauge("wordgame_race_sockets", "Open websockets of people in a race.")
commands = Histogram(
    "wordgame_command_seconds", "Time spent on a command.", ["command"], buckets=_BUCKETS
)
requests = Histogram(
    "wordgame_request_seconds", "Time spent on an HTTP request.", ["status"], buckets=_BUCKETS
)
refusals = Counter("wordgame_refusals", "Refusals, on either transport.", ["code"])
games_ended = Counter("wordgame_games_ended", "Games that ended.", ["mode", "reason"])
pairings = Counter("wordgame_pairings", "Quick matches that were made.", ["rules"])
outages = Counter("wordgame_outages", "Calls to a service that did not answer.", ["service"])
