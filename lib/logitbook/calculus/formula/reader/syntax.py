"""The third stage: pairs up brackets and bars, and parses the tokens by grammar.lark."""

import re
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer

from logitbook.calculus.formula.limits import MOST_BRACKETS, MOST_LEVELS, TOO_DEEP

from .tokens import Names, Scanner

Syntax = Tree[Token]
OPENERS = ("_OPEN", "_CALL", "_INDEX", "_ANGLE", "SUPER")
ENDS_OPERAND = (
    *("NUMBER", "FRACTION", "LETTER", "ONES", "_CLOSE", "_END_BAR", "_END_NORM"),
    *("TRANSPOSE", "INVERSE_TRANSPOSE", "PRIME", "SUB", "ATTRIBUTE"),
)
PARTNERS = {"(": ")", "[": "]", "{": "}"}
KEYS = re.compile(r"\[(?: ?(?:-?\d+|:|\.\.\.|(?:\w+\.)?\w+|\d*:\d*) ?,?)+\]")


class Ready(Lexer):
    """The tokens are made before Lark sees them."""

    def __init__(self, _: object) -> None:
        pass

    def lex(self, *_: object) -> None:  # type: ignore[override]
        raise NotImplementedError


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="sum", parser="lalr", lexer=Ready, propagate_positions=True)


def _paired(tokens: list[Token], text: str) -> dict[int, int]:
    """Gives each bracket and bar its role, and returns where each bracket closes."""
    opened: list[int] = []
    closes: dict[int, int] = {}
    awaits_operand = ""  # The function or operator whose scripts are being read.
    for k, token in enumerate(tokens):
        before = tokens[k - 1].type if k else ""
        after_operand = before in ENDS_OPERAND and not awaits_operand
        inside = tokens[opened[-1]] if opened else None
        if (
            token.type in ("_BAR", "_NORM")
            and after_operand
            and inside
            and inside.type == token.type
        ):
            token.type = f"_END{token.type}"
            opened.pop()
        elif token.type == "_CLOSE":
            if not inside or inside.type not in OPENERS or PARTNERS.get(inside[-1], token) != token:
                raise ValueError(f"cannot read “{text}”: the “{token}” closes nothing")
            closes[opened.pop()] = k
        elif token.type in (*OPENERS, "_BAR", "_NORM"):
            if token == "(" and before == "ATTRIBUTE":
                tokens[k - 1].type, token.type = "METHOD", "_CALL"
            elif token == "[" and k and tokens[k - 1].endswith("sqrt"):
                raise ValueError("Write a higher root as a power, such as x**(1/3).")
            elif token.type == "_OPEN" and awaits_operand == "FUNCTION":
                token.type = "_CALL"
            elif token == "[" and after_operand and KEYS.match(text, token.start_pos or 0):
                token.type = "_INDEX"
            opened.append(k)
            if len(opened) > MOST_BRACKETS:
                raise ValueError(f"Brackets may be nested at most {MOST_BRACKETS} deep.")
        elif token.type == "EQUALS" and opened:
            token.type = "COMPARE"
        elif token.type == "COMPARE" and not opened:
            raise ValueError(f"“{token}” cannot be checked: only equalities can.")
        if token.type not in ("SUB", "TOP", "PRIME"):
            prefix = token.type in ("FUNCTION", "NABLA", "PARTIAL", "SUM", "PRODUCT")
            awaits_operand = token.type if prefix else ""
    if opened:
        raise ValueError(f"cannot read “{text}”: a “{tokens[opened[-1]][-1]}” was never closed")
    return closes


def _mark_derivatives(tokens: list[Token], closes: dict[int, int], start: int, end: int) -> None:
    """Tells the ∂ above a bar from those below it."""

    def is_at(k: int, *kinds: str) -> bool:
        return [token.type for token in tokens[k : k + len(kinds)]] == list(kinds)

    signs, k = [], start
    while k < end:
        if is_at(k, "_FRAC", "_OPEN", "PARTIAL") and is_at(closes[k + 1] + 1, "_OPEN", "PARTIAL"):
            tokens[k].type, tokens[closes[k + 1] + 2].type = "_DERIVATIVE", "_BY"
        if k in closes:
            _mark_derivatives(tokens, closes, k + 1, closes[k])
        elif tokens[k].type in ("PARTIAL", "_BY"):
            signs.append(k)
        k = closes.get(k, k) + 1
    under = [k > 0 and tokens[k - 1].type == "SLASH" for k in signs] + [False]
    for place, k in enumerate(signs):
        if under[place]:
            tokens[k - 1].type, tokens[k].type = "_OVER", "_BY"
        elif place and tokens[signs[place - 1]].type == "_BY" and not under[place + 1]:
            tokens[k].type = "_BY"


def tokenised(text: str, names: Names) -> list[Token]:
    tokens = Scanner(text, names).tokens()
    _mark_derivatives(tokens, _paired(tokens, text), 0, len(tokens))
    return tokens


def parsed(tokens: Sequence[Token], text: str) -> Syntax:
    parser = _parser().parse_interactive()
    try:
        for token in tokens:
            parser.feed_token(token)
        tree: Syntax = parser.feed_eof(tokens[-1] if tokens else None)
    except UnexpectedToken as error:
        raise ValueError(_stumble(error.token, tokens, text)) from None
    level = [tree]
    for _ in range(MOST_LEVELS):
        # Brackets and calls have a node for their list of arguments, which is no operation.
        inner = [part for node in level for part in node.children if isinstance(part, Tree)]
        level = [
            p
            for n in inner
            for p in (n.children if n.data == "arguments" else [n])
            if isinstance(p, Tree)
        ]
    if level:
        raise ValueError(TOO_DEEP)
    return tree


def _stumble(token: Token, tokens: Sequence[Token], text: str) -> str:
    read = [each for each in tokens if token.type == "$END" or each.start_pos < token.start_pos]  # type: ignore[operator]
    last = next((each for each in reversed(read) if each.type not in ("SUB", "TOP")), None)
    if last and last.type == "FUNCTION":
        advice = f"; for a letter of that name, add the line `let {last}: real`"
        return f"the function “{last}” has no argument{advice}"
    whole = text[tokens[0].start_pos : tokens[-1].end_pos] if tokens else text
    fault = "it stops too soon" if token.type == "$END" else f"“{token}” is out of place"
    return f"cannot read “{whole}”: {fault}"
