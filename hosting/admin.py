from hosting import page_admin  # noqa: F401
from hosting.lookup import games, groups, log, players  # noqa: F401 - each registers its pages
