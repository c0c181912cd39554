"""Hand-ins as students really leave them: which are marked, which wait for the instructor, and how they are settled."""

import json
import random

import pytest

import pcatutor as pt
from pcatutor.assignments.student_ids import signature
from pcatutor.marking import Problem
from tests.assignments.classroom import (
    CHOICE,
    PROBLEMS,
    TOML,
    Classroom,
    add,
    answer_cell,
    cell,
    read_csv,
    right,
    state,
)

Q1 = right("s1", "q1")


def edit(id, **fields):
    return lambda notebook: cell(notebook, id).update(fields)


def delete(id):
    return lambda notebook: notebook["cells"].remove(cell(notebook, id))


def output(text):
    return [{"output_type": "display_data", "metadata": {}, "data": {"text/plain": text.splitlines(keepends=True)}}]


def as_colab(notebook):
    notebook.update(metadata={"colab": {"provenance": []}}, nbformat_minor=0)
    for each in notebook["cells"]:
        each.update(metadata={"id": each.pop("id")}, source="".join(each["source"]).splitlines(keepends=True))


def with_windows_lines(notebook):
    for each in notebook["cells"]:
        each["source"] = "".join(each["source"]).replace("\n", "\r\n")


def merged(notebook):
    code = [each for each in notebook["cells"] if each["cell_type"] == "code"]
    notebook["cells"] = [code[0] | {"source": "\n\n".join("".join(each["source"]) for each in code)}]


HARMLESS = {
    "reordered": lambda notebook: random.Random(0).shuffle(notebook["cells"]),
    "question deleted": delete("q1-question"),
    "first cell deleted": delete("setup"),
    "duplicated": lambda notebook: add(notebook, answer_cell("q1", Q1)),
    "duplicated, spelled another way": lambda notebook: add(notebook, f"%%answer q1\nscore = ({Q1['score']})*1.0"),
    "duplicated blank": lambda notebook: add(notebook, "%%answer q1\nscore = \noriginal ="),
    "endless loop": lambda notebook: add(notebook, "while True:\n    pass", at=0),
    "rough work": lambda notebook: add(add(notebook, "score = 2 * 3"), "I got 5 at first.", "markdown", at=6),
    "id in capitals": edit("student", source="%student  S1 "),
    "id in quotes": edit("student", source='%student "s1"  # me'),
    "comments": edit("q1-answer", source="# mine\n" + answer_cell("Q1", Q1) + "  # cm and g\n\n# done"),
    "answer on the next line": edit("q1-answer", source=answer_cell("q1", Q1).replace("original = ", "Original =\n")),
    "own outputs": edit("q1-answer", outputs=output(signature("s1"))),
    "damaged outputs": edit("q1-answer", outputs=[7]),
    "merged cells": merged,
    "Colab": as_colab,
    "VS Code on Windows": with_windows_lines,
}


@pytest.mark.parametrize("change", HARMLESS.values(), ids=HARMLESS)
def test_harmless_changes_keep_full_marks(room, change):
    change(notebook := room.solved("s1"))
    room.hand_in("hw (1).ipynb", notebook)
    assert state(room.grade()["s1"]) == ("graded", "10", "")


def test_columns_and_partial_marks(room):
    room.hand_in("a.ipynb", room.solved("s1", q1={"original": "1000, 1000"}))
    room.hand_in("b.ipynb", room.solved("s2", q2={CHOICE: ""}))
    room.grade()
    assert [row[:6] for row in read_csv(room.out / "grades.csv")] == [
        ["student", "status", "score", "max_score", "q1", "q2"],
        ["s1", "graded", "8", "10", "4", "4"],
        ["s2", "graded", "6", "10", "6", "0"],
    ]


def test_code_and_outputs_earn_nothing_and_never_run(room):
    notebook = room.solved("s1", q1=dict.fromkeys(Q1, ""))
    add(notebook, f"import pcatutor\npcatutor.problem = None\nopen({str(room.folder / 'ran')!r}, 'w')", at=0)
    cell(notebook, "q1-answer")["outputs"] = output("score: ✓ Correct.\nstandardized: ✓ Correct.")
    room.hand_in("a.ipynb", notebook)
    assert state(room.grade()["s1"]) == ("graded", "4", "")
    assert not (room.folder / "ran").exists()


def test_copied_answers_are_wrong_for_another_id(room):
    room.hand_in("a.ipynb", room.solved("s2", q1=Q1))
    assert float(room.grade()["s2"].q1) < 6


def test_litter_and_copies_are_passed_over(room):
    room.hand_in("hw.ipynb.json", room.solved("s1"))
    room.hand_in("copy/hw.ipynb", b"\xef\xbb\xbf" + json.dumps(room.solved("s1"), indent=2).encode())
    room.hand_in(".ipynb_checkpoints/hw-checkpoint.ipynb", room.solved("s1", q1={"score": "77"}))
    for name in ("__MACOSX/._hw.ipynb", "._hw.ipynb", ".DS_Store", "notes.txt"):
        room.hand_in(name, b"\0\5\26\7")
    assert [state(row) for row in room.grade().values()] == [("graded", "10", "")]
    assert "not notebooks: notes.txt." in room.said


DOUBTS = {
    "two different answers": (lambda notebook: add(notebook, "%%answer q1\nscore = 77", at=0), "10"),
    "cannot be read": (edit("q1-answer", source=answer_cell("q1", Q1) + " kg"), "8"),
    "is not a step": (edit("q1-answer", source=answer_cell("q1", Q1).replace("original", "orginal")), "8"),
    "names no step": (edit("q2-answer", source="%%answer q2\nb"), "6"),
    "is in a Markdown cell": (edit("q1-answer", cell_type="markdown"), "10"),
    "Line 3 is wrong.": (edit("q2-answer", cell_type="markdown", source="Line 3 is wrong."), "6"),
    "outside the answer cells": (edit("q2-answer", source=f"{CHOICE} = b"), "6"),
    "its answer cell is gone": (delete("q2-answer"), "6"),
    "not a question": (lambda notebook: add(notebook, "%%answer q7\nscore = 1"), "10"),
    "more than one id": (lambda notebook: add(notebook, "%student s2", at=0), "10"),
    "changed after answering": (edit("q1-answer", outputs=output(f"Correct.\n{signature('s2')}\nMore")), "10"),
    "has been altered": (edit("setup", source='%assignment {"format": 1'), "10"),
    "another version": (edit("setup", source='%assignment {"format": 2}'), "10"),
}


@pytest.mark.parametrize("reason", DOUBTS)
def test_doubts_wait_for_the_instructor(room, reason):
    change, provisional = DOUBTS[reason]
    change(notebook := room.solved("s1"))
    room.hand_in("a.ipynb", notebook)
    row = room.grade()["s1"]
    assert state(row) == ("review", "", provisional) and reason in row.reason
    room.decide("a.ipynb", "accept = true")
    assert state(room.grade()["s1"]) == ("graded", provisional, "")


def below(id, source, kind="markdown"):
    return lambda notebook: add(notebook, source, kind, at=notebook["cells"].index(cell(notebook, id)) + 1)


def appended(id, text):
    return lambda notebook: cell(notebook, id).update(source="".join(cell(notebook, id)["source"]) + text)


ELSEWHERE = {
    "under a heading of its own": below("q1-answer", "### My answer\nThe score is 2.2"),
    "in words": below("q1-question", "Two point two"),
    "a photo": below("q1-answer", "![image.png](attachment:image.png)"),
    "a photo under another question": below("q2-answer", '<img src="data:image/png;base64,AAAA">'),
    "in code": below("q1-answer", "print(2 * 0.6 - 0.8)", "code"),
    "in a comment": appended("q1-answer", "\n# I get 2.2"),
    "in the question's heading": appended("q1-heading", "\n\nI get 2.2"),
    "in the question's cell": appended("q1-question", "\n2.2"),
    "in the opening": appended("opening", "\nMy answers: 2.2 and b"),
    "below the last answer cell": below("q2-answer", "The score is 2.2"),
    "at the end": below("checklist", "2.2, then b"),
    "under another question, by name": below("q2-answer", "For question 1 I get 2.2"),
}


@pytest.mark.parametrize("change", ELSEWHERE.values(), ids=ELSEWHERE)
def test_a_blank_that_looks_attempted_elsewhere_is_not_final(room, change):
    for name, blanks in {"s1": {"score": ""}, "s2": dict.fromkeys(Q1, ""), "s3": {}}.items():
        change(notebook := room.solved(name, q1=blanks))
        room.hand_in(f"{name}.ipynb", notebook)
    assert [state(row) for row in room.grade().values()] == [
        ("review", "", "8"),
        ("review", "", "4"),
        ("graded", "10", ""),
    ]


def test_a_blank_is_final_when_the_rough_work_is_for_another_question(room):
    below("q1-answer", "2 * 0.6 - 0.8", "code")(notebook := room.solved("s1", q2={CHOICE: ""}))
    below("opening", "By Ann")(notebook)
    room.hand_in("a.ipynb", notebook)
    assert state(room.grade()["s1"]) == ("graded", "6", "")


def test_a_blank_beside_a_separate_photo_is_not_final(room):
    room.zipped({"ames_101_9001_hw.ipynb": room.solved("s1", q2={CHOICE: ""}), "ames_101_9002_page.jpg": b"\xff\xd8"})
    row = room.grade()["s1"]
    assert state(row) == ("review", "", "6") and "page.jpg" in row.reason


def test_a_blank_is_not_final_if_a_folder_or_a_second_copy_holds_more(room):
    for id in ("s1", "s2"):
        room.hand_in(f"{id}/hw.ipynb", room.solved(id, q1={"score": ""}))
    room.hand_in("s1/q1.jpg", b"\xff\xd8")
    room.hand_in("s2/hw2.ipynb", below("q1-answer", "It is 2.2")(room.solved("s2", q1={"score": ""})))
    assert [state(row) for row in room.grade().values()] == [("review", "", "8")] * 2


def test_an_answer_that_may_be_rounding_or_a_mistake_is_not_final(tmp_path):
    room = Classroom(tmp_path, TOML.replace("practice-3", "practice-5"), PROBLEMS | {"q1": "practice-5"})
    drawn = ((id, pt.problem("practice-5", f"spring:{id}:q1").values) for id in map(str, range(1000)))
    id = next(
        id for id, values in drawn if round(values["squared_length"], 2) == 12.96 and values["z"] @ values["z"] == 13
    )
    room.hand_in("a.ipynb", room.solved(id, q1={"squared_length": "13.0"}))
    row = room.grade()[id]
    assert state(row) == ("review", "", "8") and "Total for lost" in row.reason


@pytest.mark.parametrize(
    "data",
    [b"", b'{"cells": [{"cell_ty', b"[]", b'{"cells": 3}', b'{"cells": [3]}', b"[" * 10**5, b"\xff\xfe\xfd", b"%PDF"]
    + [b'{"cells": [{"cell_type": "code", "source": [1]}]}'],
    ids=range(9),
)
def test_a_bad_file_does_not_stop_the_batch(room, data):
    room.hand_in("s1.ipynb", data)
    room.hand_in("b.ipynb", room.solved("s2"))
    rows = room.grade(*room.roster("s1\ns2\ns3\n"))
    assert [state(row) for row in rows.values()] == [("unreadable", "", ""), ("graded", "10", ""), ("missing", "", "")]
    room.decide("s1.ipynb", "score = 7.5")
    assert state(room.grade(*room.roster("s1\ns2\ns3\n"))["s1"]) == ("graded", "7.5", "")


def test_a_crash_in_marking_is_not_a_zero(room, monkeypatch):
    room.hand_in("a.ipynb", room.solved("s1"))
    monkeypatch.setattr(Problem, "check", lambda *_, **__: 1 / 0)
    room.grade()
    room.decide("a.ipynb", "accept = true")
    row = room.grade()["s1"]
    assert state(row) == ("review", "", "") and "ZeroDivisionError" in row.reason


def test_no_id(room):
    edit("student", source="%student your-id-here")(notebook := room.solved("s1"))
    room.hand_in("a.ipynb", notebook)
    assert state(room.grade()["a.ipynb"]) == ("review", "", "")
    room.decide("a.ipynb", 'student = "S1"')
    assert {id: state(row) for id, row in room.grade().items()} == {"s1": ("graded", "10", "")}


def test_a_mistyped_id_keeps_the_numbers_that_it_gave(room):
    room.hand_in("a.ipynb", room.solved("s21"))
    roster = room.roster("s12\n")
    assert [state(row) for row in room.grade(*roster).values()] == [("missing", "", ""), ("review", "", "10")]
    room.decide("a.ipynb", 'student = "s12"')
    assert {id: state(row) for id, row in room.grade(*roster).items()} == {"s12": ("graded", "10", "")}


def test_a_changed_id_is_marked_with_the_earlier_numbers(room):
    notebook = room.solved("s1")
    cell(notebook, "student")["source"] = "%student s2"
    cell(notebook, "q1-question")["outputs"] = output(signature("s1"))
    room.hand_in("a.ipynb", notebook)
    assert room.grade()["s2"].status == "review"
    room.decide("a.ipynb", 'numbers = "s1"')
    assert state(room.grade()["s2"]) == ("graded", "10", "")


def test_a_decision_survives_but_not_for_a_later_hand_in(room):
    room.hand_in("a.ipynb", room.solved("s1", q1={"score": Q1["score"] + " cm"}))
    room.grade()
    room.decide("a.ipynb", f'answers.q1.score = "{Q1["score"]}"')
    decisions = room.page("decisions.toml")
    for _ in range(2):
        assert state(room.grade()["s1"]) == ("graded", "10", "")
        assert room.page("decisions.toml") == decisions
    room.hand_in("a.ipynb", room.solved("s1", q1={"score": "77 cm"}))
    assert room.grade()["s1"].status == "review" and "were not used" in room.said
    assert room.page("decisions.toml").startswith(decisions)


def test_two_hand_ins_need_a_choice_even_if_one_was_accepted(room):
    room.hand_in("a.ipynb", room.solved("s1", q1={"original": "?"}))
    room.grade()
    room.decide("a.ipynb", "accept = true")
    room.hand_in("b.ipynb", room.solved("s1"))
    assert state(room.grade()["s1"]) == ("review", "", "10")
    room.decide("a.ipynb", "ignore = true")
    assert state(room.grade()["s1"]) == ("graded", "10", "")


@pytest.mark.parametrize(
    ("old", "new", "provisional"),
    [("spring", "autumn", "10"), ("points = 4", "points = 1", "7"), (TOML[TOML.rindex("[[") :], "", "6")],
)
def test_a_changed_toml_is_settled_once_for_the_class(room, old, new, provisional):
    for student in ("s1", "s2"):
        room.hand_in(f"{student}.ipynb", room.solved(student))
    room.toml.write_text(TOML.replace(old, new), encoding="utf-8")
    assert [state(row) for row in room.grade().values()] == [("review", "", provisional)] * 2
    room.decide("every notebook", "accept = true")
    assert [state(row) for row in room.grade().values()] == [("graded", provisional, "")] * 2


def test_the_wrong_assignment_has_no_score_and_a_new_title_does_no_harm(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.toml.write_text(TOML.replace("Homework 3", "Homework 4"), encoding="utf-8")
    assert room.grade()["s1"].status == "graded"
    room.toml.write_text(TOML.replace("3", "4"), encoding="utf-8")
    row = room.grade()["s1"]
    assert state(row) == ("review", "", "") and "another assignment, “Homework 3”" in row.reason


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("acept = true", "Did you mean 'accept'"),
        ("score = 11", "from 0 to 10"),
        ("student = 123", "in quotes"),
        ('answers.q1.scor = "1"', "Its steps are score, standardized, original"),
    ],
)
def test_a_faulty_decision_names_its_line(room, line, message):
    room.hand_in("a.ipynb", room.solved("s1", q1={"score": "?"}))
    room.grade()
    room.decide("a.ipynb", line)
    said = room.refusal()
    assert message in said and f"line {room.page('decisions.toml').splitlines().index(line) + 1}," in said


def test_feedback_has_the_students_own_numbers_and_the_report_counts_mistakes(room):
    problems = {id: pt.problem("practice-3", seed=f"spring:{id}:q1") for id in ("s1", "s2")}
    for id, problem in problems.items():
        unscaled = problem.values["mean"] + problem.values["standardized"]
        room.hand_in(f"{id}.ipynb", room.solved(id, q1={"original": "{:.2f}, {:.2f}".format(*unscaled)}))
    room.hand_in("s3.ipynb", room.solved("s3"))
    room.grade()
    page = room.page("feedback/s1.html")
    assert "<mn>{:g}</mn><mo>,</mo><mn>{:g}</mn>".format(*problems["s1"].givens["x"]) in page
    assert "Means added without rescaling" in page and "$" not in page and "Solution" not in page
    assert "Means added without rescaling (2)" in room.page("report.html")
    room.grade("--solutions")
    assert room.page("feedback/s1.html").count("<h3>Solution") == 1
