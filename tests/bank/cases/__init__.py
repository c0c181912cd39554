"""What the bank is tested against, worked out apart from it. Each module here may have:

ORACLES  {problem id: function of the givens, by name -> {step name: right answer}}
SLIPS    [(problem id, answers made with a mistake on the stated numbers, that mistake's id)]
"""

import pkgutil
from importlib import import_module

_TOPICS = [import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)]
ORACLES = {id: oracle for topic in _TOPICS for id, oracle in getattr(topic, "ORACLES", {}).items()}
SLIPS = [slip for topic in _TOPICS for slip in getattr(topic, "SLIPS", [])]
