"""What holds across the lessons: the field's terms, one notation, honest times, and flaws that cannot be guessed."""

import re
from collections import Counter

import pytest

from pcatutor import catalog
from tools import lesson_time
from tools.sources import PAGES, ROOT

REFERENCE = (PAGES / "reference.md").read_text(encoding="utf-8")
GLOSSARY = re.findall(r"(?m)^\| ([^|]+) \| .* \| ([\d, ]+) \|$", REFERENCE.split("## Glossary")[1].split("\n## ")[0])
STANDARD_TERMS = """unsupervised, inner product, linear combination, sample covariance, unbiased, degrees of freedom,
quadratic form, reconstruction error, mean squared error, Rayleigh quotient, positive semidefinite, subspace,
orthogonal matrix, eigendecomposition, diagonalize, outer product, proportion of variance explained, cross-validation,
communality, singular vector, Frobenius norm, imputation"""


def words(text):
    return " ".join(text.lower().replace("*", "").split())


def all_text(lesson):
    """Its prose, and its problems with their hints and solutions."""
    texts = [re.sub(r"(?s)```.*?```|`[^`]*`", "", lesson.text)]
    for problem in (problem for problem in catalog.problems().values() if problem.lesson == lesson.number):
        texts += [problem.question, problem.solution, *(hint for step in problem.asked for hint in problem.hints(step))]
    return "\n".join(texts)


def test_each_word_in_the_glossary_is_in_a_lesson_that_it_links_to():
    assert len(GLOSSARY) > 70
    for term, numbers in GLOSSARY:
        text = words(" ".join(catalog.lessons()[int(number)].text for number in numbers.split(",")))
        assert words(re.split("[,;]", term)[0]) in text, term


@pytest.mark.parametrize("term", re.split(r",\s", STANDARD_TERMS))
def test_a_standard_term_is_in_the_glossary_and_in_bold_where_that_says(term):
    (numbers,) = (n for entry, n in GLOSSARY if words(" ".join(reversed(entry.split(", ")))) == words(term))
    bold = re.findall(r"\*\*([^*]+)\*\*", all_text(catalog.lessons()[int(numbers)]))
    assert any(words(term) in words(each) for each in bold)


@pytest.mark.parametrize("lesson", catalog.lessons(), ids=lambda lesson: lesson.name)
def test_each_symbol_has_one_meaning(lesson):
    formulas = " ".join(re.findall(r"\$\$[^$]+\$\$|\$[^$]+\$", all_text(lesson)))
    symbols = re.sub(r"\\(text|operatorname|begin|end|mathbb)\{[^}]*\}|\\[A-Za-z]+", " ", formulas)
    assert not re.findall(r"[xzted]_\{?i\b", symbols), "an observation is a superscript"
    for symbol, lessons in {"d": {13}, "u": {10}, "U": {10}, "A": {9, 10, 13}, "L": {4, 5}, "h": {8, 13}}.items():
        assert lesson.number in lessons or not re.findall(rf".{{0,20}}{symbol}.{{0,20}}", symbols), symbol
    assert r"\mu" not in formulas or lesson.number == 2


def test_the_place_of_a_flaw_cannot_be_guessed():
    places, offered = Counter(), Counter()
    for step in (step for problem in catalog.problems().values() for step in problem.asked):
        options = [re.sub(r"^(Line|Sentence) |:.*", "", text) for text in step.kind.options.values()]
        if options[:2] == ["1", "2"] and step.name in ("line", "sentence"):
            right = options[ord(step.compute()) - ord("a")]
            places[right] += 1
            offered[right] += "Nowhere" in options
    assert set(places) == set(+offered) == {*"12345", "Nowhere"}
    assert max(places.values()) <= places.total() / 4 and max(offered.values()) <= offered.total() / 4


def test_a_lessons_time_counts_what_it_holds_and_optional_sections_apart():
    text = "## 1\n" + "word " * 790 + '\n```python\npt.exercise("practice-1")\n```\n'  # 10 + 4¼ minutes
    optional = "## 2 (optional)\n### Within\n$$a \\\\\n" + "b \\\\\n" * 7 + "c$$\n"  # 9 × ¾ minutes
    assert lesson_time.minutes(text) == (15, 0)
    assert lesson_time.minutes(text + optional + "## 3\n" + "word " * 400) == (20, 10)
    assert all("**Time:** <!-- time -->" in lesson.text for lesson in catalog.lessons())


def test_the_hours_in_the_plans_add_up():
    guide = (ROOT / "docs" / "instructors.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| [\w ]+ \| ([\d, to]+) \| (\d+)(½?) \|", guide)
    assert len(rows) == 12
    for listed, whole, half in rows:
        numbers = [int(number) for number in re.findall(r"\d+", listed)]
        numbers = range(numbers[0], numbers[1] + 1) if "to" in listed else numbers
        minutes = sum(lesson_time.minutes(catalog.lessons()[number].text)[0] for number in numbers)
        assert int(whole) + 0.5 * bool(half) == pytest.approx(minutes / 60, abs=0.25), listed
