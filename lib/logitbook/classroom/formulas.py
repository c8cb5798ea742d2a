"""Marks a formula with the checker, so that any equivalent form passes."""

import re
from collections.abc import Mapping

from mpmath import mp

from logitbook.calculus.checker.chains import sides
from logitbook.calculus.checker.claims import SECONDS, judge, read_both
from logitbook.calculus.checker.dialect import NAMES, D, N, formula, variable
from logitbook.calculus.checker.hints import Doctor
from logitbook.calculus.checker.rewriting import DERIVATIVES
from logitbook.calculus.expression import Domain, Expr, Named
from logitbook.calculus.parser import Meaning
from logitbook.calculus.trials import DIGITS
from logitbook.calculus.typed import mended
from logitbook.calculus.verdict import Status
from logitbook.calculus.worker import within

from .exercise import Feedback, Formula

TARGET = "asked"
"""Stands for the target, so that a hint is about the answer and does not quote the question."""


def names_of(spec: Formula) -> dict[str, Meaning]:
    names = dict(NAMES)
    for name, description in spec.let.items():
        words = description.split()
        shape = tuple({"N": N, "D": D}[word] for word in words if word.isupper())
        names[name] = variable(name, shape, Domain(next(filter(str.islower, words), "real")))
    for name, text in {**spec.define, TARGET: spec.target}.items():
        names[name] = Named(name, name, name, formula(text, names))
    return names


def allowed_names(spec: Formula, names: Mapping[str, Meaning]) -> dict[str, Meaning]:
    banned = [names[word] for word in (*DERIVATIVES, *spec.without)]
    return {
        name: meaning
        for name, meaning in names.items()
        if (name in spec.using if isinstance(meaning, Expr) else meaning not in banned)
    }


def mark_formula(spec: Formula, answer: object) -> Feedback:
    if not isinstance(answer, str):
        return Feedback("unreadable", 'Give the formula as text, in quotes, like "X @ w".')
    names = names_of(spec)
    allowed = allowed_names(spec, names)
    try:
        # "g = X.T @ r" is read as its right side.
        text = sides(mended(answer))[-1]
        for word in re.findall(r"[^\W\d]\w*", text):
            if word in names and word not in allowed:
                quantities = ", ".join(spec.using)
                raise ValueError(f"Here the answer may not use {word}. Write it with {quantities}.")
        read_both(text, "0", allowed)
        return within(SECONDS, _judged, spec, text)
    except ValueError as error:
        return Feedback("unreadable", str(error))
    except TimeoutError:
        return Feedback("undecided", f"The checker gave up after {SECONDS} seconds.")


def _judged(spec: Formula, text: str) -> Feedback:
    names = names_of(spec)
    with mp.workdps(DIGITS):
        doctor = Doctor(names)
        for wrong in spec.wrong:
            if doctor.agree(wrong.answer, text) or wrong.answer.split() == text.split():
                return Feedback("wrong", wrong.hint, wrong.mistake)
    verdict = judge(TARGET, text, names)
    if verdict:
        return Feedback("right", "It is proved equal to the solution, for all sizes.")
    message = f"{verdict.hint} {verdict.counterexample or ''}".strip()
    message = message.replace("he left side", "he solution").replace("the right side", "yours")
    message = message.replace("and the right is", "and yours is").replace(
        f"`{TARGET}`", "the solution"
    )
    if verdict.status is Status.UNPROVED:
        return Feedback("undecided", message)
    return Feedback("wrong", message, verdict.mistake)
