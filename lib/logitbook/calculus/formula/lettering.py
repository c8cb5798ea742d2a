"""A symbol's name, which is plain text, and its letter in TeX."""

import re

from .shapes import Shape

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩℓ",
        re.findall(
            r"\w+",
            "alpha beta gamma delta epsilon zeta eta theta iota kappa lam mu nu xi pi rho sigma "
            "tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi "
            "Omega ell",
        ),
        strict=True,
    )
)
ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0303": "tilde"}


def is_greek(name: str) -> bool:
    return name == "lambda" or name.removeprefix("var") in GREEK.values()


def symbol_tex(name: str, shape: Shape) -> str:
    """An array is bold. W1, w_new and y_hat are set as a textbook would set them."""
    if found := re.fullmatch(rf"(.+)_({'|'.join(ACCENTS.values())})", name):
        return rf"\{found[2]}{{{symbol_tex(found[1], shape)}}}"
    if found := re.fullmatch(r"([^\W\d_]+)(?:(\d+)|_(\w+))", name):
        label = found[2] or symbol_tex(found[3], ())
        return f"{symbol_tex(found[1], shape)}_{{{label}}}"
    if is_greek(name):
        letter = r"\lambda" if name == "lam" else "\\" + name
        return rf"\boldsymbol{{{letter}}}" if shape else letter
    text = name.replace("_", r"\_")
    return rf"\mathbf{{{text}}}" if shape else text if len(name) == 1 else rf"\mathrm{{{text}}}"
