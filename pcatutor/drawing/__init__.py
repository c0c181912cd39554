"""Figures as state, scene and SVG. Nothing here knows about PCA, and only `live` needs widgets."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
