from games.live.presence import answer_roll_call as answer
from games.live.presence import is_looking, mark_polling

__all__ = ["answer", "is_looking", "mark_polling"]
