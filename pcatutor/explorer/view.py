"""An analysis as it is now shown, which the report and the Python both repeat."""

from collections.abc import Hashable
from dataclasses import dataclass

from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.survey import Survey


@dataclass(frozen=True)
class View:
    """`fetching` is the Python expression that gives the table, and `taken` holds the notebook's own names."""

    analysis: Analysis
    survey: Survey
    fetching: str
    taken: frozenset[str]
    group: Hashable | None = None
    across: int = 1
    up: int = 2

    @property
    def components(self) -> tuple[int, int] | None:
        """The two to plot, if there are two with any variance."""
        rank = self.analysis.model.rank
        chosen = self.across != self.up and max(self.across, self.up) <= rank
        return (self.across, self.up) if chosen else (1, 2) if rank > 1 else None

    @property
    def rounds(self) -> int:
        """Shuffles for parallel analysis: fewer where each fit is slow."""
        return 100 if self.analysis.X.size * min(self.analysis.X.shape) < 10**8 else 20

    @property
    def max_k(self) -> int | None:
        return 30 if min(self.analysis.X.shape) > 40 else None

    @property
    def has_checks(self) -> bool:
        """Whether there are enough different rows to hold some out."""
        return self.analysis.scores["PC1"].nunique() >= 4 and not self.analysis.settings.observations

    @property
    def plotted_loadings(self) -> int:
        return min(self.analysis.k, 4)

    @property
    def names_points(self) -> bool:
        return len(self.analysis.X) <= 40
