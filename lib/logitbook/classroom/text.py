"""An exercise as plain Markdown and code, which the site, the notebooks and assignments share."""

import numpy as np

from .exercise import Answer, Choice, Code, Exercise, Formula, Number, Proof
from .functions import signature

KINDS = {
    "derive": "derive a formula",
    "compute": "by hand",
    "code": "write the function",
    "debug": "find the bug",
    "predict": "predict, then try",
    "prove": "prove",
}
IMPORTS = """import numpy as np

from logitbook.classroom import mark
from logitbook.solver import sigmoid"""


def heading(exercise: Exercise) -> str:
    label = f"{exercise.level}, {KINDS[exercise.kind]}"
    return f"**Exercise {exercise.number}. {exercise.title}** *({label})*"


def instruction(exercise: Exercise) -> str:
    """What form the answer takes."""
    match exercise.answer:
        case Formula(using=using, without=without):
            avoid = f", without {', '.join(f'`{word}`' for word in without)}" if without else ""
            return f"Write it as in NumPy, using {', '.join(f'`{name}`' for name in using)}{avoid}."
        case Number(solution=solution, tolerance=tolerance):
            forms = ["a number", "the entries in order", "the entries row by row"]
            return f"Give {forms[np.ndim(solution)]}, to within {tolerance:g}."
    return ""


def question(exercise: Exercise) -> str:
    """The statement, with the options or the form of the answer."""
    spec, form = exercise.answer, instruction(exercise)
    if isinstance(spec, Choice):
        form = "\n".join(f"- **{letter}.** {text}" for letter, text in spec.options.items())
    return f"{exercise.statement}\n\n{form}".strip()


def folded(summary: str, body: str) -> str:
    return f"<details>\n<summary>{summary}</summary>\n\n{body}\n\n</details>"


def hints(exercise: Exercise) -> list[str]:
    return [folded(f"Hint {k}", hint) for k, hint in enumerate(exercise.hints, start=1)]


def solution(exercise: Exercise) -> str:
    """The worked solution, ending in the answer itself."""
    match exercise.answer:
        case Formula(solution=text):
            end = f"The answer is `{text}`, or any equivalent form."
        case Choice(letter=letter):
            end = f"The answer is **{letter}**."
        case Code(solution=source):
            end = f"```python\n{source}\n```"
        case Proof(guide=guide):
            end = "**Marking guide**, one point each:\n\n" + "\n".join(
                f"- {item}" for item in guide
            )
        case Number():
            end = f"The answer is `{written_answer(exercise)}`."
    return f"{exercise.worked}\n\n{end}"


def written_answer(exercise: Exercise) -> str:
    """The right answer as Python."""
    match exercise.answer:
        case Formula(solution=text) | Choice(letter=text):
            return f'"{text}"'
        case Number(solution=value, tolerance=tolerance):
            decimals = max(4, 1 - int(np.floor(np.log10(tolerance))))
            return str((np.round(value, decimals) + 0.0).tolist())
        case Code(solution=source):
            return source
    raise ValueError("A proof has no answer in code.")


def variable(spec: Answer) -> str:
    """The name that an answer cell must define."""
    return signature(spec.solution)[0] if isinstance(spec, Code) else "answer"


def blank(spec: Answer) -> str:
    return "..." if isinstance(spec, Number) else '""'


def starter(spec: Code) -> str:
    name, parameters = signature(spec.solution)
    return spec.starter or f"def {name}({', '.join(parameters)}):\n    ..."


def answer_cell(exercise: Exercise) -> str:
    """Code for a reader to fill in, which marks itself and runs as it stands."""
    spec = exercise.answer
    start = f"{starter(spec)}\n" if isinstance(spec, Code) else f"answer = {blank(spec)}"
    return f'{start}\n\nmark("{exercise.key}", {variable(spec)})'
