"""`logitbook derive`: a derivative, worked out line by line."""

import argparse
import sys

HELP = "work out a gradient, Hessian or Jacobian, with each line proved"


def configure(command: argparse.ArgumentParser) -> None:
    example = 'such as "let A: n x n; let x: n; grad(x @ A @ x, x)", or - to read the input'
    command.add_argument("text", metavar="TEXT", help=example)
    command.add_argument(
        "--by",
        choices=("vectors", "indices"),
        default="vectors",
        help="the route (default: vectors)",
    )
    command.add_argument(
        "--latex", action="store_true", help="print the rows of an align environment"
    )
    command.add_argument("--code", action="store_true", help="print a NumPy function")


def run(options: argparse.Namespace) -> int:
    from logitbook.calculus.deriver import derive

    worked = derive(sys.stdin.read() if options.text == "-" else options.text, options.by)
    forms = [getattr(worked, form).strip() for form in ("latex", "code") if getattr(options, form)]
    print("\n\n".join(forms) or worked)
    return 0
