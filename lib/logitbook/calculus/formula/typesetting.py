"""Typesets a formula as a textbook would: bold arrays, and only the brackets that are needed."""

from typing import Any

from .brackets import (
    Binds,
    Piece,
    at_least,
    bracketed,
    closed,
    is_bare,
    juxtaposed,
    length,
    number,
    raised,
    tall,
)
from .expression import (
    Applied,
    At,
    Binary,
    Call,
    Condition,
    Constant,
    Delta,
    Derivative,
    Determinant,
    Diag,
    Domain,
    Entry,
    Expr,
    Filled,
    Function,
    Identity,
    Inverse,
    Key,
    Marked,
    MatMul,
    Named,
    Negative,
    Pi,
    Product,
    Size,
    Sum,
    Symbol,
    Tabulated,
    Transpose,
    Variable,
)
from .lettering import symbol_tex
from .shapes import ONE, Dim, Index, long_axes
from .walks import is_row, rational

RELATIONS = {"<": "<", ">": ">", "<=": r"\le", ">=": r"\ge", "==": "=", "!=": r"\ne"}
SHORT = 9
"""The most symbols that sit well above a derivative's bar."""


def latex(e: Expr) -> str:
    return piece(e).tex


def limits(index: Index) -> str:
    if index.brief:
        return f"_{{{index.name}}}"
    last = index.dim.name if index.dim.first else f"{index.dim.name}-1"
    return f"_{{{index.name}={index.dim.first}}}^{{{last}}}"


def subscript(keys: list[Key]) -> str:
    names = [key.name if isinstance(key, Index) else str(key) for key in keys]
    return "_{" + ("," if ":" in names else " ").join(names) + "}"


def picked(e: Entry) -> list[Key]:
    """The keys that are written down: none for an axis of length 1."""
    keys = [key for key in e.keys if key is not None]
    return [key for key, dim in zip(keys, e.array.shape, strict=True) if dim != ONE]


def stretched(e: Expr, beside: Expr) -> Piece:
    """A number that meets an array entry by entry is written as a multiple of the ones."""
    part = piece(e)
    if e.shape or not beside.shape:
        return part
    if part.tex in ("0", "1"):
        return Piece(rf"\mathbf{{{part.tex}}}")
    return juxtaposed(part, Piece(r"\mathbf{1}"))


def inline(e: Expr) -> str:
    """With a slash for a fraction, as befits an exponent."""
    if isinstance(e, Binary) and e.op == "/":
        top, bottom = at_least(Binds.SIGNED, piece(e.left)), at_least(Binds.POWER, piece(e.right))
        return f"{top.tex}/{bottom.tex}"
    return latex(e)


def binary(e: Binary) -> Piece:
    left, right = piece(e.left), piece(e.right)
    match e.op:
        case "+" | "-":
            right = at_least(Binds.ENTRYWISE, stretched(e.right, e.left))
            return Piece(f"{stretched(e.left, e.right).tex} {e.op} {right.tex}", Binds.SUM)
        case "*" if e.left.shape and e.right.shape:
            a, b = (
                at_least(Binds.FRACTION if isinstance(side, MatMul) else binds, piece(side))
                for side, binds in ((e.left, Binds.SIGNED), (e.right, Binds.PRODUCT))
            )
            binds = Binds.SIGNED if a.binds == Binds.SIGNED else Binds.ENTRYWISE
            # A leading sign must not hide the ⊙ from a product that follows.
            return Piece(rf"{closed(a).tex} \odot {b.tex}", binds, binds == Binds.SIGNED)
        case "*":
            if isinstance(e.left, MatMul) and not e.left.shape:
                left = Piece(bracketed(left.tex))
            return juxtaposed(left, right)
        case "/":
            if isinstance(e.left, Negative):
                return piece(Negative(Binary("/", e.left.operand, e.right)))
            bar = r"\tfrac" if rational(e) is not None else r"\frac"
            top = stretched(e.left, e.right).tex
            return Piece(f"{bar}{{{top}}}{{{right.tex}}}", Binds.FRACTION)
        case _:
            return raised(left, (r"\odot " if e.left.shape else "") + inline(e.right))


def call(e: Call) -> Piece:
    f, first = e.function, piece(e.arguments[0])
    inside = ", ".join(map(latex, e.arguments))
    if f.order:
        primes = "'" * f.order
        return Piece(f"{f.tex or 'abs'}{primes}{bracketed(inside)}")
    if f.name == "sqrt":
        return Piece(rf"\sqrt{{{inside}}}", Binds.POWER)
    if f.name == "abs":
        return Piece(rf"\left|{inside}\right|")
    if f.name == "exp" and not e.shape and not tall(exponent := inline(e.arguments[0])):
        return Piece(f"e^{{{exponent}}}", Binds.POWER)
    if f.name in ("ln", "sinh", "cosh", "tanh") and is_bare(first):
        return Piece(f"{f.tex} {inside}", Binds.PRODUCT, open_ended=True)
    return Piece(f.tex + bracketed(inside))


def derivative(e: Derivative) -> Piece:
    d = "d" if e.ordinary else r"\partial "
    order = len(e.by)
    if order > 1 and len(set(e.by)) == 1:
        bottom = f"{d}{raised(piece(e.by[0]), str(order)).tex}"
    else:
        bottom = r"\,".join(d + latex(by) for by in e.by)
    if order > 1:
        d += f"^{{{order}}}"
    top = piece(e.top)
    if not tall(top.tex) and length(top.tex) <= SHORT:
        top = top if isinstance(e.top, Call) else at_least(Binds.POWER, top)
        return Piece(rf"\frac{{{d}{top.tex}}}{{{bottom}}}", Binds.FRACTION)
    if not isinstance(e.top, Sum | Call):
        top = Piece(bracketed(top.tex)) if top.binds < Binds.ATOM else top
    return Piece(rf"\frac{{{d}}}{{{bottom}}}{top.tex}", Binds.PRODUCT, open_ended=True)


def lying(e: Expr, as_row: bool) -> Piece:
    """A 1-D vector is a column or a row, as its place in a product demands."""
    if len(e.shape) != 1 or is_row(e, implied=True) == as_row:
        return piece(e)
    match e:
        case Transpose(operand):
            return piece(operand)
        case Negative(operand):
            return Piece("-" + at_least(Binds.PRODUCT, lying(operand, as_row)).tex, Binds.SIGNED)
        case Binary("*", factor, vector) if not factor.shape:
            return juxtaposed(piece(factor), lying(vector, as_row))
    return piece(Transpose(e))


def applied(e: Applied) -> Piece:
    name, options = e.word.name, dict(e.options)
    words: list[Any] = [name, *e.arguments]
    match words:
        case "dot" | "inner" | "solve" | "diag" | "logdet", *_:
            return piece(e.meaning)
        case "d", a, _:
            return Piece(r"\mathrm{d}" + at_least(Binds.ATOM, piece(a)).tex, Binds.FRACTION, True)
        case "outer", a, b:
            return juxtaposed(lying(a, as_row=False), lying(b, as_row=True))
        case "matrix_power", a, k:
            return raised(piece(a), latex(k))
        case "norm", a if options.keys() <= {"ord"}:
            kind = "_{1}" if options.get("ord") == 1 else "_{F}" if a.shape[1:] else ""
            return Piece(rf"\lVert {latex(a)}\rVert{kind}")
        case "grad" | "hess", f, by if by.shape:
            sign = rf"\nabla{'^{2}' if name == 'hess' else ''}_{{{latex(by)}}}\,"
            return Piece(sign + at_least(Binds.POWER, piece(f)).tex, Binds.PRODUCT, open_ended=True)
        case "grad" | "hess" | "jac", f, by:
            return derivative(Derivative(f, (by,) * (2 if name == "hess" else 1)))
        case _, a, b if name in RELATIONS:
            return Piece(bracketed(f"{latex(a)} {RELATIONS[name]} {latex(b)}", "[", "]"))
    written = [latex(a) if isinstance(a, Expr) else rf"\text{{{a}}}" for a in e.arguments]
    written += [rf"\text{{{key}={value}}}" for key, value in options.items()]
    shown = {"trace": "tr", "maximum": "max", "minimum": "min"}.get(name, name).replace("_", r"\_")
    return Piece(rf"\operatorname{{{shown}}}" + bracketed(", ".join(written)))


def marked(e: Marked) -> Piece:
    inner = piece(e.operand)
    if e.style == "group":
        return Piece(bracketed(inner.tex))
    if e.style == "brace":
        inner = at_least(Binds.PRODUCT, inner)
        tex = rf"\mathord{{\underbrace{{{inner.tex}}}_{{\text{{{e.text}}}}}}}"
        return Piece(tex, Binds.PRODUCT)
    assert isinstance(e.operand, Entry)
    return Piece(e.text + subscript([key for key in picked(e.operand) if key != ":"]))


def with_subscript(tex: str, keys: list[Key]) -> Piece:
    return Piece((f"{{{tex}}}" if "_" in tex else tex) + subscript(keys), Binds.ATOM)


def piece(e: Expr) -> Piece:
    match e:
        case Constant(value):
            return number(value)
        case Pi():
            return Piece(r"\pi")
        case Size(dim):
            return Piece(symbol_tex(dim.name, ()))
        case Symbol():
            return Piece(e.tex, Binds.POWER if "^" in e.tex or "'" in e.tex else Binds.ATOM)
        case Filled(value):
            return Piece(rf"\mathbf{{{value}}}")
        case Identity():
            return Piece(r"\mathbf{I}")
        case Delta(i, j):
            return Piece(r"\delta" + subscript([i, j]))
        case Negative(operand):
            inner = at_least(Binds.PRODUCT, piece(operand))
            return Piece("-" + inner.tex, Binds.SIGNED, inner.open_ended)
        case Binary():
            return binary(e)
        case MatMul(left, right):
            after = lying(right, as_row=False)
            if isinstance(right, MatMul):
                after = Piece(bracketed(after.tex))
            return juxtaposed(lying(left, as_row=True), after)
        case Transpose(operand):
            return raised(piece(operand), r"\top")
        case Inverse(operand):
            return raised(piece(operand), "-1")
        case Determinant(operand):
            return Piece(r"\det" + bracketed(latex(operand)))
        case Applied():
            return applied(e)
        case Diag(operand):
            return Piece(r"\operatorname{diag}" + bracketed(latex(operand)))
        case Call():
            return call(e)
        case Entry(array):
            keys = picked(e)
            if all(key == ":" for key in keys):
                return piece(Transpose(array) if e.keys == (None, ":") else array)
            if isinstance(array, Symbol):
                whole = ":" in keys
                part = with_subscript(array.tex if whole else array.entry_tex, keys)
                return part._replace(binds=piece(array).binds)
            return Piece(bracketed(latex(array), "[", "]") + subscript(keys))
        case Tabulated(indices, body):
            return Piece(bracketed(latex(body), "[", "]") + subscript(list(indices)))
        case Sum(index, body) | Product(index, body):
            sign = r"\sum" if isinstance(e, Sum) else r"\prod"
            term = at_least(Binds.PRODUCT, piece(body)).tex
            return Piece(f"{sign}{limits(index)} {term}", Binds.PRODUCT, open_ended=True)
        case Derivative():
            return derivative(e)
        case At(body, variable, value):
            if isinstance(body, Named):
                return Piece(body.tex + bracketed(latex(value)))
            inner = at_least(Binds.FRACTION, piece(body))
            where = f"{variable.tex}={latex(value)}"
            return Piece(rf"\left.{inner.tex}\right|_{{{where}}}", Binds.FRACTION)
        case Marked():
            return marked(e)
    raise TypeError(e)


def side_tex(e: Expr, beside: Expr) -> str:
    """One side of an equation. A zero is bold when the other side is an array."""
    return stretched(e, beside).tex


def definition_tex(e: Named | Function) -> str:
    if isinstance(e, Function):
        assert e.body is not None
        return f"{latex(Call(e, e.parameters))} = {latex(e.body)}"
    if isinstance(e.definition, Tabulated):
        name = with_subscript(e.entry_tex, list(e.definition.indices)).tex
        return f"{name} = {latex(e.definition.body)}"
    return f"{e.tex} = {latex(e.definition)}"


def generic_entry(v: Variable) -> str:
    axes: list[Dim] = list(long_axes(v.shape))
    letters = [Index(dim.letters[axes[:k].count(dim)], dim) for k, dim in enumerate(axes)]
    return with_subscript(v.entry_tex, list(letters)).tex if axes else v.tex


def restriction_tex(v: Variable) -> str:
    """What the domain of a variable asks of it. A real variable has no restriction."""
    x = generic_entry(v)
    if v.domain == Domain.SUMS_TO_ONE:
        axes = long_axes(v.shape)
        return rf"\textstyle\sum_{axes[-1].letters[axes[:-1].count(axes[-1])]} {x} = 1"
    return {
        Domain.POSITIVE: f"{x} > 0",
        Domain.NONZERO: rf"{x} \ne 0",
        Domain.UNIT: f"0 < {x} < 1",
        Domain.BINARY: rf"{x} \in \{{0, 1\}}",
        Domain.SIGN: rf"{x} = \pm 1",
        Domain.COUNT: rf"{x} \in \{{0, 1, 2, \dots\}}",
        Domain.ONE_HOT: rf"{v.tex} \text{{ is one-hot}}",
        Domain.SYMMETRIC: rf"{v.tex} = {v.tex}^{{\top}}",
        Domain.INVERTIBLE: rf"\det {v.tex} \ne 0",
        Domain.DEFINITE: rf"{v.tex} \succ 0",
    }[v.domain]


def condition_tex(c: Condition) -> tuple[str, str]:
    """TeX, and the words that follow it."""
    if c.kind == "invertible":
        return latex(c.operand), " is invertible"
    relation = {"positive": ">", "nonnegative": r"\ge", "nonzero": r"\ne"}[c.kind]
    return f"{latex(c.operand)} {relation} 0", " in every entry" if c.operand.shape else ""
