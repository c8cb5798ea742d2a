"""One kernel, under limits of time and memory. It is a guard against accidents, not a sandbox."""

import contextlib
import itertools
import math
import os
import subprocess
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

from logitbook.runtime import ThisInterpreter

WATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Limits:
    cell_seconds: float
    seconds: float
    megabytes: float


class Stopped(Exception):
    """The kernel is gone. The message says why, and follows the words "Cell 3"."""


class Kernel:
    def __init__(self, client: NotebookClient, pid: int, megabytes: float) -> None:
        self._client, self._megabytes = client, megabytes
        self._process = psutil.Process(pid)
        self._family = {self._process}
        self._deadline, self._overrun, self._reason = math.inf, "", ""
        self._reply: dict[str, Any] = {}
        client.on_cell_executed = lambda execute_reply, **_: self._reply.update(execute_reply)

    def run(self, source: str, seconds: float) -> str:
        """What the code raised, or "" if it ran to its end."""
        self._overrun = f"was stopped after {seconds:.3g} s"
        self._deadline = time.monotonic() + seconds
        try:
            self._client.execute_cell(new_code_cell(source), 0, store_history=False)
        except DeadKernelError:
            raise Stopped(self._reason or "crashed the kernel") from None
        finally:
            self._deadline = math.inf
        if self._reason:
            raise Stopped(self._reason)
        reply = self._reply["content"]
        if reply["status"] == "ok":
            return ""
        if reply.get("ename") == "StdinNotImplementedError":
            return "asked for input, and nobody is there to type"
        detail = str(reply.get("evalue", ""))[:200].encode(errors="replace").decode()
        return f"raised {str(reply.get('ename'))[:100]}: {detail}".rstrip(": .")

    def watch(self, done: threading.Event) -> None:
        """Kills, because a loop can swallow an interrupt and a long product never sees one."""
        ticks = itertools.count()
        while not done.wait(WATCH_SECONDS):
            if next(ticks) % 10 == 0:  # This reads the whole table of processes.
                self._find_children()
            used = 0
            for process in list(self._family):
                try:
                    used += process.memory_info().rss
                except psutil.Error:
                    self._family.discard(process)
            too_big = used > self._megabytes * 1e6
            if too_big or time.monotonic() > self._deadline:
                self._reason = f"used over {self._megabytes:g} MB" if too_big else self._overrun
                break
        self._find_children()
        for process in self._family:
            with contextlib.suppress(psutil.Error):
                process.kill()

    def _find_children(self) -> None:
        with contextlib.suppress(psutil.Error):
            self._family.update(self._process.children(recursive=True))


@contextlib.contextmanager
def kernel(scratch: Path, megabytes: float) -> Iterator[Kernel]:
    (folder := scratch / "work").mkdir(exist_ok=True)
    client = NotebookClient(
        new_notebook(cells=[new_code_cell()]),
        kernel_name="python3",
        kernel_manager_class=ThisInterpreter,
        extra_arguments=["--IPKernelApp.capture_fd_output=False"],
        allow_errors=True,
        record_timing=False,
        store_widget_state=False,
        shutdown_kernel="immediate",
    )
    environment = os.environ | {
        "IPYTHONDIR": str(scratch / "ipython"),  # without the teacher's start-up files
        "MPLBACKEND": "agg",
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "PIP_NO_INDEX": "1",  # A forgotten %pip line should not install into the teacher's Python.
    }
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with client.setup_kernel(cwd=folder, env=environment, **silent):
        manager: Any = client.km
        running, done = Kernel(client, manager.provisioner.pid, megabytes), threading.Event()
        watcher = threading.Thread(target=running.watch, args=[done], daemon=True)
        watcher.start()
        try:
            yield running
        finally:
            done.set()
            watcher.join()
