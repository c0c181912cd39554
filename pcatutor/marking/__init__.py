"""Problems, and the one checker behind forms, answer cells and the grader. No widgets, and no PCA."""

from pcatutor.marking.choices import Option, choice
from pcatutor.marking.code import code_problem
from pcatutor.marking.dice import Dice
from pcatutor.marking.problem import Problem
from pcatutor.marking.steps import Mistake, Step
from pcatutor.marking.verdicts import Result, Verdict

__all__ = ["Dice", "Mistake", "Option", "Problem", "Result", "Step", "Verdict", "choice", "code_problem"]
