"""What saved events add up to: what is done, which mistakes recur, and what to do next."""

import itertools
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from pcatutor import catalog
from pcatutor.marking import Problem
from pcatutor.practice.events import Event, slips_once
from pcatutor.practice.store import Store
from pcatutor.text_tables import text_table

_MOST_REVIEW_DRAWS = 100


HEADINGS = ("Lesson", "Solved", "Wrong tries", "Hints", "Solutions viewed")


class LessonRow(NamedTuple):
    title: str
    solved: int
    total: int
    wrong_tries: int
    hints: int
    solutions: int


class Standing:
    def __init__(self, events: Iterable[Event], own_problems: Mapping[str, Problem] | None = None) -> None:
        """`events` are oldest first, each once."""
        self.problems = {**(own_problems or {}), **catalog.problems()}
        self.events = list(slips_once(events, self.problems))

    @classmethod
    def of(cls, store: Store) -> "Standing":
        return cls(store.events(), store.opened)

    @cached_property
    def solved(self) -> set[str]:
        return {event.problem for event in self.events if event.correct} & set(catalog.problems())

    @cached_property
    def _unseen_successes(self) -> set[str]:
        """The ids of the right checks on numbers whose solution had not been shown."""
        seen, found = set(), set()
        for event in self.events:
            if event.action == "solution":
                seen.add((event.problem, event.seed))
            if event.correct and (event.problem, event.seed) not in seen:
                found.add(event.id)
        return found

    @property
    def solved_unseen(self) -> set[str]:
        return {event.problem for event in self.events if event.id in self._unseen_successes}

    @property
    def lessons(self) -> list[LessonRow]:
        rows = []
        for lesson in catalog.lessons():
            ids = {id for id, problem in catalog.problems().items() if problem.lesson == lesson.number}
            events = [event for event in self.events if event.problem in ids]
            actions, wrong = Counter(event.action for event in events), sum(event.wrong for event in events)
            title, done = f"{lesson.number}. {lesson.title}", len(ids & self.solved)
            rows.append(LessonRow(title, done, len(ids), wrong, actions["hint"], actions["solution"]))
        return rows

    @cached_property
    def mistakes(self) -> Counter[str]:
        return Counter(mistake for event in self.events for mistake in event.mistakes)

    @cached_property
    def open_mistakes(self) -> list[str]:
        """Mistakes, commonest first, that have not since been avoided unaided on other numbers."""
        made_on: dict[str, set[tuple[str, str | None]]] = {}
        for event in self.events:
            place = (event.problem, event.seed)
            for mistake in event.mistakes:
                made_on.setdefault(mistake, set()).add(place)
            if event.id in self._unseen_successes and event.problem in self.problems:
                for mistake in self.problems[event.problem].mistake_names.keys() & made_on.keys():
                    if place not in made_on[mistake]:
                        del made_on[mistake]
        return [mistake for mistake, _ in self.mistakes.most_common() if mistake in made_on]

    @property
    def recurring(self) -> list[str]:
        """One line for each mistake made more than once."""
        return [
            f"{self.mistake_name(id)}: {count} times" + ("" if id in self.open_mistakes else ", and since put right")
            for id, count in self.mistakes.most_common(6)
            if count > 1
        ]

    def mistake_name(self, id: str) -> str:
        named = (problem.mistake_names[id] for problem in self.problems.values() if id in problem.mistake_names)
        return next(named, id.replace("-", " ").capitalize())

    def review(self, count: int) -> list[tuple[Problem, str]]:
        """Variants not seen before, each with the id of the mistake that it is aimed at."""
        tried = {event.problem for event in self.events} & set(self.problems)
        reached = max((self.problems[id].lesson or 0 for id in tried), default=0)
        within_reach = [problem for problem in self.problems.values() if (problem.lesson or 0) <= reached]
        chosen: dict[str, tuple[Problem, str]] = {}
        for mistake in self.open_mistakes:
            fitting = [problem for problem in within_reach if mistake in problem.mistake_names]
            # New numbers teach more than a reshuffled question, and a known problem more than a new one.
            best = min(fitting, key=lambda p: (p.draw is None, p.id in chosen, p.id not in tried), default=None)
            if best and best.id not in chosen and len(chosen) < count:
                chosen[best.id] = self._unseen(best, mistake), mistake
        return list(chosen.values())

    def _unseen(self, problem: Problem, mistake: str) -> Problem:
        """A variant with no history. If the draw allows, its numbers are new and the mistake can be made on them."""
        events = [event for event in self.events if event.problem == problem.id]
        seeds = {event.seed for event in events} | {event.step for event in events if event.action == "open"}
        questions = {problem.question, *(problem.variant(seed).question for seed in seeds if seed)}
        unused = (seed for number in itertools.count(1) if (seed := f"review-{number}") not in seeds)
        variants = [problem.variant(next(unused))]
        for _ in range(_MOST_REVIEW_DRAWS if problem.draw else 0):
            if variants[-1].question not in questions and variants[-1].allows(mistake):
                return variants[-1]
            variants.append(problem.variant(next(unused)))
        return variants[0]

    @property
    def next_steps(self) -> list[str]:
        steps = []
        if aimed := self.review(1):
            steps.append(f"Run pt.review() for fresh problems aimed at “{self.mistake_name(aimed[0][1])}”.")
        worked_on = [event.problem for event in self.events if event.problem in catalog.problems()]
        lesson = (self.problems[worked_on[-1]].lesson or 0) if worked_on else 0
        unsolved = [problem for problem in catalog.problems().values() if problem.id not in self.solved]
        if unsolved:
            problem = min(unsolved, key=lambda p: (p.lesson or 0) < lesson)
            place = f"lesson {problem.lesson} or its problem set"
            place = "exercises/build-your-own-pca.ipynb" if problem.kind == "code" else place
            steps.append(f"Solve “{problem.title}” ({problem.id}), in {place}.")
        return steps or ["Every exercise is solved. Take a table of your own through lesson 13."]

    @property
    def headline(self) -> str:
        return f"{len(self.solved)} of {len(catalog.problems())} exercises solved"

    def __str__(self) -> str:
        rows = [(title, f"{solved}/{total}", *counts) for title, solved, total, *counts in self.lessons]
        lines = [self.headline, "", text_table([HEADINGS, *rows])]
        lines += ["", "Recurring mistakes", *(f"  {line}" for line in self.recurring or ["None so far."])]
        return "\n".join([*lines, "", "What to do next", *(f"  {line}" for line in self.next_steps)])
