"""Untidy files give the clean file's table, or an error whose advice works."""

import io
import re
from unittest import mock

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcatutor.tables import TableError, columns, read_table

HEADER = "town,rain,income,coast\n"
BODY = "Orléans,1.5,1200,no\nLe Mans,-2.25,950,no\nNîmes,3,23000,yes\nBrest,0.5,410,yes\n"
CLEAN = HEADER + BODY
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")
EXPECTED = pd.DataFrame(
    {
        "town": ["Orléans", "Le Mans", "Nîmes", "Brest"],
        "rain": [1.5, -2.25, 3, 0.5],
        "income": [1200.0, 950, 23000, 410],
        "coast": ["no", "no", "yes", "yes"],
    }
).set_index("town")


def read(file, **options):
    return read_table(io.BytesIO(file if isinstance(file, bytes) else file.encode()), **options)


def numbers(table):
    return table.select_dtypes("number").fillna(-1).to_numpy().tolist()


SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "whitespace": CLEAN.replace("Le Mans", '"Le Mans"').replace(",", " \t ").replace("410 \t", "410"),
    "space after comma": CLEAN.replace(",", ", ").replace("yes", '"yes"'),
    "decimal comma": EUROPEAN,
    "quoted decimal comma": CLEAN.replace("1.5", '"1,5"').replace("-2.25", '"-2,25"').replace("0.5", '"0,5"'),
    "thousands commas": CLEAN.replace("1200", '"1,200"').replace("23000", '"23,000"'),
    "thousands points": EUROPEAN.replace("1200", "1.200").replace("23000", "23.000"),
    "thousands spaces": EUROPEAN.replace("1200", "1\u202f200").replace("23000", "23\xa0000"),
    "currency": re.sub(r"(\d+),(no|yes)", r"$\1,\2", CLEAN),
    "typography": CLEAN.replace("-", "−").replace("950", "９５０").replace("é", "e\u0301"),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows": EUROPEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + EUROPEAN,
    "empty rows": "\n" + CLEAN.replace("\n", "\n\n") + ",,,\n  \n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "trailing commas in the data": HEADER + BODY.replace("\n", ",\n"),
    "title": "Rain, by town\n" + CLEAN,
    "padded title": "Survey 2020,,,\n,,,\n" + CLEAN,
    "details": "Rows,4\nExported,2024-01-02\n\n" + CLEAN,
    "full details": "Series,a,b,c\nMultiplier:,1,1,1\nCurrency:,NA,NA,NA\n" + CLEAN,
    "comments": "# made by a script, version 2\n#\n" + CLEAN,
    "group names": ",Weather,Money,\n" + CLEAN,
    "units": HEADER + ",(mm),€,\n" + BODY,
    "no units": HEADER + ",-,-,\n" + BODY,
    "details as wide as the table": "Operator,Bob,Site,Lab\n\n" + CLEAN,
    "an average and others": CLEAN + "Average,0.69,6390,\nHighest,3,23000,\nN,4,4,\n",
    "notes": CLEAN + "\nrain,in a day\nincome,in a month\n",
    "source": CLEAN + "Source: town halls, 2020\n",
    "footnote": CLEAN + "* provisional,,,\n",
    "code fence": "```csv\n" + CLEAN + "```\n",
    "totals": CLEAN + "Total,2.75,25560,\nMean,0.69,6390,\n",
    "a total in more words": CLEAN + "Total of all towns,2.75,25560,\n",
    "a mean in German": EUROPEAN + "Durchschnitt;0,7;6390;\nMax;3;23000;\n",
    "every line in quotes": re.sub("(.+)", r'"\1"', CLEAN),
    "every line in quotes, twice": re.sub("(.+)", r'"\1"', CLEAN.replace("Le Mans", '""Le Mans""')),
    "every line of data in quotes": HEADER + re.sub("(.+)", r'"\1"', BODY),
    "a Markdown table": re.sub("(.+)", r"| \1 |", HEADER + "---,---,---,---\n" + BODY).replace(",", " | "),
    "totals and notes": CLEAN + "Total,2.75,25560,\n\nSource: town halls\n",
}


@pytest.mark.parametrize("name", SAME)
def test_an_untidy_file_gives_the_clean_table(name):
    pd.testing.assert_frame_equal(read(SAME[name]), EXPECTED)


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("title", "line 1 above the table: 'Rain, by town'"),
        ("notes", "lines 7 to 8 below the table"),
        ("units", "line 2 under the header"),
        ("totals", "lines 6 to 7 as a summary"),
        ("decimal comma", "commas in numbers as decimal marks"),
        ("thousands points", "'1.200' in 'income' as 1200"),
        ("currency", "$ sign"),
        ("clean", "'town' as the row labels"),
    ],
)
def test_notes_say_what_was_decided(name, note):
    assert note in " ".join(read(SAME[name]).attrs["notes"])


@pytest.mark.parametrize(
    ("text", "columns", "index", "values"),
    [
        ('"","x","y"\n"a",1,2\n"b",4,3\n', "x y", ["a", "b"], [[1, 2], [4, 3]]),
        ('"x" "y"\n"1" 5 2\n"2" 4 3\n', "x y", ["1", "2"], [[5, 2], [4, 3]]),
        ("x\ty\na\t1\t2\nb\t4\t3\n", "x y", ["a", "b"], [[1, 2], [4, 3]]),
        (";x\n1;5\n2A;6\n3;7\n", "x", ["1", "2A", "3"], [[5], [6], [7]]),
        ("x,Student ID\n5,17\n6,12\n", "x", ["17", "12"], [[5], [6]]),
        ("zip,x\n00123,5\n45000,6\n", "x", ["00123", "45000"], [[5], [6]]),
        ("id,x\n1,5\n1,6\n", "id x", [0, 1], [[5], [6]]),
        ("x,y\n1,5\n2,6\n3,4\n", "x y", [0, 1, 2], [[1, 5], [2, 6], [3, 4]]),
        ("x\n1.5\n2.5\n", "x", [0, 1], [[1.5], [2.5]]),
        ("x,y\n1,2\n", "x y", [0], [[1, 2]]),
        ("# x y\n1.5 2\n3 4\n", "x y", [0, 1], [[1.5, 2], [3, 4]]),
        ("x y\n1,5 2,5\n3,5 1\n", "x y", [0, 1], [[1.5, 2.5], [3.5, 1]]),
        ("x\ty\n1.125\t2.250\n3.500\t0.750\n", "x y", [0, 1], [[1.125, 2.25], [3.5, 0.75]]),
        ("n,x,y\na,1,3\nb,4,7\nSource: spring,2,9\n", "x y", ["a", "b", "Source: spring"], [[1, 3], [4, 7], [2, 9]]),
        ("n,x,y\na,1,3\nb,4,7\n# 7,2,9\n", "x y", ["a", "b", "# 7"], [[1, 3], [4, 7], [2, 9]]),
        ("n,x,y\na,1,3\nb,4,7\n* mine,2,9\n", "x y", ["a", "b", "* mine"], [[1, 3], [4, 7], [2, 9]]),
        ("n,x,y\nAnn,Year 7,65\nBo,Year 8,72\nCy,Year 7,58\n", "x y", ["Ann", "Bo", "Cy"], [[65], [72], [58]]),
        ("day,x\n30 Jan,1\n31 Jan,3\n1 Feb,2\n", "x", ["30 Jan", "31 Jan", "1 Feb"], [[1], [3], [2]]),
        ("v,x\n1. Age,1\n2. Pay,3\n", "x", ["1. Age", "2. Pay"], [[1], [3]]),
        ("m;x\n10.2024;1,5\n11.2024;2\n12.2024;4\n", "x", ["10.2024", "11.2024", "12.2024"], [[1.5], [2], [4]]),
        ("n,x\na,09\nb,15\nc,20\nd,17\n", "x", list("abcd"), [[9], [15], [20], [17]]),
        ("n,x\na,09.5\nb,15\nc,00\nd,07\n", "x", list("abcd"), [[9.5], [15], [0], [7]]),
        ("when;x\n11.2023;1,5\n12.2023;2\n01.2024;4\n", "x", ["11.2023", "12.2023", "01.2024"], [[1.5], [2], [4]]),
        ("when;x\n1.2.2024;1,5\n2.2.2024;2\n", "x", ["1.2.2024", "2.2.2024"], [[1.5], [2]]),
        (
            "Bottle:,400,450,900\nA,.5,.3,.1\nB,.2,.7,.4\n",
            "400 450 900",
            ["A", "B"],
            [[0.5, 0.3, 0.1], [0.2, 0.7, 0.4]],
        ),
        ("Wines\nBottle:,x,y\nA,5,3\nB,2,7\n", "x y", ["A", "B"], [[5, 3], [2, 7]]),
        ("Name:,x:,y:\nA,5,3\nB,2,7\n", "x: y:", ["A", "B"], [[5, 3], [2, 7]]),
        ("x,y\na,1,2\nb,4,3\n", "x y", ["a", "b"], [[1, 2], [4, 3]]),
        ("x,y,z\n1,5,2,7\n2,4,3,1\n", "x y z", ["1", "2"], [[5, 2, 7], [4, 3, 1]]),
        (",0,1,2\n0,5,2,7\n1,4,3,1\n", "0 1 2", ["0", "1"], [[5, 2, 7], [4, 3, 1]]),
        ("year,x,y\n2001,1,2\n2002,3,7\nTotal,4,9\n", "year x y", [0, 1], [[2001, 1, 2], [2002, 3, 7]]),
        ("x\ty\n1\t\t2\n3\t\t4\n", "x y", [0, 1], [[1, 2], [3, 4]]),
        ("x\ty\tz\n1\t\t2\n\t3\t4\n", "x y z", [0, 1], [[1, -1, 2], [-1, 3, 4]]),
        ("land ,2019 ,2020 \nA,1.5,3\nB,2,1\n", "2019 2020", ["A", "B"], [[1.5, 3], [2, 1]]),
        ("land,2019,2020\nA,1.5,3\nB,2,1\n", "2019 2020", ["A", "B"], [[1.5, 3], [2, 1]]),
        (",10,20\nA,5,3\nB,2,7\n", "10 20", ["A", "B"], [[5, 3], [2, 7]]),
        ("40,41,42,43,44\n.1,.3,.2,.5,.4\n", "40 41 42 43 44", [0], [[0.1, 0.3, 0.2, 0.5, 0.4]]),
        ("n,x,y\na,,\nb,1,NA\nc,n/a,2\nd,3,4\ne,,\n", "x y", list("abcde"), None),
        ("n,x,y\na,NA,NA\nb,1,2\nc,3,1\n\nd,-,?\n", "x y", list("abcd"), None),
        ("film,x,y\nUp: 2,1,2\nb,3,1\nAlien: 3,4,4\n", "x y", ["Up: 2", "b", "Alien: 3"], None),
        ("n,x,remark\na,1,late\nb,2\nc,4\n", "x remark", list("abc"), [[1], [2], [4]]),
        ("x,ok\n1,TRUE\n2,FALSE\n3,TRUE\n", "x ok", [0, 1, 2], [[1], [2], [3]]),
        ("name,team\nAnn,red\nBob,red\n", "team", ["Ann", "Bob"], [[], []]),
    ],
)
def test_columns_and_row_labels(text, columns, index, values):
    table = read(text)
    assert list(table.columns) == columns.split()
    assert list(table.index) == index
    assert values is None or numbers(table) == values


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1,2\n3,4\n5,6\n", [[1, 2], [3, 4], [5, 6]]),
        ("Results\n\n1.5 2 7\n3 4 1\n", [[1.5, 2, 7], [3, 4, 1]]),
        ("#DIV/0!,2,1\n3,4,2\n5,6,3\n", [[-1, 2, 1], [3, 4, 2], [5, 6, 3]]),
        ("a,NA,NA\nb,3,4\nc,6,5\n", [[-1, -1], [3, 4], [6, 5]]),
        (
            "1950,2010,1890\n1750,2210,1990\n2350,1910,1690\n",
            [[1950, 2010, 1890], [1750, 2210, 1990], [2350, 1910, 1690]],
        ),
        ("# made with seed one\n1.5 2.5\n2.5 1.1\n", [[1.5, 2.5], [2.5, 1.1]]),
        ("2,4,kind\n5.1,3.5,1.4,0.2,0\n4.9,3,1.5,0.3,1\n", [[5.1, 3.5, 1.4, 0.2, 0], [4.9, 3, 1.5, 0.3, 1]]),
        ("#a,2,1\nb,3,4\nc,6,5\n", [[2, 1], [3, 4], [6, 5]]),
    ],
)
def test_a_file_without_a_header_keeps_its_first_row(text, values):
    assert numbers(read(text)) == values


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "empty"),
        (HEADER, {}, "no rows of data"),
        ('n,x\n"a,1\nb,2\nc,3\n', {}, "Line 2.*quotation mark"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), {}, "not an Excel workbook"),
        (CLEAN, {"index": "Town"}, "no column 'Town'"),
        (CLEAN, {"header": 9}, "lines 1 to 5"),
        (CLEAN, {"decimal": ";"}, "not a decimal mark"),
        (CLEAN, {"sep": r"\s+"}, "one character"),
    ],
)
def test_faults_are_named(text, options, cause):
    with pytest.raises(TableError, match=cause):
        read(text, **options)


def test_index_and_text_options():
    assert list(read(CLEAN, index=False).columns) == ["town", "rain", "income", "coast"]
    assert list(read(CLEAN, index="income").index) == ["1200", "950", "23000", "410"]
    assert list(read(CLEAN, text="rain")["rain"]) == ["1.5", "-2.25", "3", "0.5"]


def test_a_numeric_code_for_missing_matches_by_value():
    assert numbers(read("x,y\n-999.0,2\n1.5,-999\n3,1\n", missing=-999)) == [[-1, 2], [1.5, -1], [3, 1]]


def test_missing_codes_may_belong_to_one_column():
    text = "age,Q4\n99,99\n20,skip\n31,1\n40,2\n"
    assert numbers(read(text, missing={"Q4": [99, "skip"]})) == [[99, -1], [20, -1], [31, 1], [40, 2]]
    with pytest.raises(TableError, match="no column 'Q5'"):
        read(text, missing={"Q5": 99})


@pytest.mark.parametrize(
    "option",
    [
        "sep=1",
        "decimal=[',']",
        "header=0",
        "header=True",
        "header='1'",
        "header=[1,2]",
        "rows=3",
        "rows=(2,)",
        "rows=('2','4')",
        "sheet=0",
        "index=0",
        "index=True",
        "index=['town']",
        "text=True",
        "keep='x'",
        "meanings=['K']",
        "meanings={'#K':'1000'}",
        "text={'rain':1}",
        "missing=[[9]]",
        "missing={'rain':{9:1}}",
    ],
)
def test_an_option_of_the_wrong_type_is_refused(option):
    with pytest.raises(TableError, match=f"^{option.split('=')[0]}="):
        read(CLEAN, **eval(f"dict({option})"))


@pytest.mark.parametrize("label", ["Class average", "Durchschnitt", "w"])
def test_a_row_that_may_be_the_mean_by_chance_is_skipped_only_under_such_a_label(label):
    assert (label in read(f"Name,A,B\nx,1,2\ny,3,6\nz,5,1\n{label},3,3\n").index) == (label == "w")


def test_what_was_left_out_is_shown_and_a_clean_file_is_read_in_silence(capsys):
    read(CLEAN)
    assert capsys.readouterr() == ("", "")
    read("Title\nn,x,y,z\na,-,ND,1\nb,2,ND,:\nc,-,,3\nd,4,-999,2\ne,-,5,5\n", missing=[-999])
    assert capsys.readouterr().err.splitlines() == [
        "Skipped line 1 above the table: 'Title'.",
        "Cells read as missing: 3 '-', 2 'ND', 1 ':', 1 blank, 1 '-999'.",
    ]


def test_a_dash_can_be_said_to_mean_zero():
    assert numbers(read("x,y\n-,2\n3,-\n4,NA\n", meanings={"-": 0})) == [[0, 2], [3, 0], [4, -1]]


def test_answers_in_words_can_be_given_numbers():
    table = read(
        "id,Q1,Q2,sex\n1,Agree,no idea,M\n2,disagree,Agree,F\n",
        meanings={"Agree": 3, "Disagree": 1, "#M": 9},
        missing="no idea",
    )
    assert numbers(table) == [[3, -1], [1, 3]] and list(table["sex"]) == ["M", "F"]


@pytest.mark.parametrize(
    ("name", "is_id"),
    [(name, True) for name in ("Student number", "Matrikelnr", "Matr.-Nr.", "Kundennummer", "sample_no")]
    + [(name, False) for name in ("Number of eggs", "Atomic number", "Reynolds number", "mean SNR", "NO")],
)
def test_a_number_that_names_is_no_measurement(name, is_id):
    table = read(f"a,{name},b\n1,3100452,2\n3,3871002,1\n4,3455110,7\n")
    assert (table.index.name == name) == is_id == (name not in table.select_dtypes("number"))


@pytest.mark.parametrize(
    "cells",
    [
        "7B 7M 7K 8B",
        "1st 2nd 3rd 4th",
        "0.5mg 0.5mg 1mg 1mg",
        "<30 30-50 >50",
        "<30 30-50 >50 <30 >50 30-50",
        "<65 ≥65 <65 ≥65",
        "control 10 50 control 10 50",
        "control 10 50 control 10",
        "0 5 20 placebo 0 5 20 placebo",
        "EU NA APAC NA",
        "Europe NA Asia NA",
    ],
)
def test_labels_that_resemble_numbers_or_gaps_are_text(cells):
    table = read("a,b\n" + "".join(f"{i * i % 7},{cell}\n" for i, cell in enumerate(cells.split())), index=False)
    assert list(table["b"]) == cells.split()


def test_na_in_text_is_a_gap_where_the_numbers_use_it_too():
    table = read("x,sex,region\n1,male,EU\nNA,NA,NA\n3,male,EU\n")
    assert (table["sex"].count(), table["region"].count()) == (2, 3)


def test_a_header_in_two_halves_is_joined():
    table = read("ID,Rate,,Age\n,Price,Taste,Response\n11,1,2,30\n12,4,3,41\n15,2,5,22\n")
    assert [table.index.name, *table.columns] == ["ID", "Rate Price", "Taste", "Age Response"]
    assert list(read("Survey,,\n,x,y\na,1,2\nb,4,3\n").columns) == ["x", "y"]


def test_none_is_a_category_in_a_text_column():
    assert list(read("x,drug\n1,None\n2,None\n3,aspirin\n")["drug"]) == ["None", "None", "aspirin"]


def test_repeated_names_are_all_kept():
    assert list(read("x,x,x (2)\n3,1,2\n").columns) == ["x", "x (3)", "x (2)"]


def test_a_stray_word_far_down_is_found(tmp_path):
    lines = ["x,y", *(f"{i}.5,{i}" for i in range(5000))]
    lines[4321] = "1.5,12 kg"
    (tmp_path / "long.csv").write_text("\n".join(lines), encoding="utf-8")
    with pytest.raises(TableError, match="line 4322 has '12 kg'"):
        read_table(tmp_path / "long.csv")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 10**6),
    n=st.integers(3, 12),
    p=st.integers(2, 5),
    style=st.sampled_from([",.", ";,", ";.", "\t,", "\t.", " .", " ,"]),
    labelled=st.booleans(),
)
def test_what_pandas_writes_comes_back(seed, n, p, style, labelled):
    rng = np.random.default_rng(seed)
    values = rng.normal(size=(n, p)) * 10.0 ** rng.integers(-6, 6, size=p)
    values[rng.integers(n), rng.integers(p)] = np.nan
    table = pd.DataFrame(values, index=[f"r{i}" for i in range(n)]).add_prefix("x")
    text = table.to_csv(sep=style[0], decimal=style[1], na_rep="NA", index=labelled, index_label="name")
    np.testing.assert_allclose(read(text), values, rtol=1e-11)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*',,;\t "#\n\n\n\0\x1f-$:', "1", "2.5", "a", "NA", "Total", "id"]), max_size=30))
def test_any_text_gives_a_table_or_our_own_error(pieces):
    try:
        table = read("".join(pieces))
    except TableError:
        return
    assert len(table) > 0


@settings(max_examples=200, deadline=None, derandomize=True)
@given(
    st.lists(
        st.sampled_from(["1", "2.5", "1,5", "1.250", "", "NA", "-", " 3 ", "nan", "1e2", "+4", "True", "0x1"]),
        min_size=6,
        max_size=6,
    )
)
def test_the_bulk_reading_agrees_with_reading_cell_by_cell(cells):
    def outcome():
        try:
            table = read(
                "n;x;y\n"
                + "".join(f"r{i};{x};{y}\n" for i, (x, y) in enumerate(zip(cells[:3], cells[3:], strict=True)))
            )
            return table.to_csv(), sorted(re.split(", |: |\\.", " ".join(table.attrs["notes"])))
        except TableError as error:
            return str(error)

    quick = outcome()
    with mock.patch.object(columns, "_in_bulk", lambda *_: ({}, {})):
        assert outcome() == quick


def test_a_long_file_whose_halves_differ_in_kind():
    n = 30_000
    table = pd.DataFrame({"x": np.arange(n) % 97, "y": np.arange(n) % 89, "group": ["1", "2"] * (n // 2)}, dtype=object)
    table.loc[n // 3 :, "group"], table.loc[n - 9, "x"], table.loc[n - 8, "y"] = "control", 2.5, None
    found = read(table.to_csv(index=False))
    assert np.array_equal(found[["x", "y"]], table[["x", "y"]].astype(float), equal_nan=True)
    assert found["group"].tolist() == table["group"].tolist()
