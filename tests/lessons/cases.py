"""What the problems are tested against, worked out apart from them. Each lesson's cases.py may have:

ORACLES  {problem id: function of the givens, by name -> {step name: right answer}}
ROUTES   {problem id: function of an honest student and the givens, which works the problem on paper}
SLIPS    [(problem id, answers made with a mistake on the stated numbers, that mistake's id)]
"""

from importlib import import_module
from pathlib import Path

from tests.bank import wrong_functions
from tests.lessons import practice_cases

_FOLDERS = sorted(path.parent.name for path in Path(__file__).parent.glob("*/cases.py"))
_MODULES = [practice_cases, wrong_functions, *(import_module(f"tests.lessons.{folder}.cases") for folder in _FOLDERS)]
ORACLES = {id: oracle for module in _MODULES for id, oracle in getattr(module, "ORACLES", {}).items()}
ROUTES = {id: route for module in _MODULES for id, route in getattr(module, "ROUTES", {}).items()}
SLIPS = [slip for module in _MODULES for slip in getattr(module, "SLIPS", [])]
