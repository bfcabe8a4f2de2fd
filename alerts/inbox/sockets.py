from alerts.inbox import INTERVAL, attend_to_sockets, websocket_urlpatterns

__all__ = ["INTERVAL", "attend_to_sockets", "websocket_urlpatterns"]
