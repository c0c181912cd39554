import numpy as np

from tests.bank import students


def storage(n, side, k):
    n, side, k = int(n), int(side), int(k)
    shapes = [(n, k), (side, side, k), (side, side)]
    stored = sum(np.prod(shape) for shape in shapes)
    return {"stored": stored, "percent": 100 * stored / np.prod((n, side, side))}


def best_k(variances, tau):
    """Try every k, with the error's covariance written out in matrices."""
    keep = [np.diag(np.arange(6) < k).astype(float) for k in range(7)]
    errors = [np.trace((P - np.eye(6)) @ np.diag(variances) @ (P - np.eye(6)) + tau**2 * P @ P) for P in keep]
    return {"k": np.argmin(errors), "error": min(errors)}


def fill(v, mean, x):
    """Put the reconstruction into the gap until it stops moving."""
    image = np.append(x, mean[3])
    for _ in range(70):
        score = (image - mean) @ v
        image[3] = (mean + score * v)[3]
    return {"score": score, "pixel": image[3]}


ORACLES = {"images-storage": storage, "images-best-k": best_k, "images-fill": fill}

SLIPS = [
    ("images-storage", {"stored": "500*12"}, "only-the-scores-counted"),
    ("images-storage", {"stored": "500*12 + 400*12"}, "mean-not-counted"),
    ("images-storage", {"stored": "500*12 + 20*12 + 20"}, "side-for-pixel-count"),
    ("images-storage", {"percent": "11200/200000"}, "fraction-for-per-cent"),
    ("images-best-k", {"k": "5"}, "standard-deviation-for-variance"),
    ("images-best-k", {"error": "11 + 6 + 2"}, "noise-left-out"),
    ("images-best-k", {"error": "3*16"}, "lost-image-left-out"),
    ("images-best-k", {"error": "19 + 6*16"}, "all-the-noise-counted"),
    ("images-fill", {"score": "(4.5 - 0.6 + 6.3)/0.75"}, "not-centered"),
    ("images-fill", {"score": "1.5 + 0.2 + 2.8"}, "gap-taken-to-be-at-its-mean"),
    ("images-fill", {"score": "4.5/sqrt(0.75)"}, "length-for-squared-length"),
    ("images-fill", {"pixel": "6*0.5"}, "means-not-restored"),
]


def storage_on_paper(me, n, side, k):
    pixels = float(side) ** 2  # a count is added up in full
    stored = me.write("stored", me.copy(float(n) * float(k) + pixels * float(k) + pixels))
    me.write("percent", students.percent(me, stored, n * side**2))


def best_k_on_paper(me, variances, tau):
    k = int(float(me.write("k", sum(variances > tau**2))))
    me.write("error", sum(variances[k:]) + k * tau**2)


def fill_in_on_paper(me, v, mean, x):
    me.write("pixel", mean[3] + me.write("score", (x - mean[:3]) @ v[:3] / (v[:3] @ v[:3])) * v[3])


ROUTES = {
    "images-storage": storage_on_paper,
    "images-best-k": best_k_on_paper,
    "images-fill": fill_in_on_paper,
}
