"""The designer's questions. Each is a list of variants of one encounter, day or fight, and the odds of each."""

from affray.studies.balancing import balance
from affray.studies.comparing import compare, worth
from affray.studies.runner import Settings
from affray.studies.study import Study, StudyInterrupted
from affray.studies.sweeping import sweep

__all__ = ["Settings", "Study", "StudyInterrupted", "balance", "compare", "sweep", "worth"]
