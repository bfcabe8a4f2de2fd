import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connections


def together(*actions):
    """Run the actions at the same moment, each on its own thread and database connection."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            start.wait()
            return action()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


def run_async(coroutine):
    """On a thread, because Playwright may have left a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
