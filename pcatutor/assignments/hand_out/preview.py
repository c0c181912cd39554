"""Questions with their answers and solutions, for a terminal."""

from pcatutor import catalog
from pcatutor.assignments import AssignmentError
from pcatutor.assignments.describe.assignment import Assignment, WrittenQuestion, points_text
from pcatutor.assignments.student_ids import typed_id
from pcatutor.assignments.toml_file import nearest
from pcatutor.marking import Problem


def _underlined(heading: str, line: str = "-") -> str:
    return f"{heading}\n{line * len(heading)}"


def _worked(problem: Problem) -> list[str]:
    if problem.kind == "code":
        return [problem.question, problem.asked[0].kind.stub, _underlined("Solution"), problem.solution]
    steps, answers = [], []
    for step in problem.asked:
        right = problem.values[step.name]
        steps.append(f"{step.name}: {step.label} ({step.kind.wanted(right)})")
        steps += [f"  ({letter}) {text}" for letter, text in step.kind.options.items()]
        answers.append(f"{step.name} = {step.kind.written(right)}")
    solution = [_underlined("Solution"), problem.solution]
    return [problem.question, "\n".join(steps), _underlined("Answer"), "\n".join(answers), *solution]


def preview(id: str, seed: str | None) -> str:
    if id not in catalog.problems():
        raise AssignmentError(f"There is no problem {id!r}. {nearest(id, catalog.problems())}")
    problem = catalog.problem(id, seed)
    return "\n\n".join([_underlined(f"{problem.title} ({problem.id})", "="), *_worked(problem)])


def student_key(assignment: Assignment, student: str) -> str:
    """With the numbers that this id gives in the hand-out."""
    if not (id := typed_id(student)):
        raise AssignmentError(f"{student!r} is not a student's id.")
    parts = [f"{assignment.title}: the key for a student who typed the id {id}"]
    for question in assignment.questions:
        heading = f"{question.name}, {points_text(question.points)}"
        if isinstance(question, WrittenQuestion):
            rubric = "\n".join(f"{points:+g}  {text}" for text, points in question.rubric.items())
            parts += [_underlined(heading, "="), question.prompt, rubric]
        else:
            problem = question.for_student(assignment.seed, id)
            parts += [_underlined(f"{heading}: {problem.title}", "="), *_worked(problem)]
    return "\n\n".join(filter(None, parts))
