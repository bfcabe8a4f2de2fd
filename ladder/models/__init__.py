from ladder.models import ratings, seeks

__all__ = ["ratings", "seeks"]
