from hosting.lookup import games, groups, log, players  # noqa: F401 - each registers its pages
