"""Times `check` on the 80 claims of tests/cases/derivatives.json, as a reader would call it."""

import json
import statistics
import time
from pathlib import Path

import sympy as sp

from logitbook import check

ROWS = json.loads((Path(__file__).parents[1] / "tests/cases/derivatives.json").read_text("utf-8"))


def seconds(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), time.perf_counter() - start


def main():
    print(f"the first call, which starts the second process: {seconds(check, 'z == z')[1]:.2f} s")
    times = {}
    for row in ROWS:
        for answer, status in (("right", "proved"), ("wrong", "refuted")):
            claim = "\n".join([*row["let"], f"{row['ask']} == {row[answer]}"])
            verdict, times[f"{row['name']}, {answer}"] = seconds(check, claim)
            assert verdict.status == status, claim
    median, slowest = statistics.median(times.values()), max(times, key=times.get)
    print(f"{len(times)} claims: median {median:.3f} s, slowest {times[slowest]:.2f} s ({slowest})")

    z, y = sp.symbols("z y")
    p = 1 / (1 + sp.exp(-z))
    _, unit = seconds(sp.simplify, (-y * sp.log(p) - (1 - y) * sp.log(1 - p)).diff(z, 2))
    print(f"the median is {median / unit:.2f} times one scalar sympy.simplify ({unit:.2f} s)")


if __name__ == "__main__":
    main()
