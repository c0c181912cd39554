"""Rosters as people save them, the names that an LMS gives to files, and marks written back."""

import openpyxl
import pytest

from tests.assignments.classroom import read_csv

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (71),Homework 3 (72),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Ames, Ann",101,00123,aames,A,4.50,,90.00
"Bell, Bo",102,00124,bbell,A,EX,,
"Cruz, Cy",103,00125,ccruz,B,3.00,EX,60.00
"Díaz, Di",104,00126,ddiaz,B,,2.00,20.00
"""
MOODLE = """First name,Surname,ID number,Institution,Department,Email address,Quiz: One (Real),Assignment: Homework 3 (Real),Course total (Real)
Ann,O'Ames,s1,,,ann@example.org,4.50,-,4.50
Li,Wei,s2,,,li1@example.org,-,-,-
Li,Wei,s3,,,li2@example.org,1.00,-,1.00
"""  # noqa: E501


def statuses(rows):
    return {id: row.status for id, row in rows.items()}


def changes(room, **options):
    """Every cell of the export that an import of the written gradebook would change."""
    before, after = (read_csv(path, **options) for path in (room.folder / "roster.csv", room.out / "gradebook.csv"))
    columns = [before[0].index(heading) for heading in after[0]]
    rows = enumerate(zip(before, after, strict=True))
    return {(i, j): b for i, (old, new) in rows for j, b in zip(columns, new, strict=True) if old[j] != b}


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("00123\nAB7\n", "utf-8"),
        ("Student ID\r\n\r\n 00123 \r\nAB7\r\nab7\r\n", "utf-8-sig"),
        ("Statistics class list\n00123\nAB7\nTwo students in all\n", "utf-8"),
        ("Class list;;\nNo;Name;Matrikelnummer\n1;Zoë Ames;00123\n2;Bo Bell;AB7\n", "cp1252"),
        ("name\tid\nZoë Ames\t00123\nBo Bell\tAB7\n", "utf-16"),
        ("Zoë Ames,00123\nBo Bell,AB7\n", "utf-8"),
        ("Nom;Identifiant\nZoë Ames;00123\nBo Bell;AB7\n", "utf-8"),
    ],
)
def test_lists_of_ids(room, text, encoding):
    room.hand_in("a.ipynb", room.solved("00123"))
    assert statuses(room.grade(*room.roster(text, encoding))) == {"00123": "graded", "AB7": "missing"}
    assert not (room.out / "gradebook.csv").exists()


def test_zeros_that_a_spreadsheet_dropped_are_named(room):
    room.hand_in("a.ipynb", room.solved("00123"))
    assert "may have dropped zeros" in room.grade(*room.roster("123\n"))["00123"].reason


def test_columns_in_another_order(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.grade(*room.roster("Homework 3 (72),Section,SIS User ID,ID,Student\n,A,s1,7,Ann\n"))
    assert changes(room) == {(1, 0): "10"}


def test_a_workbook(room):
    book = openpyxl.Workbook()
    for row in (["id", "name"], ["00123", "Ann"], [124, "Bo"]):
        book.active.append(row)
    book.save(room.folder / "class.xlsx")
    room.hand_in("a.ipynb", room.solved("124"))
    assert statuses(room.grade("--roster", room.folder / "class.xlsx")) == {"00123": "missing", "124": "graded"}


@pytest.mark.parametrize(("text", "message"), [("id,name\nab1,Ann\nAB1,Bo\n", "lines 2 and 3"), ("\n", "no students")])
def test_an_unusable_roster_is_refused(room, text, message):
    room.hand_in("a.ipynb", room.solved("ab1"))
    assert message in room.refusal(*room.roster(text)) and not room.out.exists()


def test_canvas(room):
    room.zipped(
        {
            "amesann_LATE_101_9001_hw-2.ipynb": room.solved("00123", q1={"original": "0, 900"}),
            "amesann_LATE_101_9002_photo.jpg": b"\xff\xd8",
            "LATE_102_9003_hw.ipynb": room.solved("BBell"),
            "de_la_cruzcy_103_9004_hw.ipynb": room.solved("00125"),
            "diazdi_104_9005_hw.ipynb": room.solved("00126"),
        }
    )
    rows = room.grade(*room.roster(CANVAS))
    assert [(row.score, row.late) for row in rows.values()] == [("8", "yes"), ("10", "yes"), ("10", ""), ("10", "")]
    assert changes(room) == {(3, 6): "8", (4, 6): "10"}
    assert "keeps its EX" in rows["00125"].reason and "keeps its 2.00" in rows["00126"].reason
    room.grade(*room.roster(CANVAS), "--replace-marks")
    assert changes(room) == {(3, 6): "8", (4, 6): "10", (6, 6): "10"}


@pytest.mark.parametrize(
    ("export", "id", "kept"),
    [(CANVAS, "00123", [0, 1, 2, 3, 4, 6]), (MOODLE, "s1", [0, 1, 2, 3, 4, 5, 7])],
    ids=["Canvas", "Moodle"],
)
def test_the_gradebook_holds_the_students_and_this_assignment_only(room, export, id, kept):
    room.hand_in("a.ipynb", room.solved(id))
    room.grade(*room.roster(export))
    assert read_csv(room.out / "gradebook.csv")[0] == [export.splitlines()[0].split(",")[place] for place in kept]


@pytest.mark.parametrize(
    "names",
    [
        ("ann_2024_10_05.ipynb", "bob_2024_10_06.ipynb"),
        ("ann_05_10_2024_final.ipynb", "bob_5_10_2024.ipynb"),
        ("hw_20241005_1530_ann.ipynb", "hw_20241005_1531_bob.ipynb"),
        ("hw_3_1_ann.ipynb", "hw_3_1_bob.ipynb"),
        ("ann_3_1_final.ipynb", "bob_3_2_final.ipynb"),
        ("00123/ames_102_1_hw.ipynb", "00124/Ann Ames_5_assignsubmission_file.ipynb"),
    ],
    ids=lambda names: names[0],
)
def test_a_name_that_only_resembles_an_lmss_is_plain(room, names):
    for name, id in zip(names, ("00123", "00124"), strict=True):
        room.hand_in(name, room.solved(id))
    for options in ([], room.roster(CANVAS)) if "/" not in names[0] else [room.roster(CANVAS)]:
        rows = room.grade(*options)
        assert (rows["00123"].score, rows["00124"].score) == ("10", "10") and "LMS" not in room.said


@pytest.mark.parametrize("own_name", ["hw_2_assignsubmission_file", "amesann_101_9001_hw", "anon_Ab3_1_hw"])
def test_the_part_of_a_name_that_the_student_chose_is_never_the_sender(room, own_name):
    room.zipped({f"bellbo_LATE_102_9002_{own_name}.ipynb": room.solved("00123")})
    rows = room.grade(*room.roster(CANVAS))
    assert (rows["00123"].status, rows["00124"].status, rows["00124"].late) == ("review", "review", "yes")


def test_an_anonymous_canvas_name_has_no_sender(room):
    room.zipped({"LATE_anon_Xy3Zk_9001_102_5_hw.ipynb": room.solved("00123")})
    row = room.grade(*room.roster(CANVAS))["00123"]
    assert (row.score, row.late) == ("10", "yes")


def test_only_graded_reaches_the_gradebook(room):
    room.zipped(
        {
            "amesann_101_1_hw.ipynb": room.solved("00123", q1={"score": "?"}),
            "bellbo_102_2_hw.pdf": b"%PDF",
            "nobody_999_3_hw.ipynb": room.solved("00999"),
        }
    )
    rows = room.grade(*room.roster(CANVAS))
    assert list(statuses(rows).values()) == ["review", "unreadable", "missing", "missing", "review"]
    assert changes(room) == {}


def test_someone_elses_notebook(room):
    room.zipped({f"{name}_1_hw.ipynb": room.solved("00124") for name in ("amesann_101", "bellbo_102")})
    rows = room.grade(*room.roster(CANVAS))
    assert (rows["00123"].status, rows["00124"].status) == ("review", "review")
    assert "comes from Ames, Ann" in rows["00123"].reason and changes(room) == {}
    assert "Question 1" not in room.page("feedback/00123.html") and "00124" not in room.page("feedback/00123.html")
    assert "amesann" not in room.page("feedback/00124.html")
    room.decide("amesann", 'student = "00123"\nscore = 0')
    room.grade(*room.roster(CANVAS))
    assert changes(room) == {(3, 6): "0", (4, 6): "10"}
    assert "Question 1" not in room.page("feedback/00123.html")


def test_a_plain_list_of_canvas_ids_is_compared_with_the_senders(room):
    room.zipped({"ames_101_1_hw.ipynb": room.solved("102"), "cruz_103_2_hw.ipynb": room.solved("103")})
    assert list(statuses(room.grade(*room.roster("101\n102\n103\n"))).values()) == ["review", "review", "graded"]


def test_one_id_from_two_accounts_without_a_roster(room):
    room.zipped({f"{name}_1_hw.ipynb": room.solved("s1") for name in ("amesann_101", "bellbo_102")})
    assert statuses(room.grade()) == {"s1": "review"} and "were not compared" in room.said


def test_the_separator_and_decimal_mark_stay_and_marks_fit_the_columns_scale(room):
    room.hand_in("a.ipynb", room.solved("aames", q1={"original": "0, 900"}))
    text = CANVAS.replace("10.00", "12.00").replace(", ", "~").replace(",", ";").replace(".", ",").replace("~", ", ")
    assert room.grade(*room.roster(text))["aames"].score == "8"
    assert changes(room, delimiter=";") == {(3, 6): "9,6"} and "out of 12" in room.said


def test_a_column_is_added_or_named(room):
    room.hand_in("a.ipynb", room.solved("00123"))
    roster = room.roster(CANVAS.replace("Homework 3", "HW three"))
    room.grade(*roster)
    book = read_csv(room.out / "gradebook.csv")
    assert [row.pop() for row in book] == ["Homework 3", "", "10", "10", "", "", ""]
    assert book == [row[:5] for row in read_csv(roster[1])]
    room.grade(*roster, "--column", "hw three")
    assert changes(room) == {(3, 6): "10"}
    assert "'HW three (72)'" in room.refusal(*roster, "--column", "HW 3")


GERMAN = "Vorname,Nachname,ID-Nummer,Institution,Abteilung,E-Mail-Adresse,Test: One (Punkte),Aufgabe: Homework 3 (Punkte),Summe"  # noqa: E501


@pytest.mark.parametrize("header", [MOODLE.splitlines()[0], GERMAN])
def test_moodle_with_two_students_of_one_name(room, header):
    room.zipped(
        {
            "Ann OAmes_51_assignsubmission_file_/hw.ipynb": room.solved("ann@example.org"),
            "Li Wei_52_assignsubmission_file/hw.ipynb": room.solved("s3"),
            "Li Wei_53_assignsubmission_file_hw.ipynb": room.solved("s2", q1={"original": "0, 900"}),
        }
    )
    room.grade(*room.roster("\n".join([header, *MOODLE.splitlines()[1:]])))
    assert changes(room) == {(1, 7): "10", (2, 7): "8", (3, 7): "10"}


def test_moodle_doubts(room):
    room.zipped(
        {
            "Li Wei_52_assignsubmission_file/hw.ipynb": room.solved("s3"),
            "Li Wei_53_assignsubmission_file/hw.ipynb": b"{",
            "Bo Bell_54_assignsubmission_file/hw.ipynb": room.solved("s1"),
        }
    )
    assert list(statuses(room.grade(*room.roster(MOODLE))).values()) == ["review", "review", "graded", "unreadable"]
    assert changes(room) == {(3, 7): "10"}


def test_anonymous_moodle(room):
    room.zipped({"Participant_52_assignsubmission_file/hw.ipynb": room.solved("s3")})
    assert room.grade(*room.roster(MOODLE))["s3"].score == "10"


def test_canvas_with_names_in_two_columns_a_test_student_and_entries_that_are_not_files(room):
    export = """LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Homework 3 (72)
    Points Possible,,,,,,10.00
Ames,Ann,101,00123,aames,A,
Bell,Bo,102,00124,bbell,A,
Cruz,Cy,103,00125,ccruz,A,
Student,Test,999,,5f1c,A,
"""
    files = {
        "bellbo_102_link.html": b"<a>",
        "cruzcy_LATE_103_text.html": b"<p>",
        "studenttest_999_7_hw.ipynb": room.solved("00123"),
    }
    room.zipped({"amesann_101_9001_hw.ipynb": room.solved("00123"), **files})
    rows = room.grade(*room.roster(export))
    assert statuses(rows) == {"00123": "graded", "00124": "review", "00125": "review"} and changes(room) == {
        (2, 6): "10"
    }
    assert "A link was handed in" in rows["00124"].reason and "A text" in rows["00125"].reason and rows["00125"].late


def test_an_unposted_anonymous_assignment_has_no_marks_yet(room):
    room.zipped({"LATE_anon_Xy3Zk_9001_hw.ipynb": room.solved("00123")})
    row = room.grade(*room.roster(CANVAS.replace("4.50,,", "4.50,N/A,")))["00123"]
    assert (row.reason, row.late, changes(room)) == ("", "yes", {(3, 6): "10"}) and "until you post it" in room.said


@pytest.mark.parametrize(
    "export",
    [
        "Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Aufgabe: Homework 3 (Punkte)\n"
        "Ann,Ames,s1,a@x.org,-\nBo,Bell,s2,b@x.org,-",
        "Courriel;Nom;Prénom;Numéro;Devoir : Homework 3 (Brut)\na@x.org;Ames;Ann;s1;-\nb@x.org;Bell;Bo;s2;-",
        "Etunimi,Sukunimi,Tunniste,Tehtävä: Homework 3 (Piste)\nAnn,Ames,s1,-\nBo,Bell,s2,-",
        "First name,Last name,ID number,Email address,Student no,Assignment: Homework 3 (Real)\n"
        "Ann,Ames,,a@x.org,s1,-\nBo,Bell,,b@x.org,s2,-",
    ],
    ids=["German", "email first", "no email", "a custom field"],
)
def test_moodle_whatever_its_fields_with_a_middle_name_in_the_folder(room, export):
    room.zipped({"Ann Marie Ames_7001_assignsubmission_file/hw.ipynb": room.solved("s1")})
    assert statuses(room.grade(*room.roster(export))) == {"s1": "graded", "s2": "missing"}
    assert [(row, mark) for (row, _), mark in changes(room, delimiter=";" if ";" in export else ",").items()] == [
        (1, "10")
    ]
    room.zipped({"Bo Bell_7002_assignsubmission_file/hw.ipynb": room.solved("s1")})
    assert room.grade(*room.roster(export), "--start-over")["s2"].status == "review"


def test_moodles_usual_fields_with_no_assignment_yet(room):
    room.hand_in("a.ipynb", room.solved("s1"))
    room.grade(*room.roster("Etunimi,Sukunimi,Tunniste,Laitos,Osasto,Posti,Summa (Piste)\nAnn,Ames,s1,,,a@x.org,-\n"))
    assert read_csv(room.out / "gradebook.csv")[1] == ["Ann", "Ames", "s1", "", "", "a@x.org", "10"]


def test_it_says_why_there_is_no_gradebook(room):
    room.zipped({"amesann_101_1_hw.ipynb": room.solved("s1")})
    room.grade()
    assert "give your Canvas or Moodle export as --roster" in room.said
    room.grade(*room.roster("name,id,Score (%)\nAnn,s1,50.0\n"))
    assert "read as a class list" in room.said and not (room.out / "gradebook.csv").exists()


def test_a_repeated_word_makes_another_name(room):
    room.zipped({"Wei Wei Li_52_assignsubmission_file/hw.ipynb": room.solved("s3")})
    assert room.grade(*room.roster(MOODLE.replace("Li,Wei,s2", "Wei Wei,Li,s2")))["s2"].status == "review"


@pytest.mark.parametrize(
    "export",
    [
        "LastName;FirstName;ID;SIS User ID;SIS Login ID;Section\nAmes;Ann;101;s1;a;A\nBell;Bo;102;s2;b;A\n"
        "Student;Test;999;;5f1c;A",
        "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section\n"
        ",,,,,,,\nAmes,Ann,101,s1,a,,x.org,A\nBell,Bo,102,s2,b,,x.org,A\nStudent,Test,999,,5f1c,,x.org,A",
        'Student,ID,SIS User ID,Section\n"Student, Test",999,,A\n"Ames, Ann",101,s1,A\n"Bell, Bo",102,s2,A',
        "Student,ID,SIS User ID,Section\nAnn Ames,101,s1,A\nBo Bell,102,s2,A\nTest Student,999,,A",
    ],
    ids=["semicolons", "every optional column", "sortable names", "plain names"],
)
@pytest.mark.parametrize("entry", ["bellbo_LATE_102_link.html", "bell_bo_102_text.html"])
def test_other_canvas_exports_with_a_test_student_and_an_entry(room, export, entry):
    room.zipped({"amesann_101_9001_hw.ipynb": room.solved("s1"), entry: b"<a>"})
    assert statuses(room.grade(*room.roster(export))) == {"s1": "graded", "s2": "review"}
    (ann,) = (line for line in room.page("gradebook.csv").splitlines() if "101" in line)
    assert ann.endswith(("A,10", "A;10"))


@pytest.mark.parametrize(
    ("name", "late"), [("anon_7Qp2x_9001_hw.ipynb", ""), ("LATE_anon_10234_9001_hw_102_5.ipynb", "yes")]
)
def test_other_anonymous_names_in_an_unposted_assignment(room, name, late):
    room.zipped({name: room.solved("00123")})
    row = room.grade(*room.roster(CANVAS.replace("4.50,,", "4.50,N/A,")))["00123"]
    assert (row.score, row.late, row.reason, changes(room)) == ("10", late, "", {(3, 6): "10"})


@pytest.mark.parametrize(
    ("folder", "fields", "values"),
    [("Ames, Ann Marie", "Programme,Student no", "BSc,s1"), ("Ann M. J. Ames", "Student no,Year", "s1,2")],
)
def test_other_middle_names_and_custom_fields(room, folder, fields, values):
    room.zipped({f"{folder}_7001_assignsubmission_file/hw.ipynb": room.solved("s1")})
    export = f"First name,Last name,Email address,{fields},Assignment: Homework 3 (Real)\nAnn,Ames,a@x.org,{values},-"
    assert statuses(room.grade(*room.roster(export))) == {"s1": "graded"}
    assert room.page("gradebook.csv").split()[-1].endswith(",10")
