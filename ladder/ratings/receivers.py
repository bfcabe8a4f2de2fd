def connect() -> None:
    """Connect the receivers of signals."""
