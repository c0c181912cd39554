"""The `pcatutor` command. Each subcommand imports what it needs, so that all of them start quickly."""

from pathlib import Path
from typing import Annotated, NoReturn

import typer

app = typer.Typer(help="A course in principal component analysis.", no_args_is_help=True, add_completion=False)
COURSE = Path("pca-course")


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


@app.command()
def start(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Your working folder.", file_okay=False)] = COURSE,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port for JupyterLab.")] = None,
) -> None:
    """Copy the course to a working folder, keeping your changes, and open JupyterLab on lesson 0."""
    from pcatutor.launch import open_lab
    from pcatutor.workspace import copy_course, shipped_course

    try:
        news = copy_course(shipped_course(), folder)
    except OSError as error:
        fail(f"The course cannot be copied to {folder}: {error.strerror}. Name a folder that you can write to.")
    for line in news:
        typer.echo(line)
    open_lab(folder.resolve(), browser, port)


@app.command()
def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="Your working folder.", exists=True, file_okay=False),
    ] = None,
) -> None:
    """Show what is done, which mistakes recur and what to do next."""
    from pcatutor.practice.standing import Standing
    from pcatutor.practice.store import current_store

    store = current_store(folder or (COURSE if COURSE.is_dir() else None))
    typer.echo("\n\n".join([str(Standing(store.events())), f"Saved in {store.folder}", *store.notices]))
