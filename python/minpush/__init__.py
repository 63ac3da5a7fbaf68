"""A Sokoban solver that proves the least number of pushes or moves.

>>> import minpush
>>> result = minpush.solve("#@ $ .#")
>>> result.status, result.pushes, result.solution
('optimal', 2, 'rRR')
"""

from . import _native
from ._analyze import Analysis, analyze, culprits
from ._check import Checked, check
from ._cost_to_go import CostToGo, Outlook, Sample
from ._environments import Environment, from_actions, to_actions
from ._generate import Generated, generate
from ._grade import Grade, Grader, grade
from ._level import Level, LevelWarning, iter_read, read
from ._many import solve_many
from ._play import Position, hint
from ._result import Hint, Objective, Result, Status, Verdict
from ._solve import min_pushes, optimize, solve, verify

__version__ = _native.VERSION
__all__ = [
    "Analysis",
    "Checked",
    "CostToGo",
    "Environment",
    "Generated",
    "Grade",
    "Grader",
    "Hint",
    "Level",
    "LevelWarning",
    "Objective",
    "Outlook",
    "Position",
    "Result",
    "Sample",
    "Status",
    "Verdict",
    "analyze",
    "check",
    "culprits",
    "from_actions",
    "generate",
    "grade",
    "hint",
    "iter_read",
    "min_pushes",
    "optimize",
    "read",
    "solve",
    "solve_many",
    "to_actions",
    "verify",
]
