import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from logitbook.runtime import within


def test_the_process_is_kept_after_a_result_and_after_an_error():
    first = within(30, os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        within(30, int, "x")
    assert within(30, os.getpid) == first != os.getpid()


@pytest.mark.parametrize("end", [(0.1, time.sleep, 60), (30, signal.raise_signal, signal.SIGKILL)])
def test_a_call_that_overruns_or_dies_is_a_timeout_and_the_next_one_works(end):
    first = within(30, os.getpid)
    with pytest.raises(TimeoutError):
        within(*end)
    assert within(30, os.getpid) != first


def test_one_long_integer_operation_is_stopped():
    with pytest.raises(TimeoutError):
        within(0.2, pow, 9, 9**9)


POOL = """
import multiprocessing, sys
from logitbook.runtime import within

def square(k):
    return within(30, pow, k, 2)

if __name__ == "__main__":
    assert square(3) == 9
    with multiprocessing.get_context(sys.argv[1]).Pool(2) as pool:
        print(pool.map(square, range(6)), square(7))
"""


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_it_works_in_a_pool_and_in_the_parent_afterwards(method, tmp_path):
    (script := tmp_path / "pool.py").write_text(POOL)
    done = subprocess.run([sys.executable, script, method], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[0, 1, 4, 9, 16, 25] 49\n", "")


@pytest.mark.parametrize(
    "then", ["time.sleep(600)", "within(600, time.sleep, 600)", "within(2, pow, 9, 9**9)"]
)
def test_no_process_outlives_a_killed_parent(then):
    code = "import os, time\nfrom logitbook.runtime import within\n"
    code += f"print(within(30, os.getpid), flush=True)\n{then}"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        time.sleep(0.3)
        parent.kill()

    def alive():
        try:
            return worker.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 30
    while alive() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not alive()
