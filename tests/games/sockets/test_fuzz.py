"""Seeded nonsense, through both transports."""

import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

KINDS = "lock guess claim cancel kudos rematch chat report mute block chat_off ping".split()
FIELDS = "word number seat text key reason message on id hidden".split()

scalars = (
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=30)
)
values = (
    scalars | st.sampled_from(["crane", 1, 2**63, "\x00", "\ud800"]) | st.lists(scalars, max_size=2)
)
commands = st.builds(
    lambda kind, fields: json.dumps({"type": kind, **fields}).encode(),
    st.sampled_from(KINDS),
    st.dictionaries(st.sampled_from(FIELDS), values, max_size=5),
)
# Well-formed, so that they get past the parser to the rules and the database.
plausible = st.builds(
    lambda kind, text, number: json.dumps(
        {
            "type": kind,
            "word": text,
            "text": text,
            "reason": text,
            "number": number,
            "message": number,
        }
    ).encode(),
    st.sampled_from(["lock", "guess", "chat", "report"]),
    st.text(st.characters(), max_size=8),
    st.integers(min_value=1) | st.just(2**70),
)


def test_no_500_and_no_stuck_socket(remote_match):
    player, code = remote_match.first, remote_match.code
    # The client's pings use `random` on another thread, which Hypothesis objects to.
    with player.socket(code, ping_interval=None) as socket:

        @settings(max_examples=200, suppress_health_check=list(HealthCheck))
        @given(commands | plausible | st.binary(min_size=1, max_size=40))
        def send(message):
            headers = {"X-CSRFToken": player.client.cookies["csrftoken"]}
            reply = player.client.post(
                f"/api/games/{code}/commands", content=message, headers=headers
            )
            assert reply.status_code < 500
            socket.connection.send(message)
            assert socket.ask("ping")["type"] == "pong"

        send()
        assert not [frame for frame in socket.heard if "server_error" in frame]
    assert player.view(code)["status"] == "playing"
