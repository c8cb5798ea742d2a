"""`derive`: a derivation made for the reader, by vectors or by indices, with each line proved."""

from .deriving import derive, refuse_two_readings as refuse_two_readings
from .forms import factors_of as factors_of, terms_of as terms_of
from .proposing import worked_out as worked_out
from .tensors import Unsupported as Unsupported
from .worked import Worked, WorkedStep

__all__ = ["Worked", "WorkedStep", "derive"]
