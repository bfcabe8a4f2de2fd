from ladder.jobs import INTERVAL, attend_to_sockets, pair_everyone

__all__ = ["INTERVAL", "attend_to_sockets", "pair_everyone"]
