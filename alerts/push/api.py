from alerts.push.subscriptions import WANTED_KEY

__all__ = ["WANTED_KEY"]
