"""The inbox as JSON, and the socket that keeps the home page up to date."""
