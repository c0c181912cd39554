"""Written answers: found in a notebook, marked by a person, and returned."""

import base64
import io
import json
from html.parser import HTMLParser

import numpy as np
import pytest
from PIL import Image

from pcatutor.assignments import AssignmentError
from pcatutor.assignments.mark.desk import Desk
from pcatutor.assignments.report.prose import inert_markdown, prose_html
from tests.assignments.classroom import TOML, WRITTEN, Classroom, add, cell, run, state


@pytest.fixture
def room(tmp_path):
    return Classroom(tmp_path, f'instructions = "Type your 7-digit number. Due in week 3."\n{TOML}{WRITTEN}')


def wrote(room, student, text, **changes):
    cell(notebook := room.solved(student, **changes), "q3-answer")["source"] = text
    return notebook


def picture(width=8, height=8, format="PNG"):
    pixels = np.random.default_rng(0).integers(0, 256, (height // 8, width // 8, 3), dtype=np.uint8)
    Image.fromarray(pixels).resize((width, height)).save(data := io.BytesIO(), format)
    return base64.b64encode(data.getvalue()).decode()


def desk_at(room, words):
    desk = Desk(room.out)
    desk.place = next(place for place, key in enumerate(desk.keys) if words in desk.answers[key].markdown)
    return desk


def shown(room, notebook):
    room.hand_in("hw.ipynb", notebook)
    room.grade()
    return Desk(room.out).view()["answer"]


def place(notebook, id):
    return notebook["cells"].index(cell(notebook, id))


def test_the_hand_out_has_the_instructions_and_the_prompt_but_not_the_rubric(room):
    assert "Type your 7-digit number." in "".join(cell(room.handout, "opening")["source"])
    assert "".join(cell(room.handout, "q3-heading")["source"]).startswith("## Question 3 (3 points)\n\nWhat does PC1")
    assert "Names size" not in json.dumps(room.handout)


def test_no_score_until_it_is_marked_and_then_it_reaches_everything(room):
    blank_step = {"q1": {"original": ""}}  # the instructor's own words must not look like its answer
    room.zipped(
        {
            "ames_101_1_hw.ipynb": wrote(room, "s1", "It is **size**: $t_1 = z \\cdot v_1$.", **blank_step),
            "bell_102_2_hw.ipynb": wrote(room, "s2", "No idea."),
        }
    )
    roster = room.roster("Student,ID,SIS User ID,Section\nAmes,101,s1,A\nBell,102,s2,A\n")
    rows = room.grade(*roster)
    assert state(rows["s1"]) == ("unmarked", "", "8") and rows["s1"].q3 == "" and "to mark: 2" in room.said
    assert room.page("gradebook.csv").split()[-1] == "Bell,102,s2,A," and not (room.out / "return.zip").exists()
    assert "[case-" not in room.page("decisions.toml").split("format = 1")[1]
    assert not any(name in room.page("written-answers.json") for name in ("Ames", "ames_", "s1", "101_"))

    desk = desk_at(room, "size")
    desk.act("tick", 0), desk.act("tick", 2), desk.act("comment", "Why $v_1$ <here>?")
    rows = room.grade()
    assert (rows["s1"].score, rows["s1"].q3, rows["s2"].status) == ("9", "1", "unmarked")
    page, (notebook,) = room.page("feedback/s1.html"), room.returned().values()
    for words in ("✓ 2 of 2.</strong> Names size", "✗ 0 of 1.</strong> Reads", "✗ −1.</strong> Claims", "&lt;here"):
        assert words in page and words in notebook
    assert "<strong>size</strong>" in page and "It is **size**" in notebook and "No idea" not in page + notebook
    assert 'Names size</th><td class="n">1' in room.page("report.html") and "A,9" in room.page("gradebook.csv")


def test_accept_does_not_stand_for_marking_but_a_score_does(room):
    room.hand_in("a.ipynb", wrote(room, "s1", "Size.", q1={"score": "two"}))
    room.grade()
    room.decide("a.ipynb", "accept = true")
    assert room.grade()["s1"].status == "unmarked" and "no effect" not in room.said
    room.append("[student.s1]\nscores.q3 = 2.5")
    assert room.grade()["s1"].q3 == "2.5" and room.grade()["s1"].status == "graded"


def test_an_assignment_of_words_alone(tmp_path):
    room = Classroom(tmp_path, f'title = "Essay"\nseed = 1\n{WRITTEN}', problems={})
    cell(notebook := room.solved("s1"), "q1-answer")["source"] = "Size."
    assert "Size." in shown(room, notebook)
    Desk(room.out).act("give", "2,5")
    assert room.grade()["s1"].score == "2.5"


def test_every_place_that_students_write_under_the_question(room):
    notebook = room.solved("s1")
    cell(notebook, "q3-heading")["source"].append("\n\nfirst, in the prompt's cell")
    cell(notebook, "q3-answer")["source"].append("\nsecond, after the stand-in")
    add(notebook, "## Question 3 (b)\nthird", "markdown", place(notebook, "closing"))
    add(notebook, "print('fourth ```')", "code", place(notebook, "closing"))
    notebook["cells"][-3]["outputs"] = [{"text": ["fifth"]}, {"data": {"image/png": picture(), "text/plain": "<Fig>"}}]
    add(notebook, "Thanks for a nice course", "markdown")
    html = shown(room, notebook).partition("Elsewhere")[0]
    found = [html.index(word) for word in ("first", "second", "third", "fourth ```", "fifth", "<img")]
    assert found == sorted(found) and not any(word in html for word in ("What does", "Double-click", "Thanks", "Fig"))


@pytest.mark.parametrize("change", ["no ids", "heading deleted", "merged", "moved", "id cell moved in", "raw"])
def test_an_answer_is_found_after_the_cells_were_changed(room, change):
    notebook = wrote(room, "s1", "My answer.")
    heading, answer, closing, cells = (
        *(cell(notebook, id) for id in ("q3-heading", "q3-answer", "closing")),
        notebook["cells"],
    )
    if change == "heading deleted":
        cells.remove(heading)
    elif change == "merged":
        heading["source"] = "\n\n".join("".join(each["source"]) for each in (heading, answer, closing))
        cells.remove(answer), cells.remove(closing)
    elif change == "moved":
        cells.insert(0, cells.pop(cells.index(answer)))
    elif change == "id cell moved in":
        cells.insert(cells.index(answer) - 1, cells.pop(place(notebook, "student")))
    else:
        answer["cell_type"] = "raw" if change == "raw" else "markdown"
        [each.pop("id") for each in cells]
    assert shown(room, notebook) == '<div class="pt-prose"><p>My answer.</p>\n</div>'


@pytest.mark.parametrize(
    ("source", "kind", "under"),
    [
        ("Name: Ann Ames, 123456\n\nFor the last one: size.", "markdown", 0),
        ("# Q3: size.\nx = 1", "code", 99),
        ("It is size.", "markdown", 6),
    ],
)
@pytest.mark.parametrize("answer", ["", "See below."])
def test_what_was_written_elsewhere_is_shown_too_without_a_signature(room, answer, source, kind, under):
    html = shown(room, add(wrote(room, "s1", answer), source, kind, under))
    own, elsewhere = html.split("Elsewhere in the notebook")
    assert (answer or "Nothing is written") in own and "size." in elsewhere and elsewhere.count("<p>") == 1
    assert "Ames" not in html


def test_an_answer_that_ran_into_the_one_before_is_shown_for_both(tmp_path):
    room = Classroom(tmp_path, f'{TOML}{WRITTEN}[[questions]]\nwritten = "And PC2?"')
    assert "## Question 3" not in shown(room, wrote(room, "s1", "## Question 3 - size\nQ4: shape")).replace("<h2>", "")
    (desk := Desk(room.out)).act("open", 1)
    assert "Q4: shape" in desk.view()["answer"] and "Question 3 - size" in Desk(room.out).view()["answer"]


def test_outputs_are_shown_as_jupyter_shows_them(room):
    notebook = add(room.solved("s1"), "show()", at=-2)
    bundles = [{"text/markdown": "**Big**"}, {"text/latex": "$x^2$"}, {"image/svg+xml": ["<svg>", "</svg>"]}]
    notebook["cells"][-3]["outputs"] = [{"data": {**bundle, "text/plain": "an object"}} for bundle in bundles]
    html = shown(room, notebook)
    assert all(tag in html for tag in ("<strong>Big", "<msup>", "data:image/svg+xml")) and "an object" not in html


@pytest.mark.parametrize("answer", ["", "See the attached file."])
def test_an_answer_that_may_be_in_another_file_is_a_doubt(room, answer):
    room.zipped({"ames_101_1_hw.ipynb": wrote(room, "s2", answer), "ames_101_2_essay.pdf": b"%PDF"})
    assert "the answer may be in ames_101_2_essay.pdf" in room.grade()["s2"].reason


@pytest.mark.parametrize(
    "text",
    [
        "![a](attachment:my%20plot.png)",
        "![a](<attachment:my plot.png>)",
        '<img src="attachment:my plot.png" width=300>',
        "![](data:image/png;base64,{})",
    ],
)
def test_pasted_pictures(room, text):
    notebook = wrote(room, "s1", f"See {text.format(picture())} here.")
    cell(notebook, "q3-answer")["attachments"] = {"my plot.png": {"image/png": picture() + "\n"}}
    assert f'src="data:image/png;base64,{picture()}"> here.' in shown(room, notebook)


def test_a_photo_is_made_smaller_and_a_long_answer_is_cut_with_a_word(room):
    notebook = wrote(room, "s1", "![a](attachment:a) ![b](attachment:b)" + " word" * 5000)
    photo = picture(3200, 2400, "JPEG")
    cell(notebook, "q3-answer")["attachments"] = {"a": {"image/jpeg": photo}, "b": {"image/png": "A" * 300_000}}
    html = shown(room, notebook)
    kept = html.split("base64,")[1].partition('"')[0]
    assert Image.open(io.BytesIO(base64.b64decode(kept))).size == (1600, 1200) and len(kept) < len(photo)
    assert "not in the notebook: damaged" in html and "too long to show whole" in html


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=x onerror=alert(1)> <style>*{display:none}</style>",
        "[a](javascript:alert(1)) <http://example.org> ![a](http://example.org/a.png) ![a](data:text/html;base64,AA)",
        r"$\text{<script>alert(1)</script>}$ $\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$",
        r'$\color{" onclick="alert(1)}{x}$ $\class{notice}{x}$ $\text{&lt;img src=x&gt;}$ $$\unicode{x3C}b>$$',
        '```"><script>\n<script>\n```\n![" onerror="alert(1)](data:image/png;base64,AAAA)',
        r"$\newcommand{\a}{\b\b\b\b}\newcommand{\b}{\a\a\a\a}\a$",
        ">" * 5000 + "[" * 5000 + "*a " * 2000 + "$" + "{" * 900 + "$",
    ],
    ids=range(7),
)
def test_a_students_text_stays_text(text):
    class Tags(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag not in ("script", "style", "a", "b")
            assert not {"href", "style", "onclick", "onerror"} & set(dict(attributes))
            assert dict(attributes).get("src", "data:image/png").startswith("data:image/png")
            assert tag != "mrow" or "class" not in dict(attributes)

    Tags().feed(prose_html(text))


@pytest.mark.parametrize(
    "text",
    [
        "$a_1 * b_1 < c$",
        "$$\na_1 * b_1\n+ d\n=\n\ne < c\n$$",
        r"\(a_1 * b_1 < c\)",
        r"\begin{align}a_1 * b_1 < c\end{align}",
    ],
)
def test_mathematics_as_people_write_it(text):
    html = prose_html(f"So {text} and `$x$`.")
    assert html.count("<math") == 1 and html.count("<msub>") == 2 and "<mo>&lt;</mo>" in html and "<code>$x$" in html


def test_in_a_returned_notebook_only_mathematics_code_and_pasted_pictures_keep_their_meaning():
    kept = "`a<b` ![p](data:image/png;base64,AAAA)\n```\nif a<b: pass\n```"
    text = f"<b onclick=x>$a<b$ ![p](http://example.org/p.png) {kept}"
    assert inert_markdown(text) == rf"&lt;b onclick=x>$a\lt b$ ! [p](http://example.org/p.png) {kept}"


@pytest.fixture
def three(room):
    for n in (1, 2, 3):
        room.hand_in(f"s{n}.ipynb", wrote(room, f"s{n}", f"Answer {n}"))
    room.grade()
    return room


def test_ticks_points_and_reused_comments(three):
    desk = Desk(three.out)

    def score(*action):
        desk.act(*action)
        return desk.view()["score"].removesuffix(" of 3 points")

    assert [score("tick", 2), score("tick", 0), score("tick", 1), score("tick", 7)] == ["0", "1", "2", "2"]
    assert [score("give", "0.5"), score("give", ""), score("zero"), score("tick", 1)] == ["0.5", "2", "0", "1"]
    for typed in ("4", "-1", "nan", "two"):
        assert score("give_and_go_on", typed) == "1" and "was not saved" in desk.view()["notice"] and desk.place == 0
    assert [score("comment", " Say  why. "), score("next_unmarked"), score("reuse", 0)] == ["1"] + ["Not marked"] * 2
    assert desk.view()["comments"] == [[0, "+a", "Say why.", True]] and desk.view()["questions"] == ["q3: 2 to mark"]
    desk.act("give_and_go_on", "3"), desk.act("zero")
    assert "Every answer is marked" in desk.view()["notice"]
    assert sorted(row.q3 for row in three.grade().values()) == ["0", "1", "3"]
    assert [score("undo") for _ in range(5)] == ["Not marked"] * 3 + ["1", "0"] and desk.place == 0


def test_a_new_mark_after_an_appeal_replaces_ours_in_the_gradebook_but_not_the_instructors(three):
    for n in (1, 2):
        desk_at(three, f"Answer {n}").act("tick", 0)
    export = "Student,ID,SIS User ID,Section,Homework 3 (5)\nAmes,1,s1,A,{}\nBell,2,s2,A,{}\nCruz,3,s3,A,"
    three.grade(*three.roster(export.format("", "")))
    for n in (1, 2):
        desk_at(three, f"Answer {n}").act("tick", 1)
    three.grade(), three.grade(*three.roster(export.format("12.00", "12.50")))
    assert "Ames,1,s1,A,13" in three.page("gradebook.csv") and "Bell,2,s2,A,12.50" in three.page("gradebook.csv")


def test_marks_survive_a_kill_a_second_marker_a_reworded_prompt_and_starting_over(three):
    one, other = desk_at(three, "Answer 1"), desk_at(three, "Answer 2")
    one.act("tick", 0)
    with (three.out / "written-marks.jsonl").open("ab") as file:
        file.write(b'\n{"format": 1, "answer": "cut sh')
    other.act("tick", 1), one.act("tick", 1)
    assert one.view()["questions"] == ["q3: 1 to mark"] and "Answer 3" in Desk(three.out).view()["answer"]
    three.toml.write_text(
        TOML + WRITTEN.replace("Say why", "Explain").replace("= 2\n", "= 2\nrubric.new = -2\n"), "utf-8"
    )
    assert [row.score for row in three.grade("--start-over").values()] == ["13", "11", ""]


def test_a_changed_answer_or_a_removed_tick_is_marked_again(three):
    for n in (1, 2, 3):
        desk_at(three, f"Answer {n}").act("tick", 0 if n < 3 else 1)
    three.hand_in("s1.ipynb", wrote(three, "s1", "Answer 1, improved"))
    three.hand_in("s2.ipynb", wrote(three, "s2", "Answer 2", q1={"original": "0, 900"}))
    three.toml.write_text(TOML + WRITTEN.replace("Reads the signs", "Gives the share"), encoding="utf-8")
    assert [row.score for row in three.grade().values()] == ["", "10", ""]
    assert "“Reads the signs”, which has left the rubric" in desk_at(three, "Answer 3").view()["notice"]


def test_a_mark_that_cannot_be_saved_is_not_shown_and_a_damaged_file_is_named(three, monkeypatch):
    desk = Desk(three.out)
    monkeypatch.setattr(desk.marks, "path", three.out / "gone" / "marks")
    desk.act("zero")
    assert desk.view()["score"] == "Not marked" and "That was not saved" in desk.view()["notice"]
    (three.out / "written-marks.jsonl").write_text('{"format": 1, "answer": oops}', encoding="utf-8")
    assert "written-marks.jsonl has a damaged line" in three.refusal()
    with pytest.raises(AssignmentError, match="Name the --out folder"):
        Desk(three.inbox)


def test_for_nbgrader_it_is_a_cell_to_mark_by_hand(room):
    assert run("assign", room.toml, "--nbgrader", "--out", room.out).exit_code == 0
    flags = cell(json.loads(room.page("hw.ipynb")), "q3-answer")["metadata"]["nbgrader"]
    assert (flags["grade"], flags["solution"], flags["points"]) == (True, True, 3)
