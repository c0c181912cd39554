"""The live figures. Each function returns a widget whose picture is a pure function of its controls."""

from pcatutor.figures.biplots import level_and_slope, wine_biplot
from pcatutor.figures.choosing_k import hidden_cell, k_by_every_rule
from pcatutor.figures.components import spin_a_second_direction, turn_both_axes
from pcatutor.figures.destandardization import penguin_rebuilt, routes_back
from pcatutor.figures.eigenvectors import find_an_eigenvector, line_up_with_w, principal_axes, uphill_on_a_circle
from pcatutor.figures.images import digit_from_scores, noise_and_k
from pcatutor.figures.pitfalls import bootstrap_fan, one_outlier
from pcatutor.figures.projection import nearest_point, project_a_point
from pcatutor.figures.reconstruction import tip_to_tail, year_rebuilt
from pcatutor.figures.reporting import odd_rows
from pcatutor.figures.scaling import change_a_unit, move_the_origin
from pcatutor.figures.shadows import penguin_shadow
from pcatutor.figures.svd import rotate_stretch_rotate
from pcatutor.figures.variance import kept_and_lost, two_kinds_of_miss

__all__ = [
    "penguin_shadow",
    "nearest_point",
    "project_a_point",
    "change_a_unit",
    "move_the_origin",
    "kept_and_lost",
    "two_kinds_of_miss",
    "find_an_eigenvector",
    "line_up_with_w",
    "principal_axes",
    "uphill_on_a_circle",
    "spin_a_second_direction",
    "turn_both_axes",
    "tip_to_tail",
    "year_rebuilt",
    "penguin_rebuilt",
    "routes_back",
    "hidden_cell",
    "k_by_every_rule",
    "level_and_slope",
    "wine_biplot",
    "rotate_stretch_rotate",
    "digit_from_scores",
    "noise_and_k",
    "bootstrap_fan",
    "one_outlier",
    "odd_rows",
]
