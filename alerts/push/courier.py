from alerts.push.sender import INTERVAL, send_what_is_due, stop

__all__ = ["INTERVAL", "send_what_is_due", "stop"]
