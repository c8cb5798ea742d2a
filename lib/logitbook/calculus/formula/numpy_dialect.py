"""NumPy's language: one-dimensional vectors, indices from 0, and its spellings of things."""

import ast
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any

from .expression import (
    Binary,
    Derivative,
    Diag,
    Domain,
    Entry,
    Expr,
    Filled,
    Identity,
    Inverse,
    Key,
    MatMul,
    Named,
    Size,
    Sum,
    Symbol,
    Transpose,
    Variable,
    children,
    rational,
)
from .parser import Builder, Meaning, Reader, read
from .shapes import (
    ONE,
    Dim,
    Index,
    Shape,
    ShapeError,
    describe,
    long_axes,
)
from .vocabulary import FUNCTIONS, define_function

N = Dim("N", 0, "nml")
D = Dim("D", 0, "ijk")


def variable(name: str, shape: Shape, domain: Domain = Domain.REAL) -> Variable:
    return Variable(name, name, name, shape, domain)


w = variable("w", (D,))


def summed(a: Expr, axis: Expr | None = None) -> Expr:
    count = len(a.shape)
    if axis is None:
        for _ in range(count):
            a = _sum_over(a, 0)
        return a
    which = rational(axis)
    if which is None or which not in range(-count, count):
        raise ShapeError(f"{describe(a.shape)} has no such axis")
    return _sum_over(a, int(which) % count)


def _sum_over(a: Expr, axis: int) -> Expr:
    dim = a.shape[axis]
    index = Index(dim.letters[0], dim)
    keys: list[Key] = [":"] * len(a.shape)
    keys[axis] = 0 if dim == ONE else index
    return Entry(a, tuple(keys)) if dim == ONE else Sum(index, Entry(a, tuple(keys)))


def mean(a: Expr, axis: Expr | None = None) -> Expr:
    result, gone = summed(a, axis), list(long_axes(a.shape))
    for dim in long_axes(result.shape):
        gone.remove(dim)
    for dim in gone:
        result = Binary("/", result, Size(dim))
    return result


def flat(a: Expr) -> Expr:
    if len(long_axes(a.shape)) != 1:
        raise ShapeError(f"this needs a vector, not {describe(a.shape)}")
    return Entry(a, tuple(0 if dim == ONE else ":" for dim in a.shape))


def outer(a: Expr, b: Expr) -> Expr:
    return Binary("*", Entry(flat(a), (":", None)), flat(b))


def diag(a: Expr) -> Expr:
    if len(a.shape) == 2 and ONE in a.shape:
        raise ShapeError(f"NumPy's diag needs a 1-D vector or a square, not {describe(a.shape)}")
    return Diag(a)


def trace(a: Expr) -> Expr:
    if len(a.shape) != 2:
        raise ShapeError(f"trace needs a square matrix, not {describe(a.shape)}")
    return summed(diag(a))


def jac(f: Expr, by: Expr = w) -> Expr:
    if not isinstance(by, Symbol) or len(by.shape) > 1:
        raise ValueError("a derivative is taken by a named vector, such as w, z or p")
    if isinstance(by, Named) and _bypasses(f, by):
        raise ValueError(f"to differentiate by {by.name}, write the formula in terms of {by.name}")
    if len(f.shape) > 1:
        raise ShapeError(f"jac needs a number or a 1-D vector, not {describe(f.shape)}")
    return Derivative(Entry(f, (":", None)) if f.shape and by.shape else f, (by,))


def _bypasses(f: Expr, name: Named) -> bool:
    """Whether f also depends on w by another road, so that ∂f/∂name would be ambiguous."""
    inner = [f.definition] if isinstance(f, Named) else children(f)
    return f != name and (f == w or any(_bypasses(part, name) for part in inner))


def grad(f: Expr, by: Expr = w) -> Expr:
    if f.shape:
        raise ShapeError(f"grad and hess need a number, not {describe(f.shape)}; see sum and jac")
    return jac(f, by)


def _names() -> Mapping[str, Meaning]:
    names: dict[str, Meaning] = {
        **FUNCTIONS,
        "N": N,
        "D": D,
        "X": variable("X", (N, D)),
        "w": w,
        "y": variable("y", (N,), Domain.BINARY),
        "v": variable("v", (D,)),
        "lam": variable("lam", (), Domain.POSITIVE),
        "log": FUNCTIONS["ln"],
        "sigmoid": FUNCTIONS["sigma"],
        "expit": FUNCTIONS["sigma"],
    }
    for signature, body in {
        "log1p a": "log(1 + a)",
        "expm1 a": "exp(a) - 1",
        "square a": "a**2",
        "logit a": "log(a/(1 - a))",
        "softplus a": "log(1 + exp(a))",
        "logaddexp a b": "log(exp(a) + exp(b))",
        "maximum a b": "(a + b + abs(a - b))/2",
        "minimum a b": "(a + b - abs(a - b))/2",
    }.items():
        name, *letters = signature.split()
        names[name] = define_function(name, name, letters, body, names)

    one, two, sizes = (Expr,), (Expr, Expr), ((Dim,), (Dim, Dim))
    names |= {
        "sum": Builder(summed, (one, two), "sum(a) or sum(a, axis)"),
        "mean": Builder(mean, (one, two), "mean(a) or mean(a, axis)"),
        "ones": Builder(lambda *dims: Filled(1, dims), sizes, "ones(N) or ones((N, D))"),
        "zeros": Builder(lambda *dims: Filled(0, dims), sizes, "zeros(N) or zeros((N, D))"),
        "ones_like": Builder(lambda a: Filled(1, a.shape), (one,), "ones_like(a)"),
        "eye": Builder(Identity, ((Dim,),), "eye(N) or eye(D)"),
        "diag": Builder(diag, (one,), "diag(a)"),
        "trace": Builder(trace, (one,), "trace(A)"),
        "outer": Builder(outer, (two,), "outer(a, b)"),
        "dot": Builder(MatMul, (two,), "dot(a, b)"),
        "transpose": Builder(Transpose, (one,), "transpose(A)"),
        "ravel": Builder(flat, (one,), "ravel(a)"),
        "inv": Builder(Inverse, (one,), "inv(A)"),
        "solve": Builder(lambda A, b: MatMul(Inverse(A), b), (two,), "solve(A, b)"),
        "grad": Builder(grad, (one, two), "grad(f)"),
        "hess": Builder(lambda f, by=w: jac(grad(f, by), by), (one, two), "hess(f)"),
        "jac": Builder(jac, (one, two), "jac(f, w)"),
    }
    names |= {"identity": names["eye"], "matmul": names["dot"], "flatten": names["ravel"]}
    for name, text in {
        "z": "X @ w",
        "p": "sigmoid(z)",
        "L": "-sum(y*log(p) + (1 - y)*log(1 - p))",
        "r": "p*(1 - p)",
        "R": "diag(r)",
        "g": "grad(L)",
        "H": "hess(L)",
    }.items():
        names[name] = Named(name, name, name, read(text, names))
    return MappingProxyType(names)


class NumPyReader(Reader):
    """Adds methods, `axis=`, shapes in brackets, `len`, `.shape` and `.reshape` to the language."""

    def read(self, node: ast.expr) -> Any:
        match node:
            case ast.Call(ast.Name("len"), [array], []):
                return self.axis(array, 0)
            case ast.Subscript(ast.Attribute(array, "shape"), ast.Constant(int(axis))):
                return self.axis(array, axis)
            case ast.Call(ast.Attribute(array, "reshape"), arguments, []):
                lengths = "".join(map(ast.unparse, arguments)).strip("()").replace(", ", "")
                if keys := RESHAPES.get(lengths):
                    return Entry(flat(self.formula(array)), keys)
            case ast.Call(ast.Name("ones" | "zeros") as f, [ast.Tuple(sizes)], []):
                return self.call(f, sizes)
            case ast.Call(f, arguments, [] | [ast.keyword("axis")] as keywords):
                arguments = [*arguments, *(keyword.value for keyword in keywords)]
                if isinstance(f, ast.Attribute) and f.attr in METHODS:
                    return self.call(ast.copy_location(ast.Name(f.attr), f), [f.value, *arguments])
                return self.call(f, arguments)
        return super().read(node)

    def axis(self, array: ast.expr, axis: int) -> Dim:
        shape = self.formula(array).shape
        if axis >= len(shape) or shape[axis] == ONE:
            raise ShapeError(f"{describe(shape)} has no long axis {axis}")
        return shape[axis]


RESHAPES: dict[str, tuple[Key, ...]] = {"-11": (":", None), "1-1": (None, ":"), "-1": (":",)}
"""(-1, 1), (1, -1) and (-1), with their punctuation removed."""
METHODS = ("sum", "mean", "dot", "transpose", "ravel", "flatten", "trace")
NUMPY_NAMES = _names()


def numpy_formula(plain: str, names: Mapping[str, Meaning] = NUMPY_NAMES) -> Expr:
    return read(plain, names, NumPyReader)
