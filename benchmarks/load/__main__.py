"""python -m benchmarks.load WORK [--stack services] [--scale 0.1]"""

import resource
from argparse import ArgumentParser
from importlib import import_module

from benchmarks.site import throwaway_site


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.load")
    works = ["saturation", "crowd", "burst", "history", "seekers", "slow", "racers", "club"]
    parser.add_argument("work", choices=works)
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    parser.add_argument("--scale", type=float, default=1, help="a fraction, for a quick trial")
    options = parser.parse_args()
    if not 0.02 <= options.scale <= 1:
        parser.error("--scale must be from 0.02 to 1")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with throwaway_site(services=options.stack == "services"):
        # It uses models, so it has to follow Django's set-up.
        import_module(f"benchmarks.load.{options.work}").run(options.scale)


if __name__ == "__main__":
    main()
