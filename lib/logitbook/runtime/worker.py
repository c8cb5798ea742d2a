"""The program behind `within`: takes calls on its input, and answers on its output.

It ends when a call overruns, and when its input closes, as it does when the caller is killed.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue


def listen(jobs: SimpleQueue[bytes]) -> None:
    try:
        while True:
            sys.path[:], job = pickle.load(sys.stdin.buffer)
            jobs.put(job)
    finally:
        os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The caller decides what Ctrl-C means.
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=listen, args=[jobs], daemon=True).start()
    with open(os.dup(1), "wb") as answers, open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 1)
        while True:
            try:
                seconds, function, arguments = pickle.loads(jobs.get())  # Imports are not timed.
                # This timer is a C thread, so it fires even while Python's own cannot run.
                faulthandler.dump_traceback_later(seconds, exit=True, file=nowhere)
                answer = pickle.dumps((None, function(*arguments)))
            except Exception as error:
                answer = pickle.dumps((error, None))
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()


if __name__ == "__main__":
    serve()
