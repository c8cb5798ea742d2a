import os
import signal
import time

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
