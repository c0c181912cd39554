"""The class report: what needs a decision, how each question went, and the commonest mistakes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median

import numpy as np

from pcatutor import palette
from pcatutor.assignments.describe.assignment import Assignment, Question, WrittenQuestion
from pcatutor.assignments.mark.marks import Marks
from pcatutor.assignments.mark.outcomes import Outcome, status_counts
from pcatutor.assignments.report.pages import render
from pcatutor.drawing.scene import Bars, Mark, Panel, Scene, Text
from pcatutor.drawing.svg import to_svg

_SHARES = {
    "correct": ("Correct", palette.DIRECTION),
    "follow-through": ("Follows on", palette.PROJECTION),
    "wrong": ("Wrong", palette.RESIDUAL),
    "blank": ("No answer", palette.DATA),
}
_MOST_MISTAKES = 10
_BAR_HEIGHT = 28


@dataclass(frozen=True)
class QuestionSummary:
    question: Question
    mean: float
    steps: dict[str, Counter[str]]  # students by step name and status
    mistakes: Counter[str]  # students by the mistake's name

    @property
    def plot(self) -> str:
        places = -np.arange(len(self.steps))
        counts = np.array([[statuses[status] for status in _SHARES] for statuses in self.steps.values()])
        right = 100 * counts.cumsum(axis=1) / counts.sum(axis=1, keepdims=True)
        left = np.column_stack([0 * places, right[:, :-1]])
        marks = [
            Bars(left[:, i], right[:, i], places - 0.36, places + 0.36, color=color, label=label)
            for i, (label, color) in enumerate(_SHARES.values())
        ]
        shares = ", ".join(f"{name} {share:.0f}%" for name, share in zip(self.steps, right[:, 0], strict=True))
        return _rows(marks, list(self.steps), 100, "Students (%)", f"Correct in {self.question.name}: {shares}.")


def _rows(marks: Sequence[Mark], labels: list[str], most: float, unit: str, description: str) -> str:
    """Horizontal bars, one for each label, from the top down."""
    ticks = {float(-place): label for place, label in enumerate(labels)}
    y, height = (0.5 - len(labels), 0.5), _BAR_HEIGHT * len(labels)
    whole = {float(count): str(count) for count in range(int(most) + 1)} if most < 9 else None
    panel = Panel(marks, x=(0, most), y=y, width=520, height=height, xlabel=unit, xticks=whole, yticks=ticks)
    return to_svg(Scene([panel], description))


@dataclass(frozen=True)
class WrittenSummary:
    question: WrittenQuestion
    mean: float
    tables: dict[str, list[tuple[str, int]]]  # under each heading, texts and how many students got them


def _summary(question: Question | WrittenQuestion, handins: Sequence[Marks]) -> QuestionSummary | WrittenSummary:
    mean = fmean(marks.points[question.name] for marks in handins)
    if isinstance(question, WrittenQuestion):
        given = [marks.written[question.name] for marks in handins]
        ticks = Counter(tick for mark in given for tick in mark.ticks)
        comments = Counter(text for mark in given for text in mark.comments)
        rubric = [(text, ticks[text]) for text in question.rubric]
        return WrittenSummary(question, mean, {"Rubric": rubric, "Commonest comments": comments.most_common(5)})
    results = [marks.questions[question.name].result for marks in handins]
    steps = {
        step.name: Counter(result.steps[step.name].status.replace("unreadable", "blank") for result in results)
        for step in question.problem.asked
    }
    names = question.problem.mistake_names
    mistakes = Counter(names[mistake] for result in results for mistake in result.mistakes)
    return QuestionSummary(question, mean, steps, mistakes)


def _histogram(percents: list[float]) -> str:
    counts, edges = np.histogram(percents, bins=10, range=(0, 100))
    marks: list[Mark] = [Bars(edges[:-1] + 0.3, edges[1:] - 0.3, 0, counts, color=palette.PROJECTION)]
    marks += [Text((x + 5, n), str(n), offset=(0, 10)) for x, n in zip(edges, counts, strict=False) if n]
    panel = Panel(
        marks,
        x=(0, 100),
        y=(0, 1.18 * counts.max()),
        width=700,
        height=170,
        xlabel="Score (% of the points)",
        ylabel="Students",
        xticks={edge: f"{edge:g}" for edge in edges.tolist()},
        yticks={},
    )
    return to_svg(Scene([panel], f"Students in each tenth of the scale, lowest first: {', '.join(map(str, counts))}."))


def _mistakes_plot(handins: Sequence[Marks]) -> str:
    made = ({m.problem.mistake_names[id] for m in h.questions.values() for id in m.result.mistakes} for h in handins)
    common = Counter(name for names in made for name in sorted(names)).most_common(_MOST_MISTAKES)
    if not common:
        return ""
    places, counts = -np.arange(len(common)), [count for _, count in common]
    marks: list[Mark] = [Bars(0, counts, places - 0.36, places + 0.36, color=palette.RESIDUAL)]
    marks += [Text((count, -place), str(count), anchor="start", offset=(6, 0)) for place, count in enumerate(counts)]
    description = "Students who made each mistake. " + "; ".join(f"{name}: {count}" for name, count in common)
    return _rows(marks, [name for name, _ in common], 1.12 * counts[0], "Students", description)


def class_report(assignment: Assignment, outcomes: Sequence[Outcome], notices: Sequence[str]) -> bytes:
    scores = [outcome.score for outcome in outcomes if outcome.score is not None]
    handins = [o.own_work for o in outcomes if o.status in ("graded", "unmarked") and o.own_work]
    marked = [(q, [marks for marks in handins if q.name not in marks.waiting]) for q in assignment.questions]
    percents = [round(100 * score / assignment.points, 6) for score in scores]  # so that 70 is never 69.999…
    return render(
        "report.html",
        assignment=assignment,
        outcomes=outcomes,
        notices=notices,
        counts=status_counts(outcomes),
        scores=scores and {"mean": fmean(scores), "median": median(scores), "plot": _histogram(percents)},
        summaries=[_summary(question, its_handins) for question, its_handins in marked if its_handins],
        shares={status: label for status, (label, _) in _SHARES.items()},
        mistakes_plot=_mistakes_plot(handins),
    )
