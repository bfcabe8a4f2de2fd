from solver.review import LEVEL_SKILLS, Spread

__all__ = ["LEVEL_SKILLS", "Spread"]
