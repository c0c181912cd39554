"""The mathematics of PCA, in NumPy. Start reading at `fitting.fit`, then `model.PCA`."""

from pcatutor.pca.choosing import held_out_error, parallel_analysis
from pcatutor.pca.fitting import fit
from pcatutor.pca.limits import distance_limits
from pcatutor.pca.missing import fill_missing
from pcatutor.pca.model import PCA
from pcatutor.pca.projection import residual, scalar_projection, unit_vector, vector_projection
from pcatutor.pca.resampling import bootstrap

__all__ = [
    "PCA",
    "bootstrap",
    "distance_limits",
    "fill_missing",
    "fit",
    "held_out_error",
    "parallel_analysis",
    "residual",
    "scalar_projection",
    "unit_vector",
    "vector_projection",
]
