from games.live.presence import forget_versions as forget
from games.live.presence import recall_version as recall

__all__ = ["forget", "recall"]
