"""Live figures, checked exercises and a small PCA for the pcatutor course.

Every name is imported on first use, so that `import pcatutor` stays as quick as `import numpy`.
"""

from importlib import import_module
from typing import Any

_SUBMODULES = ("datasets", "figures", "palette", "plots")
_NAMES = {
    "pca": (
        "PCA",
        "bootstrap",
        "fill_missing",
        "fit",
        "held_out_error",
        "parallel_analysis",
        "residual",
        "scalar_projection",
        "unit_vector",
        "vector_projection",
    ),
    "datasets.reading": ("read_table",),
    "bank": ("problem", "problem_ids"),
    "explorer": ("explore",),
    "practice.form": ("exercise",),
    "practice.dashboard": ("progress", "review"),
}
_HOME = {name: module for module, names in _NAMES.items() for name in names}
__all__ = [*_SUBMODULES, *_HOME]


def __getattr__(name: str) -> Any:
    if name in _SUBMODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOME:
        return getattr(import_module(f"{__name__}.{_HOME[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext pcatutor` adds the magics that an assignment notebook uses."""
    from pcatutor.assignments.hand_out.magics import register

    register(shell)
