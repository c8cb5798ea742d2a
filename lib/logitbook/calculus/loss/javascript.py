"""Losses as the script of a figure's family, for widgets/static/families/losses.js."""

import json
from collections.abc import Mapping

from .loss import Loss
from .program import Operand, Program


def javascript(program: Program) -> str:
    """The program as a function (z, y, out). It holds numbers and our own names, and no text."""

    def value(operand: Operand) -> str:
        return f"v{operand}" if isinstance(operand, int) else repr(operand)

    steps = [
        f"const v{k} = op.{name}({', '.join(map(value, operands))});"
        for k, (name, operands) in enumerate(program.steps, start=2)
    ]
    results = [f"out[{k}] = {value(result)};" for k, result in enumerate(program.results)]
    return f"(v0, v1, out) => {{ {' '.join(steps + results)} }}"


def family_script(losses: Mapping[str, Loss]) -> str:
    # With "/" escaped, the bundler cannot take part of a name for an import.
    entries = [
        "[{}, [{}]]".format(
            json.dumps(name).replace("/", r"\/"),
            ", ".join(map(javascript, loss._analysis.programs)),
        )
        for name, loss in losses.items()
    ]
    return (
        'import { family } from "./losses.js";\nimport * as op from "./operations.js";\n'
        f"export default family([{', '.join(entries)}]);"
    )
