"""The lower part of the explorer: one analysis in pictures, tables, downloads and Python."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets

from pcatutor.drawing import LiveFigure, Panel, Scene
from pcatutor.drawing.layout import shortened
from pcatutor.explorer import downloads, pages
from pcatutor.explorer.analysis import STEM, Analysis
from pcatutor.explorer.controls import NOTHING, Keep, number_box, offer, text_area, text_box
from pcatutor.explorer.pictures import Drawn, drawn, rows_scene
from pcatutor.explorer.python import python
from pcatutor.explorer.view import View
from pcatutor.ui import Download, dropdown, row

TOPICS = {
    "data": "The data: its source, what one observation is, the units, and what the sample stands for",
    "choices": "Why you chose this scaling and this k",
    "findings": "What the components mean, and what you found when you checked the odd rows",
}


class Results(widgets.VBox):
    """Its callbacks run through `guard`, which shows any error and then gives None."""

    def __init__(self, guard: Callable[[Callable[[], Any]], Any]) -> None:
        self._guard, self._title = guard, ""
        self._written: dict[str, dict[str, str]] = {}
        self.view: View | None = None
        self._listed: View | None = None
        self._drawn: Drawn | None = None
        self.components, self.rebuilt, self.python = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.across, self.up = number_box("Across: PC"), number_box("Up: PC")
        self.color, self.row = dropdown("Group", {"none": NOTHING}), text_box("Row", "a row label", 220)
        self.oddest = dropdown("Go to an odd row", {"choose": ""})
        self.oddest.observe(self._go_to_odd_row, "value")
        how = "Click a point, or type a row's label and press Enter, to see that row rebuilt."
        self.figure = LiveFigure(self._draw, how, across=self.across, up=self.up, color=self.color, row=self.row)
        self.words = {topic: text_area(label) for topic, label in TOPICS.items()}
        tables: dict[str, Callable[[View], bytes]] = {
            "scores": lambda view: downloads.results_csv(view, view.analysis.scores),
            "loadings": downloads.loadings_csv,
            "rebuilt rows": lambda view: downloads.results_csv(view, view.analysis.rebuilt),
            "rows left out": downloads.left_out_csv,
        }
        self.downloads = {
            what: Download(f"Download {what} (CSV)", f"pca-{what.replace(' ', '-')}.csv", self._making(what, make))
            for what, make in tables.items()
        }
        self.report = Download("Download report", "pca-report.html", self._making("report", self._report))
        self.keep = Keep("Keep in this notebook", "", self._making("Python", self._cell))
        title = widgets.HTML('<p class="pt-title">Your own words, for the report</p>')
        taking = [row(self.report.add_class("pt-main"), self.keep), row(*self.downloads.values()), self.python]
        super().__init__(
            [self.components, self.figure, self.oddest, self.rebuilt, title, *self.words.values(), *taking]
        )
        self.hide()

    def hide(self) -> None:
        """Out-of-date results must not stand beside new settings."""
        self.view, self._drawn, self.layout.display = None, None, "none"

    def start_afresh(self, title: str) -> None:
        """For another table. The learner's words on the last one are kept for when it is chosen again."""
        self.hide()
        self._written[self._title], self._title = {topic: box.value for topic, box in self.words.items()}, title
        for topic, box in self.words.items():
            box.value = self._written.get(title, {}).get(topic, "")
        self.across.value, self.up.max, self.up.value, self.row.value = 1, 2, 2, ""
        self.color.options = []

    def show(self, view: View, title: str) -> None:
        self.hide()  # nothing is drawn while the controls are set
        analysis, points = view.analysis, drawn(view.analysis)
        far, off = points.oddest
        self.across.max = self.up.max = len(analysis.model.variances)
        if analysis.settings.turned != (STEM in dict(self.color.options).values()):
            self.color.options = []
        if analysis.settings.turned:
            offer(self.color, "none", [] if analysis.groups(STEM) is None else [STEM], STEM)
        else:
            offer(self.color, "none", view.survey.groups, view.survey.group)
        if self.row.value not in (*analysis.names, *([] if analysis.settings.turned else analysis.row_names)):
            self.row.value = analysis.names[(off if off.size else far)[0]]
        self.oddest.options = [("choose", "")] + [
            (f"{shortened(analysis.names[i], 40)}: {kind} distance {analysis.distances[i, j]:.3g}", analysis.names[i])
            for j, kind, rows in [(1, "residual", off), (0, "score", far)]
            for i in rows
        ]
        self.oddest.index, self.components.value = 0, pages.components(analysis)
        self.downloads["rows left out"].layout.display = None if analysis.left_out.size else "none"
        self.view, self._drawn, self._title, self.layout.display = view, points, title, None
        self.figure.redraw()

    def _go_to_odd_row(self, _: object) -> None:
        self.row.value = self.oddest.value or self.row.value

    def _draw(self, across: int, up: int, color: object, row: str) -> Scene:
        def scene(view: View, points: Drawn) -> Scene:
            self.view = replace(view, group=None if color is NOTHING else color, across=across, up=up)
            if self.view != self._listed:  # picking a row, which a drag does on every frame, changes no code
                self._listed, self.python.value = self.view, pages.listing(python(self.view))
            return rows_scene(points, across, up, self.view.group, self._show_row(view.analysis, row))

        drawing = self._guard(partial(scene, self.view, self._drawn)) if self.view and self._drawn else None
        return drawing or Scene([Panel([], axes=False)], "Nothing to draw.")

    def _show_row(self, analysis: Analysis, typed: str) -> int | None:
        """Rebuild the row with this label and give its position in `analysis.X`, or say why not."""
        names = analysis.names
        if (i := _find(typed, names)) is not None:
            self.rebuilt.value = pages.rebuilt_row(analysis, i)
            return i
        words = f"No row is labelled {typed!r}. The labels run from {names[0]!r} to {names[-1]!r}."
        if not analysis.settings.turned and (place := _find(typed, analysis.row_names)) is not None:
            lacking = ", ".join(map(str, analysis.X.columns[analysis.gaps[place]]))
            words = f"Row {typed} was left out, because it has no value for {shortened(lacking, 300)}."
        self.rebuilt.value = pages.notice(words, "blank")
        return None

    def _report(self, view: View) -> bytes:
        from pcatutor.explorer.report import report  # it brings matplotlib, which is slow to load

        return report(view, self._title, {topic: box.value for topic, box in self.words.items()})

    def _cell(self, view: View) -> bytes:
        comments = [f"# {line}\n" for box in self.words.values() for line in box.value.splitlines()]
        return "".join([*comments, python(view)]).encode()

    def _making(self, what: str, make: Callable[[View], bytes]) -> Callable[[], bytes]:
        def contents() -> bytes:
            if self.view and (made := self._guard(partial(make, self.view))):
                return bytes(made)
            raise RuntimeError(f"The {what} could not be written.")  # so that no empty file is saved

        return contents


def _find(typed: str, names: list[str]) -> int | None:
    """The position of this name or, failing that, of the first that differs only in case."""
    if (typed := " ".join(typed.split())) in names:
        return names.index(typed)
    return next((i for i, name in enumerate(names) if name.casefold() == typed.casefold()), None)
