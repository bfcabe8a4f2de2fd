from alerts.push.webpush import is_refused_by_apple

__all__ = ["is_refused_by_apple"]
