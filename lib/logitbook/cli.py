"""The `logitbook` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import contextlib
import io
import subprocess
import sys
import threading
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from logitbook.commands import assign, fit, grade

__all__ = ["main"]


def build(options: argparse.Namespace) -> int:
    from .publishing import links, site, sources

    site.build(sources.find_book(), options.out, pdf=options.pdf)
    print(f"The book is at {options.out.resolve() / 'index.html'}")
    if options.pdf:
        print(f"The PDF is at {options.out.resolve() / links.PDF}")
    return 0


def read(options: argparse.Namespace) -> int:
    from .publishing import server, site, sources

    book = sources.find_book()
    out = book.workspace / "site"  # not "html", which a plain `jupyter-book build` may have filled
    site.build(book, out)
    with server.local_server(out) as running, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{running.server_port}/"
        print(f"The book is at {address} (Ctrl+C stops it)", flush=True)
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        running.serve_forever()
    return 0


def notebooks(options: argparse.Namespace) -> int:
    from .publishing import sources
    from .publishing.notebooks import export

    folder = options.folder.resolve()
    for name in export(sources.find_book(), folder):
        print(f"Kept your {name}. For a fresh copy, rename it and run this again.")
    print(f"The notebooks are in {folder}", flush=True)
    if not options.open:
        return 0
    # In a container the only user is often root, whom JupyterLab refuses unless told.
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", "index.ipynb"]
    with subprocess.Popen(command, cwd=folder) as lab:
        while True:
            # Ctrl+C reaches JupyterLab too, which asks before it stops.
            with contextlib.suppress(KeyboardInterrupt):
                return lab.wait()


def check(options: argparse.Namespace) -> int:
    from .calculus import checker

    verdict = checker.check(sys.stdin.read() if options.claim == "-" else options.claim)
    print(verdict)
    return 0 if verdict else 1


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="logitbook",
        description="A book on logistic regression's gradient, Hessian and Newton's method.",
    )
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("read", help="build the book if needed, and open it")
    command.set_defaults(run=read)

    command = commands.add_parser("build", help="write the book as a static site")
    command.add_argument(
        "--out", type=Path, default="_build/html", metavar="DIR", help="default: %(default)s"
    )
    command.add_argument("--pdf", action="store_true", help="also write DIR/logitbook.pdf")
    command.set_defaults(run=build)

    command = commands.add_parser("notebooks", help="write the pages as Jupyter notebooks")
    command.add_argument("folder", type=Path, metavar="DIR", help="your edits there are kept")
    command.add_argument("--open", action="store_true", help="then start JupyterLab")
    command.set_defaults(run=notebooks)

    fit.configure(commands.add_parser("fit", help="fit a logistic regression to your own file"))

    command = commands.add_parser("check", help="prove or refute a formula; exit 0 only if proved")
    command.add_argument(
        "claim", metavar="CLAIM", help='such as "grad(L) == X.T @ (p - y)", or - to read the input'
    )
    command.set_defaults(run=check)

    assign.configure(commands.add_parser("assign", help="write each student their own notebook"))
    grade.configure(commands.add_parser("grade", help="run and mark the notebooks handed in"))
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe may have no way to write σ, or the name of a column or a file.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser().parse_args(arguments)
    try:
        return int(options.run(options))
    except (ValueError, OSError) as error:
        print(f"logitbook: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("logitbook: interrupted", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
