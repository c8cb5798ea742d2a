"""Times `derive`, with its proofs, on tests/cases/derivatives.json, beside SymPy's bare `diff`."""

import json
import statistics
import time
from pathlib import Path

import sympy as sp

from logitbook import derive

ROWS = json.loads((Path(__file__).parents[1] / "tests/cases/derivatives.json").read_text("utf-8"))
n, m, k = sp.symbols("n m k", positive=True, integer=True)
A, B, X = (sp.MatrixSymbol(name, n, n) for name in "ABX")
a, b, x = (sp.MatrixSymbol(name, n, 1) for name in "abx")
C, y = sp.MatrixSymbol("C", m, n), sp.MatrixSymbol("y", m, 1)
# The rows that can be put to SymPy as they stand, and that it answers.
IN_SYMPY = {
    "linear": (a.T * x, x),
    "quadratic_form": (x.T * A * x, x),
    "least_squares": ((C * x - y).T * (C * x - y), x),
    "bilinear": (a.T * X * b, X),
    "trace_of_product": (sp.Trace(A * X), X),
    "trace_of_square": (sp.Trace(X * X * B), X),
    "inverse_form": (a.T * X.I * b, X),
}


def seconds(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def main():
    _, first = seconds(derive, "grad(w @ w)")
    print(f"the first call, which starts the second process: {first:.2f} s")
    bare = {name: seconds(sp.diff, *problem)[1] for name, problem in IN_SYMPY.items()}
    for by in ("vectors", "indices"):
        times, lines, lengths = {}, [], []
        for row in ROWS:
            worked, times[row["name"]] = seconds(derive, "\n".join([*row["let"], row["ask"]]), by)
            assert all(step.proved for step in worked.steps), row["name"]
            lines.append(len(worked.steps))
            lengths.append(len(worked.result) / len(row["right"]))
        slowest = max(times, key=times.get)
        ratio = statistics.median(times[name] / bare[name] for name in bare)
        print(f"by {by}: median {statistics.median(times.values()):.2f} s")
        print(f"  slowest {times[slowest]:.1f} s ({slowest})")
        print(f"  {ratio:.0f} times as long as diff, on its {len(bare)} rows")
        print(f"  lines: {sorted(lines)}")
        print(f"  the longest result is {max(lengths):.2f} times the textbook's")


if __name__ == "__main__":
    main()
