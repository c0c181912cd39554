"""The lessons' figures as widgets: `pt.figures.kept_and_lost()`. `__all__` lists them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from pcatutor import catalog
from pcatutor.drawing import LiveFigure

__all__ = list(catalog.figures())


def __getattr__(name: str) -> Callable[..., LiveFigure]:
    if name not in __all__:
        raise AttributeError(f"There is no figure {name!r}. pt.figures.__all__ lists them.")

    @wraps(catalog.figures()[name])
    def live(*arguments: Any, **options: Any) -> LiveFigure:
        figure = catalog.figures()[name](*arguments, **options)
        return LiveFigure(figure.draw, figure.how, **figure.controls)

    return live


def __dir__() -> list[str]:
    return __all__
