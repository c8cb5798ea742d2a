"""`logitbook notebooks`: the pages as notebooks, and JupyterLab on them."""

import argparse
import contextlib
import subprocess
import sys
from pathlib import Path

from .kept_files import report_kept

HELP = "write the pages as Jupyter notebooks"


def configure(command: argparse.ArgumentParser) -> None:
    command.add_argument("folder", type=Path, metavar="DIR", help="your edits there are kept")
    command.add_argument("--open", action="store_true", help="then start JupyterLab")


def run(options: argparse.Namespace) -> int:
    from logitbook.publishing import export_notebooks, find_book

    folder = options.folder.resolve()
    report_kept(folder, export_notebooks(find_book(), folder))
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
