"""The markup and data that the kinds' controls on the site share."""

from typing import Any

from .answer import Wrong

BUTTON = '<button type="submit" disabled>Check</button>'


def text_field(anchor: str, label: str, instruction: str) -> str:
    return (
        f'<div class="exercise-note" id="{anchor}-form">\n\n{instruction}\n\n'
        f'</div><div class="exercise-entry"><input type="text" name="answer" '
        f'aria-label="{label}" aria-describedby="{anchor}-form" placeholder="Your answer" '
        f'autocapitalize="off" autocorrect="off" spellcheck="false">{BUTTON}</div>'
    )


def listed(wrong: Wrong, given: object) -> dict[str, Any]:
    """A likely mistake, with the answer as the page's script meets it."""
    return {"answer": given, "mistake": wrong.mistake, "hint": wrong.hint}
