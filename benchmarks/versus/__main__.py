"""python -m benchmarks.versus WORK [--baseline COMMIT] [--stack services] [--only WORD...]"""

from argparse import ArgumentParser
from contextlib import ExitStack
from importlib import import_module

from benchmarks.site import allow_many_files, throwaway_site
from benchmarks.versus import requests
from benchmarks.versus.servers import check_out, serve
from tests.support.server import ROOT


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.versus")
    parser.add_argument("work", choices=["requests", "idle", "invite", "weight"])
    parser.add_argument("--baseline", default="HEAD", help="the commit to compare with")
    parser.add_argument("--stack", choices=["embedded", "services"], default="embedded")
    only = "with `requests`, the rows whose names hold one of these words, such as socket or home"
    parser.add_argument("--only", nargs="+", default=(), metavar="WORD", help=only)
    parser.add_argument("--rounds", type=int, default=requests.ROUNDS, help="with `requests`")
    parser.add_argument("--language", default="en", help="with `requests`, the players' own")
    options = parser.parse_args()
    allow_many_files()
    with ExitStack() as stack:
        baseline = check_out(options.baseline, stack)
        stack.enter_context(throwaway_site(services=options.stack == "services"))
        servers = [serve(checkout, stack) for checkout in (ROOT, baseline)]
        if options.work == "requests":
            requests.run(servers, options.only, options.rounds, options.language)
        else:
            import_module(f"benchmarks.versus.{options.work}").run(servers)


if __name__ == "__main__":
    main()
