"""Says what a reader's letters stand for, and what a condition asks of them."""

from collections.abc import Sequence

from logitbook.calculus.formula import (
    Condition,
    Domain,
    Entry,
    Expr,
    Named,
    Symbol,
    Variable,
    children,
    definition_tex,
    plain,
    symbol_tex,
)

from .display import display_math, math


def written_symbols(*formulas: Expr) -> list[Symbol]:
    found = ([e] if isinstance(e, Symbol) else written_symbols(*children(e)) for e in formulas)
    return list(dict.fromkeys(symbol for each in found for symbol in each))


def with_inputs(symbols: Sequence[Symbol]) -> list[Symbol]:
    """The variables, and then the definitions, each after those that it uses."""

    def needed(symbol: Symbol) -> list[Symbol]:
        inner = written_symbols(symbol.definition) if isinstance(symbol, Named) else []
        return [*(each for used in inner for each in needed(used)), symbol]

    found = dict.fromkeys(each for symbol in symbols for each in needed(symbol))
    return sorted(found, key=lambda symbol: isinstance(symbol, Named))


def _described(symbol: Symbol) -> str:
    if isinstance(symbol, Named):
        return display_math(definition_tex(symbol))
    assert isinstance(symbol, Variable)
    sizes = r" \times ".join(symbol_tex(dim.name, ()) for dim in symbol.shape)
    space = math(rf"{symbol.tex} \in \mathbb{{R}}" + (f"^{{{sizes}}}" if sizes else ""))
    return space if symbol.domain == Domain.REAL else f"{space} ({symbol.domain})"


def legend(symbols: Sequence[Symbol]) -> str:
    described = list(map(_described, with_inputs(symbols)))
    items = ["with", *(f"{symbol}," for symbol in described[:-1]), *described[-1:]]
    spans = " ".join(f'<span class="lb-part">{item}</span>' for item in items)
    return f'<p class="lb-legend">{spans}</p>' if described else ""


def sentence(condition: Condition) -> str:
    e = condition.operand
    while isinstance(e, Entry) and e.free and condition.kind != "invertible":
        e = e.array
    each = "each entry of " * (bool(e.shape) and condition.kind != "invertible")
    return f"{each}{plain(e)} is {condition.kind}"
