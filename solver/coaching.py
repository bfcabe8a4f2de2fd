from solver.review import WEAK

__all__ = ["WEAK"]
