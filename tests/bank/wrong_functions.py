"""Wrong functions as learners write them, apart from the bank's own."""

import numpy as np


def eigen(Z):
    return np.linalg.eigh(np.cov(Z, rowvar=False))


def sorted_by(pick):
    def fit(Z):
        values, vectors = eigen(Z)
        order = np.argsort(-values)
        return values[order], pick(vectors, order)

    return fit


def standardize(**options):
    return lambda X: ((X - X.mean(options["axis"])) / X.std(**options), X.mean(options["axis"]), X.std(**options))


def in_place(X):
    X -= X.mean(axis=0)
    return X.T @ X / (len(X) - 1)


def silent(X):
    np.cov(X.T)


def on_itself(X, X_new, k):
    V = np.linalg.svd((X - X.mean(0)) / X.std(0))[2][:k]
    mean, scale = X_new.mean(0), X_new.std(0)
    return (X_new - mean) / scale @ V.T @ V * scale + mean


def approximate(fitted, scored):
    def function(X, X_new, k):
        mean, scale = X.mean(0), X.std(0, ddof=1)
        V = eigen(fitted(X, (X - mean) / scale))[1][:, -k:]
        return scored(X_new, (X_new - mean) / scale) @ V @ V.T * scale + mean

    return function


def raw(X, Z):
    return X


def standardized(X, Z):
    return Z


def without_brackets(X):
    mean, scale = X.mean(0), X.std(0, ddof=1)
    return X - mean / scale, mean, scale


def by_svd(variances):
    return lambda Z: (variances(np.linalg.svd(Z)[1]), np.linalg.svd(Z)[2].T)


SLIPS = [
    ("code-project", {"project": lambda Z, b: [(z @ b) * b for z in Z]}, "direction-not-normalized"),
    ("code-standardize", {"standardize": standardize(axis=0)}, "divided-by-n"),
    ("code-standardize", {"standardize": standardize(axis=1, ddof=1)}, "wrong-axis"),
    ("code-standardize", {"standardize": standardize(axis=None)}, "wrong-axis"),
    ("code-covariance", {"covariance": lambda X: np.cov(X)}, "wrong-axis"),
    ("code-covariance", {"covariance": lambda X: np.cov((X / X.std(0, ddof=1)).T)}, "correlation-for-covariance"),
    ("code-covariance", {"covariance": in_place}, "input-changed-in-place"),
    ("code-covariance", {"covariance": silent}, "no-return"),
    ("code-fit", {"fit": eigen}, "eigenvalues-unsorted"),
    ("code-fit", {"fit": sorted_by(lambda V, order: V[order])}, "rows-of-v-sorted"),
    ("code-fit", {"fit": sorted_by(lambda V, order: V)}, "directions-not-sorted-with-their-eigenvalues"),
    ("code-fit", {"fit": sorted_by(lambda V, order: V.T[order])}, "v-transposed"),
    ("code-scores", {"scores": lambda Z, V, k: (Z @ V.T)[:, :k]}, "v-transposed"),
    ("code-reconstruct", {"reconstruct": lambda T, V: T @ V[:, : len(T[0])]}, "v-transposed"),
    ("code-destandardize", {"destandardize": lambda Z, m, s: s * (m + Z)}, "shifted-before-rescaling"),
    ("code-pca", {"approximate": on_itself}, "test-data-centered-on-itself"),
    ("code-fit-svd", {"fit_svd": by_svd(lambda sigma: sigma)}, "singular-values-for-eigenvalues"),
    ("code-project", {"project": lambda Z, b: Z @ (b / (b @ b)) * b}, "one-rows-formula-on-a-table"),
    ("code-standardize", {"standardize": without_brackets}, "brackets-left-out"),
    (
        "code-standardize",
        {"standardize": lambda X: (X - X.mean(0)) / X.std(0, ddof=1)},
        "means-and-scales-not-returned",
    ),
    (
        "code-covariance",
        {"covariance": lambda X: (X - X.mean(0)).T @ (X - X.mean(0)) / len(X) - 1},
        "brackets-left-out",
    ),
    ("code-scores", {"scores": lambda Z, V, k: V.T[:k] @ Z}, "one-rows-formula-on-a-table"),
    ("code-reconstruct", {"reconstruct": lambda T, V: V[:, : T.shape[1]] @ T.T}, "observations-returned-as-columns"),
    ("code-pca", {"approximate": approximate(standardized, raw)}, "not-centered"),
    ("code-pca", {"approximate": approximate(raw, standardized)}, "units-mixed"),
]
