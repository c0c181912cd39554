"""The lower part of the explorer: one analysis in pictures, tables, downloads and Python."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import ipywidgets as widgets
import numpy as np

from pcatutor.drawing import LiveFigure, Panel, Scene
from pcatutor.drawing.layout import shortened
from pcatutor.explorer import export, pages
from pcatutor.explorer.analysis import Analysis
from pcatutor.explorer.controls import number_box, text_box
from pcatutor.explorer.pictures import Drawn, drawn, rows_scene
from pcatutor.explorer.survey import Survey
from pcatutor.ui import Download, dropdown, row

NO_COLUMN = -1  # no column; a drop-down list would show None as a blank


class Results(widgets.VBox):
    """Its callbacks run inside `guard()`, which shows their errors."""

    def __init__(self, guard: Callable[[], AbstractContextManager[None]]) -> None:
        self._guard = guard
        self._view: Drawn | None = None
        self._survey: Survey | None = None
        self.components, self.rebuilt, self.python = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.across, self.up = number_box("Across: PC"), number_box("Up: PC")
        self.color, self.row = dropdown("Colour by", {"nothing": NO_COLUMN}), text_box("Row", "a row label", 220)
        self.oddest = dropdown("Go to an odd row", {"choose": ""})
        self.oddest.observe(self._go_to_odd_row, "value")
        how = "Click a point, or type a row's label and press Enter, to see that row rebuilt."
        self.figure = LiveFigure(self._draw, how, across=self.across, up=self.up, color=self.color, row=self.row)
        self.downloads = {
            "scores": self._download("scores", lambda view: export.scores_csv(view.analysis, view.survey)),
            "rebuilt rows": self._download("rebuilt rows", lambda view: export.rebuilt_csv(view.analysis)),
            "rows left out": self._download("rows left out", lambda view: export.left_out_csv(view.analysis)),
        }
        buttons = row(*self.downloads.values())
        super().__init__([self.components, self.figure, self.oddest, self.rebuilt, buttons, self.python])
        self.hide()

    def hide(self) -> None:
        """Out-of-date results must not stand beside new settings."""
        self._view, self.layout.display = None, "none"

    def show(self, analysis: Analysis, survey: Survey, code: str) -> None:
        view, self._view = drawn(analysis, survey), None  # nothing is drawn while the controls are set
        far, off = view.oddest
        self.across.max = self.up.max = len(analysis.model.variances)
        if survey is not self._survey:
            self._survey = survey
            self.across.value, self.up.value = 1, 2
            self.color.options = [("nothing", NO_COLUMN), *((shortened(survey.name(r), 30), r) for r in survey.labels)]
            self.color.value = NO_COLUMN if survey.color is None else survey.color
            self.row.value = view.name((off if off.size else far)[0])
        self.oddest.options = [("choose", "")] + [
            (f"{shortened(view.name(i), 40)}: {kind} distance {analysis.distances[i, axis]:.3g}", view.name(i))
            for axis, kind, rows in [(1, "residual", off), (0, "score", far)]
            for i in rows
        ]
        self.oddest.index = 0
        self.components.value, self.python.value = pages.components(analysis), pages.listing(code)
        self.downloads["rows left out"].layout.display = None if analysis.left_out.size else "none"
        self._view, self.layout.display = view, None
        self.figure.redraw()

    def _go_to_odd_row(self, _: object) -> None:
        self.row.value = self.oddest.value or self.row.value

    def _draw(self, across: int, up: int, color: int, row: str) -> Scene:
        if view := self._view:
            with self._guard():
                return rows_scene(view, across, up, None if color == NO_COLUMN else color, self._show_row(view, row))
        return Scene([Panel([], axes=False)], "Nothing to draw.")

    def _show_row(self, view: Drawn, typed: str) -> int | None:
        """Rebuild the row with this label and give its position in `analysis.X`, or say why not."""
        analysis, names = view.analysis, view.survey.row_names
        place = view.survey.find_row(typed)
        if place is None:
            words = f"No row is labelled {typed!r}. The labels run from {names[0]!r} to {names[-1]!r}."
        elif (used := np.flatnonzero(analysis.rows == place)).size:
            self.rebuilt.value = pages.rebuilt_row(analysis, int(used[0]), names[place])
            return int(used[0])
        else:
            lacking = ", ".join(map(str, analysis.X.columns[analysis.gaps[place]]))
            words = f"Row {names[place]} was left out, because it has no value for {shortened(lacking, 300)}."
        self.rebuilt.value = pages.notice(words, "blank")
        return None

    def _download(self, what: str, make: Callable[[Drawn], bytes]) -> Download:
        def contents() -> bytes:
            if view := self._view:
                with self._guard():
                    return make(view)
            raise RuntimeError(f"The {what} could not be exported.")  # so that no empty file is saved

        return Download(f"Download {what} (CSV)", f"pca-{what.replace(' ', '-')}.csv", contents)
