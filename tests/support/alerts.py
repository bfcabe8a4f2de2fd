"""Alerts in this process: the sender's own steps, with a call in place of the network."""

from datetime import timedelta

from alerts.models import Kind
from alerts.push import outbox, sender
from games.room import overdue
from tests.support.push import Device

ORIGIN = "https://push.example"


class Phones:
    def __init__(self, clock):
        self.clock, self.devices = clock, {}

    def of(self, player, **fields):
        device = Device(ORIGIN).subscribe(player, **fields)
        self.devices[device.as_json()["endpoint"]] = device
        return device

    def post(self, delivery):
        request = delivery.request
        status, headers = self.devices[request.endpoint].take(request.headers, request.body)
        return sender.Answer(status, timedelta(seconds=headers.get("Retry-After", 0)))

    def ring(self, looking=False, **after):
        """Let time pass, then send what is due. Returns the titles."""
        self.clock.jump(**after)
        overdue.bring_up_to_date(overdue.overdue_games())
        titles = []
        for alert in outbox.claim(1000):
            if delivery := sender.prepare(alert, is_looking=looking):
                sender.record(delivery, self.post(delivery))
                titles.append(self.devices[delivery.request.endpoint].titles()[-1])
        return titles


def choose(player, *, without=(), quiet=None, **more):
    """Saves the alerts page."""
    form = {kind: "on" for kind in Kind.values if kind not in {*without, Kind.STREAK, Kind.DAILY}}
    if quiet:
        form |= {"quiet": "on", "quiet_from": quiet[0], "quiet_until": quiet[1]}
    return player.submit("/alerts", form | more)
