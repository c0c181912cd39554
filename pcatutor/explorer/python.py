"""The Python that repeats an analysis, with the report's tables and plots."""

import ast
import re
from collections.abc import Hashable, Sequence

from pcatutor.explorer.analysis import INVERSES, NUMBERING
from pcatutor.explorer.view import View

LINE_WIDTH = 92
_IMPORTS = {"plt": "matplotlib.pyplot", "np": "numpy", "pd": "pandas", "pt": "pcatutor"}
_STRING_OR_NAME = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|#.*|(?<![.\w])\w+(?!\w|=)""")


def python(view: View) -> str:
    body = "\n".join([*_preparing(view), *_fitting(view), "", *_showing(view)])
    # The cell must not overwrite the learner's variables, least of all one that it reads.
    assigned = {"table", *re.findall(r"(?m)^(\w+) = ", body)}
    read = {node.id for node in ast.walk(ast.parse(view.fetching)) if isinstance(node, ast.Name)}
    taken = assigned & (read | view.taken)
    body = _STRING_OR_NAME.sub(lambda found: found[0] + "_pca" * (found[0] in taken), body)
    body = f"table{'_pca' * ('table' in taken)} = {view.fetching}\n{body}"
    imports = [f"import {module} as {name}" for name, module in _IMPORTS.items() if re.search(rf"\b{name}\.", body)]
    return "\n".join([*imports, "", body])


def _preparing(view: View) -> list[str]:
    analysis, settings, lines = view.analysis, view.analysis.settings, []
    table = view.survey.table
    if settings.labels is not None:
        lines.append(f"table = table.set_index(table[{settings.labels!r}].convert_dtypes())")
    if settings.turned and not (table.index if settings.labels is None else table[settings.labels]).is_unique:
        lines.append("repeats = table.index.duplicated(keep=False)")
        lines.append(
            'table = table.set_axis([f"{x} #{i + 1}" if repeats[i] else x for i, x in enumerate(table.index)])'
        )
    if len(settings.columns) > max(8, table.shape[1] / 2):
        left_out = table.columns.difference(list(settings.columns), sort=False).tolist()
        lines += [_assigned("left_out", left_out), "columns = table.columns.drop(left_out)"]
    else:
        lines.append(_assigned("columns", settings.columns))
    if analysis.left_out.size:
        lines.append(f'table = table.dropna(subset=columns, how="{"any" if settings.missing == "drop" else "all"}")')
    lines.append("X = table[columns].astype(float)")
    if settings.logs:
        lines.append(f"X = np.{settings.logs}(X)")
    if settings.turned:
        lines.append("X = X.T  # each column of the table is an observation")
    if view.group is not None:
        stems = f'X.index.astype(str).str.replace(r"{NUMBERING}", "", regex=True)'
        lines.append(f"groups = {stems if settings.turned else f'table[{view.group!r}]'}")
    return lines


def _fitting(view: View) -> list[str]:
    analysis, settings = view.analysis, view.analysis.settings
    standardize = f"standardize={settings.standardize}"
    rebuilt = _without_logs("model.reconstruct(scores)", view)
    lines = [f"X = pt.fill_missing(X, {analysis.fill_k}, {standardize})"] if analysis.fill_k else []
    return lines + [
        f"model = pt.fit(X, {standardize}{', observations=True' * settings.observations})",
        f"scores = model.scores(X, k={analysis.k})",
        f"rebuilt = {rebuilt}  # in the original units",
    ]


def _showing(view: View) -> list[str]:
    k, settings = view.analysis.k, view.analysis.settings
    standardize, groups = f"standardize={settings.standardize}", ", groups" * (view.group is not None)
    recorded = _without_logs("X", view)
    lines = [
        f"print(model.summary().head({max(k + 2, 10)}))",
        f"print(model.loadings_table({k}))",
        f'print("Typical error:", (({recorded} - rebuilt) ** 2).mean() ** 0.5, sep="\\n")',
    ]
    threshold, last_plot = "", []
    if view.has_checks:
        last_plot = [f"pt.plots.distances(limits, X{groups})"]
        threshold, most = ", threshold=chance.threshold", f", max_k={view.max_k}" if view.max_k else ""
        lines += [
            f"chance = pt.parallel_analysis(X, {standardize}, rounds={view.rounds})",
            'print("Parallel analysis: k =", chance.k)',
            f'print("Held-out cells: k =", pt.held_out_error(X, {standardize}{most}).k)',
            f"limits = pt.distance_limits(X, {k}, {standardize})",
            "odd = limits.table(X)",
            'print(odd.nlargest(3, "score distance"), odd.nlargest(3, "residual distance"), sep="\\n")',
        ]
    lines += [
        f"pt.plots.scree(model, {view.analysis.bars}{threshold})",
        f"pt.plots.loadings(model, {view.plotted_loadings})",
    ]
    if view.components:
        names = ", names=True" * view.names_points
        lines.append(f"pt.plots.scores(model, X{groups}, components={view.components}{names})")
        lines.append(f"pt.plots.biplot(model, X{groups}, components={view.components})")
    return [*lines, *last_plot, "plt.show()"]


def _without_logs(expression: str, view: View) -> str:
    return f"np.{INVERSES[logs]}({expression})" if (logs := view.analysis.settings.logs) else expression


def _assigned(variable: str, items: Sequence[Hashable]) -> str:
    """`variable = [...]`, broken only between items."""
    lines = [f"{variable} = ["]
    for item in map(repr, items):
        if len(lines[-1]) + len(item) > LINE_WIDTH:
            lines.append("   ")
        lines[-1] += f"{'' if lines[-1].endswith('[') else ' '}{item},"
    return "\n".join(lines).removesuffix(",") + "]"
