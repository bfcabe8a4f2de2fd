"""Room chat, and its moderation."""
