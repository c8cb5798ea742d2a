"""Processor time to prove and confirm each of the book's steps.

python benchmarks/steps.py
"""

import statistics
import time
from typing import Any

import sympy as sp

from logitbook.calculus.blackboard import derivation
from logitbook.calculus.prover.verdict import Verdict, verify
from logitbook.publishing.sources import find_book
from logitbook.publishing.steps import derivations


def yardstick() -> float:
    """Seconds for stock SymPy to simplify the second derivative of one sample's loss."""
    z, y = sp.symbols("z y")
    p = 1 / (1 + sp.exp(-z))
    start = time.process_time()
    sp.simplify((-y * sp.log(p) - (1 - y) * sp.log(1 - p)).diff(z, 2) - p * (1 - p))
    return time.process_time() - start


def main() -> None:
    seconds: list[float] = []

    def timed(*claim: Any) -> Verdict:
        start = time.process_time()
        verdict = verify(*claim)
        seconds.append(time.process_time() - start)
        return verdict

    vars(derivation)["verify"] = timed
    for page in find_book().pages:
        first = len(seconds)
        if list(derivations(page)):
            own = seconds[first:]
            print(f"{page.stem:28}{len(own):4} steps {sum(own):6.1f} s, slowest {max(own):5.2f} s")
    median, unit = statistics.median(seconds), yardstick()
    print(f"{len(seconds)} steps: median {median:.3f} s, mean {statistics.mean(seconds):.3f} s")
    print(
        f"{sum(s < 0.5 for s in seconds)} take under 0.5 s; the slowest takes {max(seconds):.2f} s"
    )
    print(
        f"The median step takes {median / unit:.2f} times one scalar sympy.simplify ({unit:.2f} s)"
    )


if __name__ == "__main__":
    main()
