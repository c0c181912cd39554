"""The explorer's controls, and how a change in one of them becomes a new analysis."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from pcatutor.explorer import export, pages, sources
from pcatutor.explorer.analysis import Analysis, Settings, analyse, usual_missing
from pcatutor.explorer.controls import Ticks, number_box, text_box
from pcatutor.explorer.results import Results
from pcatutor.explorer.sources import Source
from pcatutor.explorer.survey import Survey, survey
from pcatutor.tables import TableError
from pcatutor.tables.errors import LIMITS
from pcatutor.ui import Card, Upload, button, dropdown, row

WORKING = pages.notice("Working…", "blank")


class Explorer(Card):
    """The widget. `analysis` is what it shows and `code` repeats it; after an error they are None and empty."""

    def __init__(self, given: Source | None, options: str) -> None:
        self.analysis: Analysis | None = None
        self.code = ""
        self._own = [given] if given else []
        self._survey: Survey | None = None
        self._settings, self._fetching, self._busy = Settings(()), "", False

        self.source = dropdown("Data", {})
        self.source.layout.max_width = "420px"
        self.upload = Upload("Upload a file", LIMITS["bytes"], self._take_upload, self._say)
        self.options = text_box("Reading options", 'only if needed, such as sheet="Data", missing=[-999]', 560)
        self.options.value = options
        self.columns = Ticks()
        self.standardize = dropdown("Scaling", {"standardize": True, "center only": False})
        self.missing = dropdown("Missing cells", {"leave those rows out": "drop", "estimate them": "fill"})
        self.k = number_box("Components kept, k")
        self.message, self.account = widgets.HTML(), widgets.HTML()
        self.choices = widgets.VBox([self.columns, row(self.standardize, self.missing, self.k)])
        self.results = Results(self._guard)

        self._when(self.source, lambda _: self._open())
        self._when(self.options, lambda _: self._read())
        self._when(self.columns, self._choose_columns)
        self._when(self.standardize, lambda value: self._fit(standardize=value))
        self._when(self.missing, lambda value: self._fit(missing=value))
        self._when(self.k, lambda value: self._fit(k=value))
        top = row(self.source, self.upload, button("Read again", self.read_again))
        super().__init__([top, self.options, self.choices, self.message, self.account, self.results], "explorer")
        self.read_again()

    def text_form(self) -> dict[str, str]:
        return {
            "text/plain": "Run all cells to explore a table: one of the course's, a file in this folder or an upload."
        }

    def read_again(self) -> None:
        """Look for new files in the folder, and read the chosen one afresh."""
        with self._working():
            self._list_sources(self.source.label)
            self._read()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Show any error in the widget. From a callback it would otherwise go only to Jupyter's log."""
        try:
            yield
        except Exception as error:
            expected = isinstance(error, ValueError | OSError)
            words = str(error) if expected else f"{type(error).__name__}: {error}"
            if isinstance(error, TableError) and "=" in words:
                words += "\nType the option under Reading options, and press Enter."
            self.analysis, self.code = None, ""
            self.results.hide()
            self.message.value = pages.notice(words)
            self.announce(words)

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Meanwhile the controls can be set without each one starting an analysis."""
        self._busy, self.message.value = True, WORKING
        try:
            with self._guard():
                yield
        finally:
            self._busy = False
        if self.message.value == WORKING:
            self.message.value = ""

    def _when(self, control: widgets.Widget, act: Callable[[Any], None]) -> None:
        def changed(change: dict[str, Any]) -> None:
            if not self._busy:
                with self._working():
                    act(change["new"])

        control.observe(changed, "value")

    def _say(self, words: str) -> None:
        self.message.value = pages.notice(words, "blank")
        self.announce(words)

    def _list_sources(self, chosen: str | None) -> None:
        every = [*self._own, *map(sources.shipped, sources.SHIPPED), *sources.files_here()]
        by_name = {source.name: source for source in reversed(every)}
        self.source.options = [(name, by_name[name]) for name in dict.fromkeys(source.name for source in every)]
        self.source.value = by_name.get(chosen or "", every[0])

    def _take_upload(self, name: str, content: bytes) -> None:
        with self._working():
            source = sources.uploaded(name, content)
            self._own = [*(other for other in self._own if other.name != source.name), source]
            self._list_sources(source.name)
            self._open()

    def _open(self) -> None:
        self.options.value = ""  # one file's options would misread the next
        self._read()

    def _read(self) -> None:
        source = self.source.value
        self.options.layout.display = None if source.is_file else "none"
        try:
            options = sources.parse_options(self.options.value)
            self._survey = found = survey(source.read(**options))
        except Exception:
            self._survey, self.account.value, self.choices.layout.display = None, "", "none"
            raise
        self._fetching, self._settings = source.python(**options), Settings(found.measurements, found.standardize)
        with self.columns.hold_sync():
            self.columns.names = [found.name(r) for r in found.numeric]
            self.columns.ranges = found.ranges
            self.columns.value = [place for place, r in enumerate(found.numeric) if r not in found.doubts]
        self.standardize.value, self.choices.layout.display = found.standardize, None
        self._fit()

    def _choose_columns(self, places: list[int]) -> None:
        if self._survey:
            self._fit(columns=tuple(self._survey.numeric[place] for place in sorted(places)))

    def _fit(self, **changes: Any) -> None:
        if not (found := self._survey):
            return
        self._settings, analysis = replace(self._settings, **changes), None
        gaps = found.table.iloc[:, list(self._settings.columns)].isna().to_numpy(dtype=bool)
        self.missing.value, self.missing.disabled = self._settings.missing or usual_missing(gaps), not gaps.any()
        try:
            analysis = analyse(found.table, self._settings)
        finally:
            self.account.value = pages.account(found, self._settings.columns, analysis)
        self._settings = replace(self._settings, k=self._settings.k or analysis.k)  # k is suggested only once
        self.k.max, self.k.value = analysis.model.rank, analysis.k
        self.analysis, self.code = analysis, export.python(analysis, self._fetching)
        self.results.show(analysis, found, self.code)
        self.announce(f"Using {len(analysis.X):,} rows and {len(analysis.columns):,} columns, with k = {analysis.k}.")


def explore(table: Any = None, **options: Any) -> Explorer:
    """Run a PCA on a table by choosing from lists, and get the Python that repeats it.

    Parameters
    ----------
    table : path, DataFrame or n×p array, optional
        Without one, choose from the course's data sets and the files in this folder, or upload a file.
    **options
        For a file: the options of `read_table`, such as `sheet="Data"` or `decimal=","`.
    """
    source = None if table is None else sources.given(table)
    if options and not (source and source.is_file):
        raise ValueError(f"{', '.join(options)}: reading options need a file, as in pt.explore('data.csv', sep=';').")
    return Explorer(source, sources.options_text(options))
