from ladder.sockets import websocket_urlpatterns

__all__ = ["websocket_urlpatterns"]
