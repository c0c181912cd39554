"""The `pcatutor` command. Each subcommand imports what it needs, so that all of them start quickly."""

import io
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NoReturn

import typer

app = typer.Typer(help="A course in principal component analysis.", no_args_is_help=True, add_completion=False)
COURSE = Path("pca-course")


@app.callback()
def tolerate_any_terminal() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a legacy encoding lacks λ, or a student's name


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


def say(lines: Iterable[str]) -> None:
    for line in lines:
        # File names come from students, and a terminal obeys control characters.
        typer.echo("".join(character if character.isprintable() else "?" for character in line))


@app.command()
def start(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Your working folder.", file_okay=False)] = COURSE,
    browser: Annotated[bool, typer.Option(help="Open a browser.")] = True,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The port for JupyterLab.")] = None,
) -> None:
    """Copy the course to a working folder, keeping your changes, and open JupyterLab where you left off."""
    from importlib.metadata import version

    from pcatutor.lab.launch import open_lab
    from pcatutor.lab.workspace import copy_course, shipped_course

    if int(version("ipywidgets").split(".")[0]) < 8:  # 7 is allowed for Colab, whose front end needs it
        fail("JupyterLab needs ipywidgets 8. Run: pip install --upgrade ipywidgets")
    try:
        news = copy_course(shipped_course(), folder)
    except OSError as error:
        fail(f"The course cannot be copied to {folder}: {error.strerror}. Name a folder that you can write to.")
    say(news)
    open_lab(folder.resolve(), browser, port)


RosterOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="A gradebook export or a list of ids.", exists=True, dir_okay=False)
]


@app.command()
def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(metavar="[DIR]", help="Your working folder.", exists=True, file_okay=False),
    ] = None,
    handed_in: Annotated[
        Path | None,
        typer.Option("--class", metavar="FOLDER_OR_ZIP", help="Show a class's progress files instead.", exists=True),
    ] = None,
    roster: RosterOption = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the class's table.", dir_okay=False)] = None,
) -> None:
    """Show what is done, which mistakes recur and what to do next."""
    if handed_in:
        return _class_progress(handed_in, roster, csv)
    if roster or csv:
        fail("--roster and --csv go with --class.")
    from pcatutor.practice.standing import Standing
    from pcatutor.practice.store import current_store

    store = current_store(folder or (COURSE if COURSE.is_dir() else None))
    where = f"Saved in {store.folder}"
    if not store.folder.is_dir():
        where = f"Nothing is saved in {store.folder}. If you work in another folder, name it: pcatutor progress DIR"
    typer.echo("\n\n".join([str(Standing.of(store)), where, *store.notices]))


def _class_progress(handed_in: Path, roster: Path | None, csv: Path | None) -> None:
    from pcatutor.assignments.collect.roster import read_roster, read_roster_file
    from pcatutor.assignments.self_study import class_progress

    with explained():
        found = class_progress(handed_in, read_roster(read_roster_file(roster)) if roster else None)
        if csv:
            found.save(csv)
    say(found.lines())


Description = Annotated[
    Path, typer.Argument(metavar="TOML", help="The assignment's description.", exists=True, dir_okay=False)
]


@contextmanager
def explained() -> Iterator[None]:
    """Turn what an instructor can put right into a message, with no traceback."""
    from pcatutor.assignments import AssignmentError

    try:
        yield
    except AssignmentError as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename2 or error.filename}: {error.strerror}." if error.filename else str(error))


@app.command()
def problems(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Show this one, with its solution.")] = None,
    seed: Annotated[str | None, typer.Option(help="Show it with other numbers. Any text will do.")] = None,
    lesson: Annotated[int | None, typer.Option(min=0, help="List only this lesson's.")] = None,
) -> None:
    """List the problems that an assignment can use, or show one."""
    from pcatutor import catalog
    from pcatutor.text_tables import text_table

    if id:
        from pcatutor.assignments.hand_out.preview import preview

        with explained():
            return typer.echo(preview(id, seed))
    if seed:
        fail("--seed goes with a problem's id, as in: pcatutor problems practice-3 --seed 7")
    listed = [problem for problem in catalog.problems().values() if lesson in (None, problem.lesson)]
    rows = [(p.id, p.lesson, p.kind, len(p.asked), p.title) for p in listed]
    typer.echo(text_table([("id", "lesson", "kind", "steps", "title"), *rows], words=(0, 2, 4)))


@app.command()
def assign(
    description: Description,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the notebook.", file_okay=False)],
    nbgrader: Annotated[bool, typer.Option("--nbgrader", help="Write an nbgrader source notebook.")] = False,
) -> None:
    """Write the one notebook that goes out to the class."""
    from pcatutor.assignments.describe.reader import read_assignment
    from pcatutor.assignments.hand_out.notebook import write_handout

    notebook = out / f"{description.stem}.ipynb"
    with explained():
        assignment = read_assignment(description)
        write_handout(assignment, notebook, nbgrader)
    advice = " It is a source: release it with nbgrader generate_assignment." if nbgrader else ""
    typer.echo(f"Wrote {notebook}.{advice}")
    if own := assignment.problems_file:
        typer.echo(f"It holds a packed copy of {own.name}, in which a student could read the method.")


@app.command()
def key(description: Description, student: Annotated[str, typer.Argument(help="The id that they typed.")]) -> None:
    """Show one student's questions, with the answers and solutions."""
    from pcatutor.assignments.describe.reader import read_assignment
    from pcatutor.assignments.hand_out.preview import student_key

    with explained():
        typer.echo(student_key(read_assignment(description), student))


@app.command()
def paper(
    description: Description,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the pages.", file_okay=False)],
    versions: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="How many, each with its numbers.")] = 1,
) -> None:
    """Write a quiz to print, in several versions, and their keys."""
    from pcatutor.assignments.describe.reader import read_assignment
    from pcatutor.assignments.hand_out.paper import write_papers

    with explained():
        sheets, keys = write_papers(read_assignment(description), versions, out, description.stem)
    typer.echo(f"Wrote {sheets} and {keys}. Open each in a browser to print it, on A4 or Letter.")


@app.command()
def grade(
    description: Description,
    submissions: Annotated[
        Path, typer.Argument(metavar="SUBMISSIONS", help="A folder, a notebook, or an LMS's zip.", exists=True)
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the results.", file_okay=False)],
    roster: RosterOption = None,
    column: Annotated[str | None, typer.Option(help="The gradebook column, if not named like the assignment.")] = None,
    replace_marks: Annotated[bool, typer.Option("--replace-marks", help="Replace marks in that column.")] = False,
    solutions: Annotated[bool, typer.Option("--solutions", help="Put worked solutions in the feedback.")] = False,
    start_over: Annotated[bool, typer.Option("--start-over", help="Forget the hand-ins of earlier runs.")] = False,
    run_code: Annotated[
        bool,
        typer.Option("--run-code", help="Mark code questions. This runs students' code as you, with all your access."),
    ] = False,
) -> None:
    """Mark the hand-ins. Write grades, feedback to send back, and a class report."""
    from pcatutor.assignments import grading

    with explained():
        options = grading.Options(roster, column, replace_marks, solutions, start_over, run_code)
        news = grading.grade(description, submissions, out, options)
    say(news)
