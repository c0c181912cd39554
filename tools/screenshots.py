"""Photograph notebooks in JupyterLab: `python -m tools.screenshots FOLDER NOTEBOOK ...`.

For each notebook it saves every screenful in the light theme, and each figure in the dark theme after a drag.
"""

import sys
from pathlib import Path

from tools.lab import Notebook, running_lab

TALL = {"width": 1100, "height": 1900}


def screenfuls(notebook: Notebook, prefix: Path) -> None:
    scroller = notebook.page.locator(".jp-WindowedPanel-outer")
    for number in range(30):
        top = number * (TALL["height"] - 200)
        scroller.evaluate("(element, top) => element.scrollTo(0, top)", top)
        notebook.page.wait_for_timeout(700)
        scroller.screenshot(path=f"{prefix}-page{number + 1}.png")
        if notebook.page.locator(".jp-Cell").last.bounding_box()["y"] < TALL["height"] - 500:
            break


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with running_lab() as lab:
        for path in sys.argv[2:]:
            prefix = folder / path.removesuffix(".ipynb").removeprefix("notebooks/").replace("/", "-")
            with lab.open(path, TALL) as notebook:
                notebook.command("application:toggle-left-area")
                notebook.set_theme("light")
                notebook.page.wait_for_timeout(4000)
                screenfuls(notebook, prefix)
                notebook.set_theme("dark")
                for number, figure in enumerate(notebook.cards("figure").all(), 1):
                    notebook.drag(figure, -45, -25)
                    notebook.page.wait_for_timeout(600)
                    figure.screenshot(path=f"{prefix}-dark{number}.png")
    print(*sorted(folder.glob("*.png")), sep="\n")
