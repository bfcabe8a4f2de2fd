from ladder.models import Seek, WalkOut

__all__ = ["Seek", "WalkOut"]
