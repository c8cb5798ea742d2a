"""Spoils the book's own steps. Whatever becomes false must be rejected."""

import random
from dataclasses import replace

import pytest

from logitbook.calculus.formula import checked, rational, rebuilt
from logitbook.calculus.formula.expression import (
    Binary,
    Constant,
    MatMul,
    Negative,
    Symbol,
    Transpose,
    children,
    underlying,
)
from logitbook.calculus.formula.shapes import ShapeError
from logitbook.calculus.prover.proof import SymbolicProof, prove
from logitbook.calculus.prover.trials import Trials
from logitbook.calculus.prover.verdict import verify
from logitbook.publishing.steps import derivations


def sign(e):
    if isinstance(e, Binary) and e.op in "+-":
        yield replace(e, op="+" if e.op == "-" else "-")
    elif isinstance(e, Negative):
        yield e.operand
    elif isinstance(e, Symbol):
        yield Negative(e)


def transpose(e):
    if len(e.shape) == 2:
        yield e.operand if isinstance(e, Transpose) else Transpose(e)


def complement(e):
    try:
        if underlying(e).name in ("p", "P"):
            yield Binary("-", Constant(1), e)
    except ValueError:
        return


def dropped_factor(e):
    if isinstance(e, MatMul) or (isinstance(e, Binary) and e.op in ("*", "/")):
        yield from (e.left, e.right)


def mutants(e, spoil):
    """`e`, spoilt in one place, for each place where the result can be written down."""
    yield from spoil(e)
    for place, child in enumerate(children(e)):
        for spoilt in mutants(child, spoil):
            others = iter([spoilt if k == place else c for k, c in enumerate(children(e))])
            try:
                yield checked(rebuilt(e, lambda _, others=others: next(others)))
            except (ShapeError, ValueError, AttributeError):
                continue


@pytest.mark.build
def test_false_mutants_are_rejected(chapter):
    steps = [step for derivation in derivations(chapter) for step in derivation.steps]
    assert len(steps) >= 4
    rng, false = random.Random(chapter.stem), 0
    for step in steps:
        for spoil in (sign, transpose, complement, dropped_factor):
            found = list(mutants(step.right, spoil))
            # A mutant of the wrong shape is too easy a catch, so it is the second choice.
            found = [e for e in found if e.shape == step.right.shape] or found
            if not found:
                continue
            mutant = rng.choice(found)
            claim, where = (step.left, mutant, step.given), (spoil.__name__, step.reason)
            # A plain 0 stands for zeros of any shape.
            if mutant.shape != step.left.shape and 0 not in map(rational, claim[:2]):
                assert verify(*claim).status == "shape_error", where
            elif failure := Trials(*claim).confirm():  # Some mutants are true, such as Hᵀ for H.
                false += 1
                # With a general inverse, the search for a proof that does not exist takes minutes.
                if any(condition.kind == "invertible" for condition in step.given):
                    expected = ("refuted", "undefined") if failure.problem else ("refuted",)
                    assert verify(*claim).status in expected, where
                else:
                    assert not isinstance(prove(*claim), SymbolicProof), where
    assert false >= len(steps)
