"""The admin's pages for players, games and groups, and its log. Each draws on several apps."""
