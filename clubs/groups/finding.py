from clubs.membership import path_of

__all__ = ["path_of"]
