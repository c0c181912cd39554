"""The text layer, workbooks and size limits."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt

from pcatutor.tables import TableError, TooLargeError, read_cells, read_table
from pcatutor.tables.errors import LIMITS

DATA = [["name", "x", "y"], ["a", 1.125, 2], ["b", 3.375, None], ["c", 2.125, 7]]


def workbook(far_cell=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if far_cell:
        sheet[far_cell] = "x"
    file = io.BytesIO()
    book.save(file)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize(
    ("text", "sep", "rows"),
    [
        ("00123\nNA\n\n7\n", ",", [["00123"], ["NA"], [], ["7"]]),
        ("Ann Lee\nBob Ray\n", ",", [["Ann Lee"], ["Bob Ray"]]),
        (
            'Student,ID\r\n    Points Possible,\r\n"Lee, Ann",007\r\n',
            ",",
            [["Student", "ID"], ["    Points Possible", ""], ["Lee, Ann", "007"]],
        ),
        (
            "Nom;Courriel\nLee, Ann;a1@example.org\n",
            ";",
            [["Nom", "Courriel"], ["Lee, Ann", "a1@example.org"]],
        ),
        ("id\tname\ns01\tAnn Lee\n", "\t", [["id", "name"], ["s01", "Ann Lee"]]),
        ("tags,x\na;b,1\nc;d,2\n", ",", [["tags", "x"], ["a;b", "1"], ["c;d", "2"]]),
        (
            "id,name\ns01,Class 2 B\ns02,Class 3 B\n",
            ",",
            [["id", "name"], ["s01", "Class 2 B"], ["s02", "Class 3 B"]],
        ),
    ],
)
def test_cells_are_untouched(text, sep, rows):
    cells = read_cells(io.BytesIO(text.encode()))
    assert (cells.sep, cells.rows) == (sep, rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", ["°C", "€", "±", "Zoë", "µg/L"])
def test_a_short_file_keeps_its_letters(word, encoding):
    assert read_cells(io.BytesIO(f"{word};35;?\n".encode(encoding))).rows == [[word, "35", "?"]]


def test_a_text_stream_is_refused_with_advice():
    with pytest.raises(TableError, match="binary"):
        read_cells(io.StringIO("x\n1\n"))


def test_a_workbook_as_text():
    cells = read_cells(workbook(roll=[["00123", 45, 1.5, "NA", datetime(2024, 1, 2)]]))
    assert (cells.sep, cells.sheet) == (None, "roll")
    assert cells.rows == [["00123", "45", "1.5", "NA", "2024-01-02"]]


def test_the_sheet_of_numbers_is_found_and_its_row_numbers_kept():
    shifted = [["Title"], [], *([None, *row] for row in DATA)]
    table = read_table(workbook(about=[["Read me"], ["Please"]], data=shifted))
    assert table.fillna(0).to_dict("index")["b"] == {"x": 3.375, "y": 0}
    with pytest.raises(TableError, match="line 7 has 'lost'"):
        read_table(workbook(data=[*shifted, [None, "d", "lost", 1]]))


@pytest.mark.parametrize("options", [{}, {"decimal": ","}])
def test_stored_numbers_are_not_reread_by_the_decimal_mark_of_typed_ones(options):
    table = read_table(workbook(data=[["x", "y"], [1.125, "2,5"], [3.375, "1,5"]]), **options)
    assert table.to_numpy().tolist() == [[1.125, 2.5], [3.375, 1.5]]


def test_two_sheets_of_numbers_need_a_choice():
    with pytest.raises(TableError, match="sheet='first'"):
        read_table(workbook(first=DATA, second=DATA[:3]))
    assert len(read_table(workbook(first=DATA, second=DATA[:3]), sheet="second")) == 2
    with pytest.raises(TableError, match="no sheet 'third'. Pass sheet='first'"):
        read_table(workbook(first=DATA), sheet="third")


def test_a_stored_number_keeps_its_point_beside_a_typed_gap():
    table = read_table(workbook(data=[["x", "y"], [1.125, "2,5"], [":", "1,5"], [3.375, "4,5"]]))
    assert table["x"].fillna(-1).tolist() == [1.125, -1, 3.375]


def test_an_old_excel_workbook():
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("data")
    for i, row in enumerate(DATA):
        for j, value in enumerate(row):
            sheet.write(i, j, value)
    book.save(file)
    assert read_table(io.BytesIO(file.getvalue())).equals(read_table(workbook(data=DATA)))
    for length in range(8, len(file.getvalue()) // 2, 211):
        with pytest.raises(TableError, match="damaged"):
            read_table(io.BytesIO(file.getvalue()[:length]))


def test_a_truncated_workbook():
    with pytest.raises(TableError, match="damaged"):
        read_table(io.BytesIO(workbook(data=DATA).read(500)))


def test_a_workbook_with_a_far_cell_is_refused_before_it_is_laid_out():
    with pytest.raises(TooLargeError, match="cells"):
        read_table(workbook(data=DATA, far_cell="XFD900000"))


def test_a_workbook_that_unpacks_to_far_more_than_its_size():
    file = workbook(data=DATA)
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 25_000_000)
    with pytest.raises(TooLargeError, match="100 times"):
        read_table(io.BytesIO(file.getvalue()))


@pytest.mark.parametrize(("unit", "size"), [("bytes", 12), ("lines", 3), ("columns", 2), ("cells", 6)])
def test_each_limit_is_exact(monkeypatch, tmp_path, unit, size):
    (tmp_path / "small.csv").write_bytes(b"x,y\n1,2\n4,3\n")
    monkeypatch.setitem(LIMITS, unit, size)
    assert read_table(tmp_path / "small.csv").shape == (2, 2)
    monkeypatch.setitem(LIMITS, unit, size - 1)
    with pytest.raises(TooLargeError, match=f"more than {size - 1} {unit}"):
        read_table(tmp_path / "small.csv")
