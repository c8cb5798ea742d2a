"""Which of a claim's letters play the parts that the book's play, so that hints can use them."""

from collections.abc import Mapping, Sequence

from logitbook.calculus.formula import (
    FUNCTIONS,
    Call,
    Dim,
    Domain,
    Expr,
    MatMul,
    Named,
    Variable,
    book_names,
    formula,
    long_axes,
    unwrapped,
)

Roles = Mapping[str, Sequence[Expr | Dim]]
"""Those who could play each part. M is any matrix, t any number, and n any size."""


def roles(nodes: Sequence[Expr]) -> Roles:
    """`nodes` are all the parts of a claim."""
    book = book_names()
    variables = [e for e in nodes if isinstance(e, Variable)]
    sizes = list(dict.fromkeys(dim for v in variables for dim in long_axes(v.shape)))
    cast: dict[str, Sequence[Expr | Dim]] = {
        "M": [v for v in variables if len(long_axes(v.shape)) == 2],
        "t": [v for v in variables if not v.shape],
        "n": sizes,
        "N": sizes,
        "y": [v for v in variables if v.domain == Domain.BINARY],
    }
    hidden = {e.name for e in nodes if isinstance(e, Variable | Named) and e != book.get(e.name)}
    if book["w"] in nodes and book["X"] in nodes and not hidden & set("zprRH"):
        names = [*"XwzprRHN", *({"y"} - hidden), *(["L"] if book["L"] in nodes else [])]
        return cast | {name: [e] for name in names if isinstance(e := book[name], Expr | Dim)}
    for p in nodes:
        if isinstance(call := unwrapped(p), Call) and call.function == FUNCTIONS["sigma"]:
            r = formula("p*(1 - p)", {"p": p})
            cast |= {"p": [p], "z": call.arguments, "r": [r]}
            if len(p.shape) == 1:
                cast["R"] = [formula("diag(r)", {**book, "r": r})]
            if isinstance(z := unwrapped(call.arguments[0]), MatMul) and z.left in cast["M"]:
                cast |= {"X": [z.left], "w": [z.right], "N": z.left.shape[:1]}
            break
    return cast
