"""The live figures. Each is a function that returns a widget; its picture is a pure function of its controls."""

import pkgutil
from importlib import import_module

__all__ = []
for _topic in (import_module(f"{__name__}.{module.name}") for module in pkgutil.iter_modules(__path__)):
    for _name in getattr(_topic, "__all__", ()):
        globals()[_name] = getattr(_topic, _name)
        __all__.append(_name)
