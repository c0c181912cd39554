"""The mathematics of PCA, in NumPy. Start reading at `fitting.fit`, then `model.PCA`."""

from pcatutor.pca.fitting import fit
from pcatutor.pca.model import PCA
from pcatutor.pca.projection import residual, scalar_projection, unit_vector, vector_projection

__all__ = ["PCA", "fit", "residual", "scalar_projection", "unit_vector", "vector_projection"]
