"""What each panel of the lesson's figures must show, for any setting of the controls."""

import numpy as np
from scipy.spatial import KDTree

import pcatutor as pt
from pcatutor.drawing import Bars, Points
from tests.figures.shapes import (
    Decoration,
    bars,
    curve,
    images,
    joining,
    pca,
    points,
)

X = pt.datasets.digits(labels=False).to_numpy()


def digit_from_scores(t1, t2):
    model = pca(X)
    T, (v1, v2) = model.transform(X)[:, :2], model.components_[:2]
    image = model.inverse_transform([np.r_[t1, t2, np.zeros(62)]])
    nearest = X[KDTree(T).query((t1, t2))[1]]
    signed = [[images(part), Decoration(Points)] for part in (t1 * v1, t2 * v2)]
    return [[points(T[::3])], [images(image)], [images(nearest)], [images(X.mean(axis=0))], *signed, [images(image)]]


def noise_and_k(k, tau):
    # Past the rank, 61, the directions are any three that complete the basis, so those are taken from the package.
    model, clean = pca(X[:1000]), X[1000:]
    V = np.c_[model.components_[:61].T, pt.fit(X[:1000]).directions[:, 61:]]
    noise = tau * np.random.default_rng(0).standard_normal(clean.shape)
    kept = [V[:, :j] @ V[:, :j].T for j in range(65)]
    denoised = [model.mean_ + (clean + noise - model.mean_) @ P for P in kept]
    lost = [np.sum(((clean - model.mean_) @ (np.eye(64) - P)) ** 2) / len(clean) for P in kept]
    let_in = [np.sum((noise @ P) ** 2) / len(clean) for P in kept]
    error = [np.sum((rows - clean) ** 2) / len(clean) for rows in denoised]
    best, variances, shown = np.argmin(np.round(error, 6)), model.explained_variance_, [2, 4, 5]
    return [
        [images(clean[shown])],
        [images((clean + noise)[shown])],
        [images(denoised[k][shown])],
        [*(curve(list(enumerate(heights))) for heights in (lost, let_in, error)), points((best, error[best]))],
        [bars(variances[:k]), bars(variances[k:]), joining((0, tau**2), (65, tau**2)), Decoration(Bars)],
    ]
