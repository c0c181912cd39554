"""What saved events add up to: what is done, which mistakes recur, and what to do next."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pcatutor import bank
from pcatutor.bank.lessons import LESSONS
from pcatutor.marking import Problem
from pcatutor.practice.events import Event


@dataclass(frozen=True)
class LessonRow:
    title: str
    solved: int
    total: int
    wrong_tries: int
    hints: int
    solutions: int


@dataclass(frozen=True)
class Standing:
    events: Sequence[Event]

    @cached_property
    def solved(self) -> set[str]:
        return {event.problem for event in self.events if event.correct} & set(bank.problems())

    @property
    def lessons(self) -> list[LessonRow]:
        rows = []
        for number, (_, title) in enumerate(LESSONS):
            ids = {id for id, problem in bank.problems().items() if problem.lesson == number}
            events = [event for event in self.events if event.problem in ids]
            actions, wrong = Counter(event.action for event in events), sum(event.wrong for event in events)
            done = len(ids & self.solved)
            rows.append(LessonRow(f"{number}. {title}", done, len(ids), wrong, actions["hint"], actions["solution"]))
        return rows

    @cached_property
    def mistakes(self) -> Counter[str]:
        return Counter(mistake for event in self.events for mistake in event.mistakes)

    @cached_property
    def unmended(self) -> list[str]:
        """Mistakes, commonest first, that have not since been avoided unaided on other numbers."""
        made_on: dict[str, set[tuple[str, str | None]]] = {}
        seen = set()
        for event in self.events:
            place = (event.problem, event.seed)
            if event.action == "solution":
                seen.add(place)
            for mistake in event.mistakes:
                made_on.setdefault(mistake, set()).add(place)
            if event.correct and place not in seen and event.problem in bank.problems():
                for mistake in bank.problem(event.problem).mistake_names.keys() & made_on.keys():
                    if place not in made_on[mistake]:
                        del made_on[mistake]
        return [mistake for mistake, _ in self.mistakes.most_common() if mistake in made_on]

    @property
    def recurring(self) -> list[str]:
        """One line for each mistake made more than once."""
        return [
            f"{mistake_name(id)}: {count} times" + ("" if id in self.unmended else ", and since put right")
            for id, count in self.mistakes.most_common(6)
            if count > 1
        ]

    def review(self, count: int) -> list[tuple[Problem, str]]:
        """Variants not solved before, each with the id of the mistake that it is aimed at."""
        tried = {event.problem for event in self.events}
        reached = max((bank.problem(id).lesson or 0 for id in tried & set(bank.problems())), default=0)
        done = {(event.problem, event.seed) for event in self.events if event.correct}
        dealt: dict[str, tuple[Problem, str]] = {}
        for mistake in self.unmended:
            fitting = [
                problem
                for problem in bank.problems().values()
                if problem.kind != "code" and (problem.lesson or 0) <= reached and mistake in problem.mistake_names
            ]
            # New numbers teach more than a reshuffled question, and a known problem more than a new one.
            best = min(fitting, key=lambda p: (p.draw is None, p.id in dealt, p.id not in tried), default=None)
            if best and best.id not in dealt and len(dealt) < count:
                seeds = (f"review-{number}" for number in range(1, len(done) + 2))
                dealt[best.id] = best.variant(next(s for s in seeds if (best.id, s) not in done)), mistake
        return list(dealt.values())

    @property
    def next_steps(self) -> list[str]:
        steps = []
        if aimed := self.review(1):
            steps.append(f"Run pt.review() for fresh problems aimed at “{mistake_name(aimed[0][1])}”.")
        worked_on = [event.problem for event in self.events if event.problem in bank.problems()]
        lesson = (bank.problem(worked_on[-1]).lesson or 0) if worked_on else 0
        unsolved = [problem for problem in bank.problems().values() if problem.id not in self.solved]
        if unsolved:
            problem = min(unsolved, key=lambda p: (p.lesson or 0) < lesson)
            place = f"lesson {problem.lesson} or its problem set"
            place = "exercises/build-your-own-pca.ipynb" if problem.kind == "code" else place
            steps.append(f"Solve “{problem.title}” ({problem.id}), in {place}.")
        return steps or ["Every exercise is solved. Take a table of your own through lesson 13."]

    @property
    def headline(self) -> str:
        return f"{len(self.solved)} of {len(bank.problems())} exercises solved"

    def __str__(self) -> str:
        lines = [
            self.headline,
            "",
            f"{'Lesson':32}{'Solved':>8}{'Wrong tries':>13}{'Hints':>7}{'Solutions':>11}",
        ]
        lines += [
            f"{row.title:32}{f'{row.solved}/{row.total}':>8}{row.wrong_tries:13}{row.hints:7}{row.solutions:11}"
            for row in self.lessons
        ]
        lines += ["", "Recurring mistakes", *(f"  {line}" for line in self.recurring or ["None so far."])]
        return "\n".join([*lines, "", "What to do next", *(f"  {line}" for line in self.next_steps)])


def mistake_name(id: str) -> str:
    named = (problem.mistake_names[id] for problem in bank.problems().values() if id in problem.mistake_names)
    return next(named, id.replace("-", " ").capitalize())
