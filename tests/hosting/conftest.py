from tests.support.moderators import moderator  # noqa: F401
