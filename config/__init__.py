"""Settings, routes, the ASGI application and the `wordgame` command."""
