import re

import httpx

from tests.support.server import Server
from tests.support.services import free_port


class MeteredServer(Server):
    def start(self, *options):
        self.metrics_port = free_port()
        super().start("--metrics-port", str(self.metrics_port), *options)

    def outages(self):
        """Of the database."""
        text = httpx.get(f"http://127.0.0.1:{self.metrics_port}", trust_env=False).text
        found = re.search(r'wordgame_outages_total\{service="database"\} (\S+)', text)
        return float(found[1]) if found else 0
