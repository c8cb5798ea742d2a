"""What a page needs in order to read typed answers, as data.

The page's own reader of formulas knows NumPy's spelling alone. Its tables are fixed, in
static/language.json, and do not follow the checker's language.
"""

import re
from typing import Any

from .exercise import number_text
from .exercise.answer import HEADLINES
from .exercise.sample_points import (
    BOOK,
    SAMPLES,
    SPECIAL_CASES,
    TARGET,
    page_tables,
    shapes_of,
    values_at,
)


def language() -> dict[str, Any]:
    """All that the exercises share."""
    return {
        **page_tables(),
        "numbers": {
            "words": list(number_text.NAMES),
            "rawSlips": _slips(number_text.RAW_SLIPS),
            "rawFaults": number_text.RAW_FAULTS,
            "slips": _slips(number_text.SLIPS),
            "faults": number_text.FAULTS,
            "doubts": number_text.DOUBTS,
            "plain": number_text.PLAIN,
            "unevenRows": number_text.UNEVEN_ROWS,
        },
        "specialCases": [case._asdict() for case in SPECIAL_CASES],
        "headlines": HEADLINES,
        "target": TARGET,
        "shapes": shapes_of(BOOK),
        "points": [
            {"use": at.use, "sizes": {"N": at.N, "D": at.D}, "values": values_at(BOOK, at)}
            for at in SAMPLES
        ],
    }


def _slips(slips: number_text.Patterns) -> list[tuple[str, str]]:
    """With groups named as JavaScript names them."""
    return [(old, re.sub(r"\\(\d)", r"$\1", new)) for old, new in slips]
