from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """The name is part of what signs a session, so it has to match the stock class's."""

    def _validate_session_key(self, key: str | None) -> bool:
        # A cookie can spell a NUL, which PostgreSQL refuses to look up.
        return bool(key and len(key) >= 8 and key.isascii() and key.isalnum())
