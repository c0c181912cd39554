"""What each panel of the lesson's figures must show, for any setting of the controls."""

import re

import numpy as np

from pcatutor.drawing import Points
from tests.figures.shapes import (
    arrow,
    contour,
    direction,
    equal,
    foot,
    graph,
    joining,
    line,
    points,
    shape,
)


def climb(w, uphill):
    sideways = foot([uphill], (-w[1], w[0]))[0]
    return [arrow(w), line(w), arrow(w + uphill, w), arrow(w + sideways, w), joining(w + sideways, w + uphill)]


def uphill_on_a_circle(angle):
    def f(angle):
        return 5 * np.cos(np.radians(angle) - np.arctan2(3, 4))

    return [climb(direction(angle), 0.15 * np.array([4, 3])), [graph(f), points((angle, f(angle)))]]


def line_up_with_w(angle):
    rows = np.array([[6, 8], [-6, -8], [-4, 3], [4, -3], [0, 0]])
    S, w = np.cov(rows.T), direction(angle)

    def variance(angle):
        return np.var(rows @ direction(angle), ddof=1)

    contours = [contour(S, level) for level in (12.5, 50, 100, 150, variance(angle))]
    return [[*climb(w, S @ w / 55), *contours], [graph(variance), points((angle, variance(angle)))]]


def find_an_eigenvector(angle, matrix):
    A = np.reshape([float(x) for x in re.findall(r"-?\d", matrix.replace("−", "-"))], (2, 2))  # as its label says
    w = direction(angle)

    def turn(angle):
        x, y = A @ direction(angle)
        return (np.degrees(np.arctan2(y, x)) - angle + 180) % 360 - 180

    return [
        [arrow(w), arrow(A @ w), line(w), contour(np.linalg.inv(A @ A.T), 1)],
        [graph(turn), points((angle, turn(angle)))],
    ]


def principal_axes(correlation, ratio):
    def covariance(correlation):
        return np.array([[1, correlation * ratio], [correlation * ratio, ratio**2]])

    def angle(correlation):
        across, up = np.linalg.eigh(covariance(correlation))[1][:, -1]
        return np.degrees(np.arctan(up / across))

    S = covariance(correlation)
    second, first = 2 * np.sqrt(np.linalg.eigvalsh(S))
    axes = [arrow(first * direction(angle(correlation))), arrow(second * direction(angle(correlation) + 90))]
    cloud = shape(Points, lambda drawn: equal(np.cov(drawn.T), S))
    return [[cloud, contour(np.linalg.inv(S), 4), *axes], [graph(angle), points((correlation, angle(correlation)))]]
