"""A live figure's picture, drawn the way that tutorials usually draw it. This runs in the notebook's kernel."""

import bqplot
import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap

from pcatutor.drawing import INK, Arrow, Bars, Curve, Handle, Image, Points, Segments, Text
from pcatutor.drawing.layout import arrange

MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "cross": "x", "ring": "o"}


def _xy(points):
    return np.reshape(points, (-1, 2)).astype(float)


def _pairs(mark):
    return np.stack(np.broadcast_arrays(_xy(mark.starts), _xy(mark.ends)), axis=1)


def _color(mark):
    return "black" if mark.color == INK else mark.color


def _plot(ax, mark, frame):
    look = {"color": _color(mark), "alpha": mark.opacity, "label": mark.label}
    match mark:
        case Points():
            ax.plot(*_xy(mark.xy).T, MARKERS[mark.shape], markersize=0.7 * mark.size, **look)
        case Segments():
            ax.add_collection(LineCollection(_pairs(mark), linewidths=0.7 * mark.width, **look))
        case Curve():
            (ax.fill if mark.filled else ax.plot)(*_xy(mark.xy).T, **look)
        case Arrow():
            ax.annotate(mark.text, mark.tip, mark.tail, arrowprops={"arrowstyle": "->", "color": _color(mark)})
        case Bars():
            left, right, bottom, top = np.broadcast_arrays(mark.left, mark.right, mark.bottom, mark.top)
            ax.bar(left, top - bottom, right - left, bottom, align="edge", **look)
        case Text():
            ax.text(*mark.at, mark.text)
        case Image():
            ramp = LinearSegmentedColormap.from_list("", mark.ramp)
            ax.imshow(mark.values, ramp, clim=mark.limits, extent=(*frame.x, *frame.y), aspect="auto")
        case Handle():
            ax.plot(*mark.at, "o", markersize=14, **look)


def _with_matplotlib(scene):
    frames, width, height = arrange(scene)
    picture = plt.figure(figsize=(width / 100, height / 100))
    for frame in frames:
        panel = frame.panel
        box = np.array([frame.left, height - frame.top - panel.height, panel.width, panel.height])
        ax = picture.add_axes(box / (width, height, width, height))
        for mark in panel.marks:
            _plot(ax, mark, frame)
        ax.set(xlim=frame.x, ylim=frame.y, title=panel.title, xlabel=panel.xlabel, ylabel=panel.ylabel)
        for axis, ticks in ((ax.xaxis, panel.xticks), (ax.yaxis, panel.yticks)):
            if ticks is not None:
                axis.set_ticks(list(ticks), list(ticks.values()))
        ax.axis("on" if panel.axes else "off")
    if any(mark.label for frame in frames for mark in frame.panel.marks):
        picture.legend(loc="upper left", bbox_to_anchor=(0, 0), ncols=5)
    plt.show()


def _slider(figure):
    """The name of the figure's first slider, and a copy of it."""
    name, ours = next((name, control) for name, control in figure.controls.items() if hasattr(control, "step"))
    return name, type(ours)(ours.value, min=ours.min, max=ours.max, step=ours.step)


def with_interact(figure):
    name, slider = _slider(figure)
    widgets.interact(
        lambda value: _with_matplotlib(figure.figure.draw(**figure.figure.state | {name: value})), value=slider
    )


def _outline(mark):
    """Any mark as the x and y of one bqplot mark; NaN lifts the pen."""
    match mark:
        case Segments():
            pairs = _pairs(mark)
            return np.concatenate([pairs, np.full((len(pairs), 1, 2), np.nan)], axis=1).reshape(-1, 2).T
        case Bars():
            return np.array([[mark.left, mark.right, mark.right, mark.left], [mark.bottom] * 2 + [mark.top] * 2])
    return _xy(mark.at if isinstance(mark, Text | Handle) else mark.xy).T


def with_bqplot(figure):
    """Marks are made once, and only those that change are sent again."""
    name, slider = _slider(figure)
    panels, drawn = [], []
    for frame in arrange(figure.scene)[0]:
        scales = {axis: bqplot.LinearScale(min=low, max=high) for axis, (low, high) in (("x", frame.x), ("y", frame.y))}
        marks = []
        for mark in frame.panel.marks:
            kind = bqplot.Label if isinstance(mark, Text) else bqplot.Lines
            kind = bqplot.Scatter if isinstance(mark, Points | Handle) else kind
            marks.append(kind(scales=scales, colors=[_color(mark)]))
            if isinstance(mark, Bars):
                marks[-1].fill = "inside"
        axes = [bqplot.Axis(scale=scales["x"]), bqplot.Axis(scale=scales["y"], orientation="vertical")]
        layout = {"width": f"{frame.panel.width + 60}px", "height": f"{frame.panel.height + 60}px"}
        margin = dict.fromkeys(("top", "bottom", "left", "right"), 30)
        panels.append(bqplot.Figure(marks=marks, axes=axes, layout=layout, fig_margin=margin))
        drawn += marks

    def update(_=None):
        scene = figure.figure.draw(**figure.figure.state | {name: slider.value})
        for theirs, ours in zip(drawn, (mark for panel in scene.panels for mark in panel.marks), strict=True):
            x, y = _outline(ours)
            if not np.array_equal((theirs.x, theirs.y), (x, y), equal_nan=True):
                with theirs.hold_sync():
                    theirs.x, theirs.y = x, y
                    if isinstance(ours, Text):
                        theirs.text = [ours.text]

    update()
    slider.observe(update, "value")
    return widgets.VBox([widgets.HBox(panels), slider])
