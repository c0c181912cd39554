"""Still pictures of live figures, for notebooks that are read without a kernel."""

import io
from pathlib import Path

import matplotlib
import PIL.Image
import resvg_py

from pcatutor import catalog
from pcatutor.drawing import LiveFigure, Scene
from pcatutor.drawing.svg import to_svg

# matplotlib's own fonts, so that every machine draws the same bytes.
FONTS = [str(Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{cut}.ttf")) for cut in ("", "-Bold")]
ZOOM = 2


def to_png(scene: Scene) -> bytes:
    svg = to_svg(scene).replace("<svg ", '<svg font-family="DejaVu Sans" color="#212121" ', 1)
    drawn = resvg_py.svg_to_bytes(
        svg_string=svg, background="white", zoom=ZOOM, font_files=FONTS, skip_system_fonts=True
    )
    png = io.BytesIO()
    picture = PIL.Image.open(io.BytesIO(bytes(drawn))).convert("RGB")
    picture.quantize(256, PIL.Image.Quantize.MAXCOVERAGE).save(png, "PNG", optimize=True)
    return png.getvalue()


def add_to_outputs() -> None:
    """Run in a kernel: each live figure that is displayed also gives a PNG."""
    from IPython import get_ipython

    def still(figure: LiveFigure) -> tuple[bytes, dict[str, int]]:
        png = to_png(figure.scene)
        return png, {"width": PIL.Image.open(io.BytesIO(png)).width // ZOOM}

    get_ipython().display_formatter.formatters["image/png"].for_type(LiveFigure, still)


if __name__ == "__main__":  # the README's picture
    draw = catalog.figures()["kept_and_lost"]().draw
    there = range(-30, 91, 5)
    stills = [PIL.Image.open(io.BytesIO(to_png(draw(angle)))).convert("RGB").reduce(ZOOM) for angle in there]
    colours = stills[0].quantize(64, PIL.Image.Quantize.MAXCOVERAGE)
    frames = [still.quantize(palette=colours, dither=PIL.Image.Dither.NONE) for still in stills + stills[-2:0:-1]]
    frames[0].save(Path("docs", "kept-and-lost.gif"), save_all=True, append_images=frames[1:], duration=110, loop=0)
