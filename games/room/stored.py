from games.room.state import MILLISECOND

__all__ = ["MILLISECOND"]
