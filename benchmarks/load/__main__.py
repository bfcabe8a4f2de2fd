"""python -m benchmarks.load WORK [--stack services] [--scale 0.1] [--baseline COMMIT]"""

import signal
from argparse import ArgumentParser
from importlib import import_module

from benchmarks.site import allow_many_files, throwaway_site


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.load")
    works = ["saturation", "crowd", "burst", "history", "seekers", "slow", "racers", "club"]
    parser.add_argument("work", choices=[*works, "greedy", "frozen"])
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    parser.add_argument("--scale", type=float, default=1, help="a fraction, for a quick trial")
    parser.add_argument("--baseline", help="with `crowd`, a commit to compare the restart with")
    options = parser.parse_args()
    if not 0.02 <= options.scale <= 1:
        parser.error("--scale must be from 0.02 to 1")
    if options.baseline and options.work != "crowd":
        parser.error("--baseline is only for crowd")
    if options.work == "frozen" and options.stack != "services":
        parser.error("frozen has several servers, so it needs --stack services")
    extra = {"baseline": options.baseline} if options.baseline else {}
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that its servers end with it.
    allow_many_files()
    with throwaway_site(services=options.stack == "services"):
        # It uses models, so it has to follow Django's set-up.
        import_module(f"benchmarks.load.{options.work}").run(options.scale, **extra)


if __name__ == "__main__":
    main()
