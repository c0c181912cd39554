import numpy as np
from sklearn.preprocessing import StandardScaler

from tests.bank import students


def table_with(n, sigma):
    """A centered n×3 table with these singular values."""
    columns = np.linalg.qr(np.vander(np.linspace(-1, 1, int(n)), 4, increasing=True))[0][:, 1:]
    return columns * sigma @ np.array([[2, 2, 1], [-2, 1, 2], [1, -2, 2]]) / 3


def to_variances(n, sigma, u):
    Z = table_with(n, sigma)
    variances = np.linalg.eigvalsh(np.cov(Z.T))[::-1]
    percent = 100 * variances[0] / Z.var(axis=0, ddof=1).sum()
    return {"variances": variances, "percent": percent, "scores": u * np.sqrt((n - 1) * variances)}


def low_rank(sigma, u, v):
    Z = table_with(8, sigma)
    first = np.linalg.eigh(Z.T @ Z)[1][:, -1]
    return {"cell": u @ np.diag([sigma[0], 0, 0]) @ v, "error": ((Z - np.outer(Z @ first, first)) ** 2).sum()}


def whiten(variances, t):
    S = np.diag(variances)
    return {"whitened": np.linalg.solve(np.linalg.cholesky(S), t), "distance": np.sqrt(t @ np.linalg.inv(S) @ t)}


COLUMNS = {n: np.arange(n, dtype=float)[:, np.newaxis] for n in (5, 6, 11)}
OURS_OVER_THE_SCALERS = {n: StandardScaler().fit(x).scale_[0] / x.std(ddof=1) for n, x in COLUMNS.items()}


def library_output(n, reported, reported_score):
    return {"variances": 3 * reported / reported.sum(), "score": reported_score * OURS_OVER_THE_SCALERS[int(n)]}


ORACLES = {
    "svd-to-variances": to_variances,
    "svd-low-rank": low_rank,
    "svd-whiten": whiten,
    "svd-library-output": library_output,
}

SLIPS = [
    ("svd-to-variances", {"variances": "12, 6, 4"}, "singular-values-for-eigenvalues"),
    ("svd-to-variances", {"variances": "1.2, 0.6, 0.4"}, "singular-values-for-eigenvalues"),
    ("svd-to-variances", {"percent": "100*12/22"}, "singular-values-for-eigenvalues"),
    ("svd-to-variances", {"percent": "14.4/19.6"}, "fraction-for-per-cent"),
    ("svd-to-variances", {"variances": "144, 36, 16"}, "sum-of-squares-for-variance"),
    ("svd-to-variances", {"variances": "144/11, 36/11, 16/11"}, "divided-by-n"),
    ("svd-to-variances", {"scores": "0.3, -0.4, 0.2"}, "singular-values-left-out"),
    ("svd-to-variances", {"scores": "14.4*0.3, -3.6*0.4, 1.6*0.2"}, "eigenvalues-for-singular-values"),
    ("svd-low-rank", {"cell": "3.2 - 0.72 - 0.384"}, "omitted-component-added"),
    ("svd-low-rank", {"cell": "10*0.5*0.6"}, "rows-of-v-used-for-columns"),
    ("svd-low-rank", {"error": "36"}, "summed-before-squaring"),
    ("svd-whiten", {"whitened": "7.5/25, -1/4, 0.6/0.04"}, "variance-for-standard-deviation"),
    ("svd-whiten", {"whitened": "37.5, -2, 0.12"}, "multiplied-to-whiten"),
    ("svd-whiten", {"distance": "sqrt(7.5^2 + 1 + 0.36)"}, "scores-not-whitened"),
    ("svd-whiten", {"distance": "2.25 + 0.25 + 9"}, "no-square-root"),
    ("svd-library-output", {"variances": "2.4, 0.84, 0.36"}, "scaled-with-n-and-fitted-with-n-minus-1"),
    ("svd-library-output", {"score": "1.8"}, "scaled-with-n-and-fitted-with-n-minus-1"),
    ("svd-library-output", {"variances": "2.4*1.2, 0.84*1.2, 0.36*1.2"}, "correction-upside-down"),
    ("svd-library-output", {"variances": "2.19, 0.77, 0.33"}, "standard-deviation-for-variance"),
]


def to_variances_on_paper(me, n, sigma, u):
    variances = me.write("variances", sigma**2 / (n - 1))
    me.write_all(percent=students.percent(me, variances[0], sum(variances)), scores=sigma * u)


def low_rank_on_paper(me, sigma, u, v):
    cell = me.either(lambda: sigma[0] * u[0] * v[0], lambda: sigma[0] * (u[0] * v[0]))
    me.write_all(cell=cell, error=sigma[1:] @ sigma[1:])


def whiten_on_paper(me, variances, t):
    me.write("distance", students.length(me.write("whitened", t / np.sqrt(variances))))


def library_output_on_paper(me, n, reported, reported_score):
    factor = (n - 1) / n
    me.write("variances", me.either(lambda: factor * reported, lambda: reported * (n - 1) / n))
    me.write("score", me.either(lambda: reported_score * factor.sqrt(), lambda: reported_score / (n / (n - 1)).sqrt()))


ROUTES = {
    "svd-to-variances": to_variances_on_paper,
    "svd-low-rank": low_rank_on_paper,
    "svd-whiten": whiten_on_paper,
    "svd-library-output": library_output_on_paper,
}
