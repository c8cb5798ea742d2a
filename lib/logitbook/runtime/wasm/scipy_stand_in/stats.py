"""From `scipy.stats`: the standard normal distribution."""

import math
from types import SimpleNamespace
from typing import Any

import numpy as np

from .special import log_ndtr, ndtr


def _logpdf(x: Any) -> Any:
    return -(np.square(x) + math.log(2 * math.pi)) / 2


norm = SimpleNamespace(
    cdf=ndtr,
    logcdf=log_ndtr,
    sf=lambda x: ndtr(np.negative(x)),
    logsf=lambda x: log_ndtr(np.negative(x)),
    pdf=lambda x: np.exp(_logpdf(x)),
    logpdf=_logpdf,
)
