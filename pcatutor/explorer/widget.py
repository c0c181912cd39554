"""The explorer's controls, and how a change in one of them becomes a new analysis."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from pcatutor.explorer import pages, sources
from pcatutor.explorer.account import headline
from pcatutor.explorer.analysis import Analysis, Settings, analyse
from pcatutor.explorer.controls import NOTHING, Answers, Ticks, number_box, offer, text_box
from pcatutor.explorer.python import python
from pcatutor.explorer.results import Results
from pcatutor.explorer.sources import Source
from pcatutor.explorer.survey import Survey, survey
from pcatutor.explorer.view import View
from pcatutor.tables import TableError
from pcatutor.tables.errors import LIMITS, Remedy, as_arguments
from pcatutor.tables.spelling import is_number, plain, rough_value
from pcatutor.ui import Card, Upload, button, dropdown, row

WORKING = pages.notice("Working…", "blank")
TURN_HINT = "Each row looks like a variable, such as a gene. If so, turn the table: say that observations are columns."
UPLOAD_HINT = "An upload is a copy. If you have corrected your file, upload it again: your choices will be kept."


class Explorer(Card):
    """The widget. `analysis` is what it shows and `code` repeats it; after an error they are None and empty."""

    def __init__(self, given: Source | None, options: str, taken: frozenset[str]) -> None:
        self._own, self._taken = [given] if given else [], taken
        self._survey: Survey | None = None  # of the last table that could be read, whose choices are in `_settings`
        self._settings, self._fetching, self._busy = Settings(()), "", False
        self._stamp: object = None
        self._k_is_own = False

        self.source = dropdown("Data", {})
        self.source.layout.max_width = "420px"
        self.upload = Upload("Upload a file", LIMITS["bytes"], self._take_upload, self._say)
        self.options = text_box("Reading options", 'only if needed, such as sheet="Data", missing=[-999]', 560)
        self.options.value = options
        self.answers, self.columns, self.labels = Answers(self._take_answers), Ticks(), dropdown("Row labels", {})
        self.turned = dropdown("Observations are", {"the rows": False, "the columns": True})
        self.logs = dropdown("Logs", {"none": "", "log of x": "log", "log of 1 + x": "log1p"})
        self.standardize = dropdown("Scaling", {"standardize": True, "center only": False})
        self.missing = dropdown("Missing cells", {"leave those rows out": "drop", "estimate them": "fill"})
        self.k = number_box("Components kept, k")
        self.message, self.hint, self.account = widgets.HTML(), widgets.HTML(), widgets.HTML()
        self.remedies = row().add_class("pt-remedies")
        fitting = row(self.logs, self.standardize, self.missing, self.k)
        self.choices = widgets.VBox([row(self.labels, self.turned), self.hint, self.answers, self.columns, fitting])
        self.results = Results(self._with_fresh_file)

        self._when(self.source, lambda _: self._open())
        self._when(self.options, lambda _: self._read())
        self._when(self.columns, self._choose_columns)
        self._when(self.labels, self._choose_labels)
        for name in ("turned", "logs", "standardize", "missing", "k"):
            self._when(getattr(self, name), partial(self._choose, name))
        top = row(self.source, self.upload, button("Read again", self.read_again))
        parts = [top, self.options, self.choices, self.message, self.remedies, self.account, self.results]
        super().__init__(parts, "explorer")
        with self._working():
            self._list_sources(None)
            self._read()

    @property
    def analysis(self) -> Analysis | None:
        return self.results.view.analysis if self.results.view else None

    @property
    def code(self) -> str:
        return python(self.results.view) if self.results.view else ""

    def text_form(self) -> dict[str, str]:
        words = "Run all cells to explore a table. Its button Keep in this notebook puts an analysis into a cell below."
        return {"text/plain": words}

    def read_again(self) -> None:
        """Look for new files in the folder, and read the chosen one afresh."""
        with self._working():
            self._list_sources(self.source.value)
            self._read()
            if self.source.label.startswith("Upload"):
                self._say(UPLOAD_HINT)

    @contextmanager
    def _showing_errors(self) -> Iterator[None]:
        """From a callback an error would otherwise go only to Jupyter's log."""
        try:
            yield
        except Exception as error:
            expected = isinstance(error, ValueError | OSError)
            words = getattr(error, "cause", str(error)) if expected else f"{type(error).__name__}: {error}"
            self.results.hide()
            self.message.value = pages.notice(words)
            self.remedies.children = [self._remedy(remedy) for remedy in getattr(error, "remedies", ())]
            self.announce(words)

    def _with_fresh_file(self, act: Callable[[], Any]) -> Any:
        """For whatever shows or saves the present results. They are withdrawn once their file has changed."""
        with self._showing_errors():
            if not self._busy and self.source.value.stamp() != self._stamp:
                self.account.value = ""
                raise TableError("The file has changed since it was read.", ({}, "read it again, with these choices"))
            return act()

    @contextmanager
    def _working(self) -> Iterator[None]:
        """Meanwhile the controls can be set without each one starting an analysis."""
        self._busy, self.message.value, self.remedies.children = True, WORKING, []
        try:
            with self._showing_errors():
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

    def _remedy(self, remedy: Remedy) -> widgets.Widget:
        changes, fact = remedy
        is_for_reading = self.choices.layout.display == "none"
        return button(fact[0].upper() + fact[1:], partial(self._settle, changes, is_for_reading))

    def _settle(self, changes: dict[str, Any], is_for_reading: bool) -> None:
        with self._working():
            if is_for_reading:
                self.options.value = as_arguments(sources.parse_options(self.options.value) | changes)
                self._read()
            else:
                self._fit(**changes)

    def _take_answers(self, typed: dict[str, str]) -> None:
        typed = {word: plain(text) for word, text in typed.items() if text.strip()}
        if not typed or not all(map(is_number, typed.values())):
            return self._say("Type a number beside each answer, such as 1 for the lowest. Leave any other word blank.")
        numbers = {word: int(value) if (value := rough_value(text)) % 1 == 0 else value for word, text in typed.items()}
        self._settle({"meanings": sources.parse_options(self.options.value).get("meanings", {}) | numbers}, True)

    def _list_sources(self, chosen: Source | None) -> None:
        """The chosen one stays on the list even if its file has gone, so that no other takes its place unseen."""
        listed = [*self._own, *map(sources.shipped, sources.SHIPPED), *sources.files_here(), *filter(None, [chosen])]
        by_name: dict[str, Source] = {}
        for source in listed:
            by_name.setdefault(source.name, chosen if chosen and chosen.name == source.name else source)
        self.source.options = list(by_name.items())
        self.source.value = chosen or listed[0]

    def _take_upload(self, name: str, content: bytes) -> None:
        with self._working():
            earlier, source = self.source.value, sources.uploaded(name, content)
            self._list_sources(source)
            if earlier.path and re.match(re.escape(Path(earlier.title).stem) + r"[\W_]", source.title):
                self._read()  # the same file, corrected, and perhaps saved as "name (1)" or "name_fixed"
            else:
                self._open()

    def _open(self) -> None:
        self.options.value, self._survey = "", None  # one file's options would misread the next
        self._read()

    def _read(self) -> None:
        source = self.source.value
        self.options.layout.display = None if source.path else "none"
        self.account.value, self.choices.layout.display, self._stamp = "", "none", source.stamp()
        options = sources.parse_options(self.options.value)
        found, self._fetching = survey(source.read(options)), source.python(options)
        if before := self._survey:  # each column that the learner ticked or unticked stays so
            toggled = set(before.measurements).symmetric_difference(self._settings.columns)
            wanted = (set(found.measurements) - toggled) | (toggled & set(self._settings.columns))
            labels = self._settings.labels if self._settings.labels in found.table else None
            columns = tuple(name for name in found.ranges if name in wanted)
            self._settings = replace(self._settings, columns=columns, labels=labels)
        else:
            self._settings = Settings(found.measurements, found.standardize, labels=found.labels)
            self._k_is_own = False
            self.results.start_afresh(source.title)
        self._survey = found
        with self.columns.hold_sync():
            self.columns.names, self.columns.ranges = list(map(str, found.ranges)), list(found.ranges.values())
        self.labels.options = []
        offer(self.labels, "as read", [*found.doubts, *found.measurements[:50]][:150], self._settings.labels)
        self.answers.ask(found.answers if source.path else [])
        self.choices.layout.display = None
        self._fit()

    def _choose(self, name: str, value: Any) -> None:
        self._fit(**{name: value})

    def _choose_columns(self, places: list[int]) -> None:
        numeric = list(self._survey.ranges) if self._survey else []
        self._fit(columns=tuple(numeric[place] for place in sorted(places)))

    def _choose_labels(self, name: Any) -> None:
        columns = tuple(column for column in self._settings.columns if column != name)
        self._fit(labels=None if name is NOTHING else name, columns=columns)

    def _fit(self, **changes: Any) -> None:
        self._k_is_own |= "k" in changes
        if not self._k_is_own and changes.keys() & {"turned", "logs"}:  # other data, so k is suggested afresh
            changes["k"] = None
        self._settings = settings = replace(self._settings, **changes)
        if not (found := self._survey) or self.source.value.stamp() != self._stamp:
            return self._read()
        chosen, analysis = set(settings.columns), None
        self.columns.value = [place for place, name in enumerate(found.ranges) if name in chosen]
        self.turned.value, self.logs.value, self.standardize.value = (
            settings.turned,
            settings.logs,
            settings.standardize,
        )
        self.hint.value = (
            pages.notice(TURN_HINT, "follow-through") if not settings.turned and found.looks_turned else ""
        )
        self.missing.value, self.missing.disabled = settings.missing or "drop", False
        try:
            if len(found.ranges) < 2 and found.answers:
                how = (
                    "in the boxes above" if self.answers.boxes else "as in table.replace({'Agree': 3}).infer_objects()"
                )
                raise ValueError(f"PCA needs at least 2 columns of numbers. Recode the answers first, {how}.")
            analysis = analyse(found.table, settings)
        finally:
            self.account.value = pages.summary(found, settings.columns, analysis)
        self.missing.value, self.missing.disabled = analysis.settings.missing, not analysis.gaps.any()
        self._settings = replace(settings, k=settings.k or analysis.k)
        self.k.max, self.k.value = analysis.model.rank, analysis.k
        self.results.show(View(analysis, found, self._fetching, self._taken), self.source.value.title)
        self.announce(f"{headline(found, analysis)} k = {analysis.k}.")


def explore(table: Any = None, **options: Any) -> Explorer:
    """Run a PCA on a table by choosing from lists, and get a report and the Python that repeats it.

    Parameters
    ----------
    table : path, DataFrame or n×p array, optional
        Without one, choose from the course's data sets and the files in this folder, or upload a file.
    **options
        For a file: the options of `read_table`, such as `sheet="Data"` or `decimal=","`.
    """
    caller = sys._getframe(1)
    source = None if table is None else sources.given(table, caller)
    if options and not (source and source.path):
        raise ValueError(f"{', '.join(options)}: reading options need a file, as in pt.explore('data.csv', sep=';').")
    return Explorer(source, as_arguments(options), frozenset(caller.f_globals))
