"""The forms that stand, on the site, in place of a page's empty `data-workbench` or `data-loss`."""

import re
from html import escape

from logitbook.calculus.blackboard import script

EMPTY = re.compile(r'^<div data-(workbench|loss)(?:="([^"]*)")?></div>$', re.MULTILINE)
AS_TYPED = 'autocapitalize="off" autocorrect="off" spellcheck="false"'
EXAMPLES = {
    "Least squares": "let A: m x n\nlet x: n\nlet b: m\n∇_x ‖Ax − b‖²",
    "Softmax": (
        "let X: m x n\nlet W: n x k\nlet Y: m x k one-hot\nlet P = softmax(X @ W, axis=1)\n"
        "grad(-sum(Y*log(P)), W)"
    ),
    "A Gaussian": (
        "let x, mu: n\nlet Sigma: n x n positive definite\nlet r = x - mu\n"
        r"\nabla_\Sigma (\log\det\Sigma + r^\top \Sigma^{-1} r)"
    ),
    "Backpropagation": (
        "let W1: k x n\nlet W2: h x k\nlet x: n\nlet y: h\nlet a = tanh(W1 @ x)\n"
        "let r = W2 @ a - y\ngrad(r @ r / 2, W1)"
    ),
    "Find the mistake": "let A: n x n\nlet x: n\n∇_x xᵀAx = 2Ax",
    "Is it convex?": "let A: m x n\nlet x: n\nlet q = softmax(A @ x)\nconvex(logsumexp(A @ x), x)",
}
LABELS = {"binary": "0 or 1", "sign": "−1 or 1", "real": "any number (here 0 or 1)"}


def _attribute(text: str) -> str:
    return escape(text).replace("\n", "&#10;")


def _workbench() -> str:
    examples = "".join(
        f'<button type="button" data-example="{_attribute(text)}">{name}</button>'
        for name, text in EXAMPLES.items()
    )
    routes = "".join(
        f'<label><input type="radio" name="by" value="{by}"{checked}> by {by}</label>'
        for by, checked in (("vectors", " checked"), ("indices", ""))
    )
    example = "let A: n x n&#10;let x: n&#10;grad(x @ A @ x, x)"
    return (
        f'<div class="box-examples" role="group" aria-label="Examples">{examples}</div>'
        f'<textarea name="answer" rows="6" aria-label="Your formula" placeholder="{example}" '
        f"{AS_TYPED}></textarea>"
        '<div class="box-row"><button type="submit" title="Ctrl+Enter" disabled>'
        "Check or derive</button>"
        f'<span role="radiogroup" aria-label="The route of a derivation">{routes}</span>'
        '<button type="button" data-earlier hidden>Back to my text</button>'
        '<button type="button" data-link>Copy link</button></div>'
    )


def _loss(text: str) -> str:
    options = "".join(f'<option value="{k}">{words}</option>' for k, words in LABELS.items())
    return (
        '<div class="box-row"><label class="box-formula"><i>f</i>(<i>z</i>, <i>y</i>) = '
        f'<input type="text" name="answer" aria-label="Your loss" value="{text}" '
        f"{AS_TYPED}></label>"
        f'<label><i>y</i> is <select name="labels">{options}</select></label>'
        '<button type="submit" disabled>Run</button></div>'
    )


def with_boxes(page: str, notebook: str) -> str:
    """`notebook` is the address of the page's own."""

    def box(empty: re.Match[str]) -> str:
        kind = empty[1]
        fields = _workbench() if kind == "workbench" else _loss(empty[2] or "")
        return (
            f'<div class="box" data-{kind}><form autocomplete="off">{fields}</form>'
            '<p class="box-elsewhere">Python cannot run in this page. '
            f'<a href="{escape(notebook)}" download>Its notebook</a> does the same.</p>'
            '<div class="box-status" aria-live="polite"></div><div class="box-result"></div>'
            f"</div>\n\n{script()}"
        )

    return EMPTY.sub(box, page)
