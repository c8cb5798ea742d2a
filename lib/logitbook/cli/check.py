"""`logitbook check`: the verdict on a claim."""

import argparse
import sys

HELP = "prove or refute a formula; exit 0 only if proved"


def configure(command: argparse.ArgumentParser) -> None:
    example = 'such as "grad(L) == X.T @ (p - y)", or - to read the input'
    command.add_argument("claim", metavar="CLAIM", help=example)


def run(options: argparse.Namespace) -> int:
    from logitbook.calculus.checker import check

    verdict = check(sys.stdin.read() if options.claim == "-" else options.claim)
    print(verdict)
    return 0 if verdict else 1
