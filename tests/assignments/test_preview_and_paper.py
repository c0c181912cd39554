"""Seeing a problem before setting it, one student's key, and sheets to print."""

import re

import pytest

import pcatutor as pt
from tests.assignments.classroom import TOML, WRITTEN, Classroom, cell, run


def test_every_problem_can_be_shown_and_its_printed_answer_is_right():
    for id in pt.problem_ids():
        problem, shown = pt.problem(id, seed="7"), run("problems", id, "--seed", 7).output
        assert problem.question in shown and problem.solution in shown
        if problem.kind != "code":
            lines = shown.partition("\nAnswer\n------\n\n")[2].partition("\n\n")[0]
            assert problem.check(**dict(line.split(" = ") for line in lines.split("\n"))).correct, id


@pytest.mark.parametrize(
    ("arguments", "words"), [(["practise-3"], "Did you mean 'practice-3'?"), (["--seed", 1], "goes with a problem")]
)
def test_a_slip_in_the_command_is_explained(arguments, words):
    result = run("problems", *arguments)
    assert result.exit_code == 1 and words in result.output


def test_a_students_key_earns_that_student_full_marks(room):
    key, notebook = run("key", room.toml, " S123 ").output, room.solved("s123")
    for name, lines in zip(("q1", "q2"), re.findall(r"(?s)Answer\n-+\n\n(.*?)\n\n", key), strict=True):
        cell(notebook, f"{name}-answer")["source"] = f"%%answer {name}\n{lines}"
    room.hand_in("hw.ipynb", notebook)
    assert room.grade()["s123"].score == "10" and key != run("key", room.toml, "s124").output


def test_each_sheet_has_its_own_numbers_and_only_its_key_has_the_answers(tmp_path):
    room = Classroom(tmp_path, f'instructions = "No *calculators*."\n{TOML}{WRITTEN}')
    assert run("paper", room.toml, "--versions", 3, "--out", room.out).exit_code == 0
    sheets, keys = (room.page(f"hw-{name}.html").split("<article")[1:] for name in ("sheets", "keys"))
    questions = []
    for number, (sheet, key) in enumerate(zip(sheets, keys, strict=True), 1):
        assert f"Version {number} ·" in sheet and f"Key to version {number} ·" in key and "<em>calculators" in sheet
        assert "Names size" in key and "Names size" not in sheet and "dot product" not in sheet
        assert not "".join(re.findall(r'class="box[^>]*>([^<]*)', sheet)).strip()
        questions.append(question := re.search("(?s)<p>A nursery.*?original units.</p>", sheet)[0])
        assert question in key
        # The key's score, worked again from the numbers on the sheet.
        pairs = re.findall(r"= ?\((-?[\d.]+),(-?[\d.]+)\)", re.sub("<[^>]*>", "", question).replace("−", "-"))
        mean, spread, first, _, x = ([float(entry) for entry in pair] for pair in pairs)
        score = sum((x[i] - mean[i]) / spread[i] * first[i] for i in (0, 1))
        assert float(re.search('class="box">([^<]*)', key)[1].replace("−", "-")) == pytest.approx(score)
    assert len(set(questions)) == 3
