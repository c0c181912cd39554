"""What the rules cannot settle is asked about, and each question's option gives the right table."""

import numpy as np
import pandas as pd
import pytest

import pcatutor as pt
from pcatutor.tables import TableError
from tests.tables.test_read_table import numbers, read

FOUR = "id,a,b\nA,1,5\nB,2,6\nC,3,4\nD,6,5\n"
ROWS = [[1, 5], [2, 6], [3, 4], [6, 5]]
YEARS = "Region,GDP,Pop,Area\n,2020,2020,2020\nA,1.2,0.1,3\nB,2.2,0.2,4\nC,3.2,0.3,5\nD,1,1,2\n"

LAYOUTS = [
    ("n,x\na,tall\nb,2\nc,3\n", "line 2 has 'tall'", "missing=['tall']", [[-1], [2], [3]]),
    ("n,x,y\na,ill,ill\nb,2,1\nc,3,1\n", "line 2", "missing=['ill']", [[-1, -1], [2, 1], [3, 1]]),
    ("n,x,y\n\na,ill,ill\n\nb,2,1\n", "line 3", "missing=['ill']", [[-1, -1], [2, 1]]),
    ("n,x,y\nb,2,1\nc,3,1\nd,ill,ill\n", "line 4", "missing=['ill']", [[2, 1], [3, 1], [-1, -1]]),
    ("x,y\n2,1\n3,1\n\n4,ill\n", "line 5", "text=['y']", [[2], [3], [4]]),
    ("n,x,y,g\na,2,1,u\nb,3,1,v\n\nc,ill,ill,\n", "line 5", "missing=['ill']", [[2, 1], [3, 1], [-1, -1]]),
    ("oops,5\n2,1\n3,1\n", "line 1 has 'oops'", "missing=['oops']", [[-1, 5], [2, 1], [3, 1]]),
    ("x,y\n1,2\ninf,3\n4,5\n", "line 3 has 'inf'", "missing=['inf']", [[1, 2], [-1, 3], [4, 5]]),
    ("q\n1\n2\nskip\n3\n1\n2\nskip\n3\n", "line 4", "missing=['skip']", [[1], [2], [-1], [3], [1], [2], [-1], [3]]),
    ("q\n" + "1\n2\n3\n5\nskip\n" * 2, "line 6", "missing=['skip']", [[1], [2], [3], [5], [-1]] * 2),
    ("x;y\n1.5;2\n2,5;3\n3.5;1\n", "line 3 has '2,5'", "text=['x']", [[2], [3], [1]]),
    ('n,x\n"a\nb",1\nc,2\nd,z\n', "line 5 has 'z'", "missing=['z']", [[1], [2], [-1]]),
    ("x;y\n1.200;2\n950;3\n", "line 2 has '1.200'", "decimal=','", [[1200, 2], [950, 3]]),
    ("x\ty\n1,200\t2\n950\t3\n", "line 2 has '1,200'", "decimal='.'", [[1200, 2], [950, 3]]),
    ("n\tx\na\t1.234\nb\t13.177\nc\t3.664\n", "line 2 has '1.234'", "decimal=','", [[1234], [13177], [3664]]),
    ("n|x\na|1.234\nb|13.177\nc|3.664\n", "line 2 has '1.234'", "decimal='.'", [[1.234], [13.177], [3.664]]),
    ('x,y\n"1,3","45,000"\n"2,4","52,500"\n', "line 2 has '45,000'", "decimal=','", [[1.3, 45], [2.4, 52.5]]),
    ('x,y\n"1,5","1,200"\n"2,25",950\n', "line 2 has '1,200'", "decimal=','", [[1.5, 1.2], [2.25, 950]]),
    ('x,y\n"1,3,4","45,000"\n"2,4,5",3\n', "line 2 has '45,000'", "decimal='.'", [[45000], [3]]),
    ("name,x\na,1,5\nb,2,5\n", "Line 2", "rows=(2, 3)", [[1, 5], [2, 5]]),
    ("x\n1,5\n2\n3\n", "Line 2", "sep=';'", [[1.5], [2], [3]]),
    ("x\n1,5\n2,25\n", "Line 2", "sep=';'", [[1.5], [2.25]]),
    ("x,y\n1,2\n3\n5,4\n", "Line 3", "rows=(2, 4)", [[1, 2], [3, -1], [5, 4]]),
    ('n,x,y\n"a, b",2\nc,3,4\nd,5,1\n', "Line 2", "rows=(2, 4)", [[2, -1], [3, 4], [5, 1]]),
    ("n,10,20\na,.5,.3\nb,.2,.7\n", "line 1", "header=1", [[0.5, 0.3], [0.2, 0.7]]),
    ("gene,1,2,3\na,5,3,4\nb,2,7,1\n", "line 1", "header=1", [[5, 3, 4], [2, 7, 1]]),
    ("A title\n1.5 2 7\n3 4 1\n", "Line 2", "header=False", [[1.5, 2, 7], [3, 4, 1]]),
    (",GDP,GDP\nland,2019,2020\nA,1,3\nB,4,2\n", "Line 2", "header=2", [[1, 3], [4, 2]]),
    ("2,2\nx,y\n1,2\n4,3\n", "line 2", "header=2", [[1, 2], [4, 3]]),
    ("D,P,Q\nDay,Done,Calm\n{d},{p},{q}\nx,9,2\ny,8,3\nz,7,1\n", "line 2", "rows=(4, None)", [[9, 2], [8, 3], [7, 1]]),
    ("Price,Low,Low\nTicker,A,B\nDate,,\nx,9,2\ny,8,3\n", "line 2", "rows=(4, None)", [[9, 2], [8, 3]]),
]
ENDS = [
    (FOUR + "Mean,3,5\nSkew,1.19,0\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Average,3,5\nPassed,2,4\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Max,6,6\n", "Line 6", "rows=(2, 6)", [*ROWS, [6, 6]]),
    ("id,a,b\nA,1,5\nB,2,6\nNorth Total,3,11\nC,3,4\nD,6,5\nSouth Total,9,9\n", "Line 4", "skip=[4, 7]", ROWS),
    (FOUR.replace("A,", ",2,7\nA,"), "second header", "rows=(3, None)", ROWS),
    (FOUR.replace("A,", "Year,2020,2021\nA,"), "second header", "rows=(3, None)", ROWS),
    (FOUR.replace("A,", "Multiplier:,1,1\nA,"), "second header", "rows=(3, None)", ROWS),
    (FOUR.replace("C,", "Lee, Ann,2,2\nC,"), "Line 4", "skip=[4]", ROWS),
    (FOUR + "Zoe,absent,\n", "line 6", "missing=['absent']", [*ROWS, [-1, -1]]),
    ("Pb,Cd\n<0.5,<1\n1.2,3\n0.8,2\n", "line 2", "meanings={'<#': 0.5}", [[0.25, 0.5], [1.2, 3], [0.8, 2]]),
    ("s,x,y,z\nA,1,2,3\nB,3,1,2\nC,<1,,\n", "line 4", "meanings={'<#': 0.5}", [[1, 2, 3], [3, 1, 2], [0.5, -1, -1]]),
    ("gene,0,6,24\na,5.1,3.2,8.8\nb,1.1,7.2,3.8\n", "line 1", "header=1", [[5.1, 3.2, 8.8], [1.1, 7.2, 3.8]]),
    (
        "Time,100\nScans,10\nnm,A\n400,0.1\n401,0.3\n402,0.2\n",
        "line 1",
        "header=3",
        [[400, 0.1], [401, 0.3], [402, 0.2]],
    ),
    (FOUR + "Minimum,1,4\nMaximum,6,6\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "count,4,4\nmean,3,5\n25%,1.75,4.75\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Średnia,3,5\nOdchylenie,2.16,0.82\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Varianz,4.667,0.667\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Skew,1.19,0.2\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR.replace("A,", "Total,9,8\nA,"), "Line 2", "rows=(3, None)", ROWS),
    (FOUR.replace("C,", "id,a,b\nC,"), "line 4", "skip=[4]", ROWS),
    (FOUR + "World,12,20\n", "Line 6", "rows=(2, 5)", ROWS),
    (FOUR + "Elephant,900,700\n", "Line 6", "rows=(2, 6)", [*ROWS, [900, 700]]),
    (FOUR.replace("A,", "Total,12,20\nA,"), "Line 2", "rows=(3, None)", ROWS),
    (FOUR.replace("A,", "All,12,20\nØ,3,5\nA,"), "Line 3", "rows=(4, None)", ROWS),
    (YEARS, "Line 2", "rows=(3, None)", [[1.2, 0.1, 3], [2.2, 0.2, 4], [3.2, 0.3, 5], [1, 1, 2]]),
    (FOUR.replace("A,", "Limit,1000,500\nA,"), "Line 2", "rows=(3, None)", ROWS),
    ("firm,x\nAxa,1\nEdf,2\nTotal,9\n", "Line 4", "rows=(2, 4)", [[1], [2], [9]]),
    ("n,x,y\na,1,2\nb,3,6\nMax,2,5\nMean,2,4.3\n", "Line 4", "rows=(2, 3)", [[1, 2], [3, 6]]),
    ("n,x,y\na,1,2\nb,3,6\nMean Girls,4,2\n", "Line 4", "rows=(2, 4)", [[1, 2], [3, 6], [4, 2]]),
    ("x,y\n1,1\n2,1\n3,1\n4,2\n10,5\n", "Line 6", "rows=(2, 5)", [[1, 1], [2, 1], [3, 1], [4, 2]]),
]


def column(*cells):
    return "x;y\n" + "".join(f"{cell};{i * i % 7}\n" for i, cell in enumerate(cells))


CELLS = [
    (column(1.2, -999, 3.1, 2.2, "2.0"), "missing=[-999]", [1.2, -1, 3.1, 2.2, 2]),
    (column(1.2, "-9999.0", 3.1, 2.2), "missing={'x': [-9999]}", [1.2, -1, 3.1, 2.2]),
    (column(1, 5, 99, 2, 3), "keep=[99]", [1, 5, 99, 2, 3]),
    (column(200, -999, 2000, 950), "missing=[-999]", [200, -1, 2000, 950]),
    (column(1013, 0, 1009, 1020, 0, 1001, 1016), "missing=[0]", [1013, -1, 1009, 1020, -1, 1001, 1016]),
    (column(1.5, -200, 2, 3, -200, 4, 2.5), "missing=[-200]", [1.5, -1, 2, 3, -1, 4, 2.5]),
    (column("$(50.00)", "$30.00", "$12.00"), "meanings={'$(#)': -1, '$#': 1}", [-50, 30, 12]),
    (column("55 m2", "70 m2", "48 m2"), "meanings={'#m2': 1}", [55, 70, 48]),
    (column("0.5M", "1.5M", "300K"), "meanings={'#M': 1000000, '#K': 1000}", [5e5, 1.5e6, 3e5]),
    (column("1.5M", "2.1M", "3M"), "meanings={'#M': 1}", [1.5, 2.1, 3]),
    (column("$1.5B", "$2.1B", "$300M"), "meanings={'$#B': 1000000000, '$#M': 1000000}", [1.5e9, 2.1e9, 3e8]),
    (column("170 cm", "182 cm", "165 cm"), "meanings={'#cm': 1}", [170, 182, 165]),
    (column("65kg", "72kg", "80kg"), "meanings={'#kg': 1}", [65, 72, 80]),
    (column("12,5°C", "−3 °C", "8°C"), "meanings={'#°C': 1}", [12.5, -3, 8]),
    (column("1.2 ± 0.1", "2.4 ± 0.3", "1.9±0.2"), "meanings={'#±#': 1}", [1.2, 2.4, 1.9]),
    (column("52 b", 47, "49 e", 50, ":"), "meanings={'#b': 1, '#e': 1}", [52, 47, 49, 50, -1]),
    (column(0.3, "<0.05", 0.12), "meanings={'<#': 0.5}", [0.3, 0.025, 0.12]),
    (column(30, "> 100", 12), "meanings={'>#': 1}", [30, 100, 12]),
    (column("($2)", "($3)", "$5"), "meanings={'($#)': -1, '$#': 1}", [-2, -3, 5]),
]


def settled(text, cause, advice):
    with pytest.raises(TableError) as error:
        read(text)
    assert cause in str(error.value) and advice in str(error.value)
    assert (options := eval(f"dict({advice})")) in [remedy for remedy, _ in error.value.remedies]
    return read(text, **options)


@pytest.mark.parametrize(("text", "cause", "advice", "values"), LAYOUTS + ENDS)
def test_a_question_names_its_line_and_an_option_that_settles_it(text, cause, advice, values):
    assert numbers(settled(text, cause, advice)) == values


@pytest.mark.parametrize(("text", "advice", "values"), CELLS)
def test_a_code_or_a_number_in_another_form(text, advice, values):
    assert (
        settled(text, "column 'x'" if "keep" in advice or "missing" in advice else "Column 'x'", advice)["x"]
        .fillna(-1)
        .tolist()
        == values
    )


def test_a_reading_is_never_offered_as_missing_nor_mixed_units_as_one():
    with pytest.raises(TableError, match="right factors") as error:
        read(column("1.5 kg", "300 g", "2 kg"))
    assert [remedy for remedy, _ in error.value.remedies] == [{"text": ["x"]}]
    assert read(column("1.5 kg", "300 g", "2 kg"), meanings={"# kg": 1000, "# g": 1})["x"].tolist() == [1500, 300, 2000]


def test_a_second_question_keeps_the_answer_to_the_first():
    text, options = "n,x,y\nDay,rain,sun\na,1,lost\nb,-999,3\nc,2,4\nd,4,1\ne,3,2\nf,2,7\nWorld,12,17\n", {}
    for _ in range(4):
        with pytest.raises(TableError) as error:
            read(text, **options)
        options |= error.value.remedies[0][0]
    assert numbers(read(text, **options)) == [[1, -1], [-1, 3], [2, 4], [4, 1], [3, 2], [2, 7]]


@pytest.mark.parametrize("codes", [(-9999, -999), (-99, -88, -88), (999, 888), (99, 98, 98)])
def test_one_code_does_not_hide_another(codes):
    text, options = column(*[1, 2, 3, 4, 5] * 4, *codes, 2), {}
    for _ in set(codes):
        with pytest.raises(TableError, match="looks like a code") as error:
            read(text, **options)
        options |= error.value.remedies[0][0]
    assert read(text, **options)["x"].max() == 5 and sorted(options["missing"]) == sorted(set(codes))


def test_a_mean_and_a_spread_under_any_label_are_skipped():
    assert numbers(read(FOUR + "Mean,3,5\nStDev,2.16,0.82\n")) == ROWS


def test_spectra_under_wavenumbers_and_wavelengths():
    nm = np.arange(900, 1000, 5)
    spectra = pd.DataFrame(np.random.default_rng(0).random((6, 20)).round(4), index=list("abcdef"), columns=nm)
    text = ",".join(["cm-1", *map(str, (1e7 / nm).round())]) + "\n" + spectra.to_csv(index_label="nm")
    table = settled(text, "Line 2", "header=2")
    assert list(table.columns) == list(map(str, nm)) and np.allclose(table, spectra)


@pytest.mark.parametrize(
    "statistics", ["std", "var", "sum", "mean", "count", "sem", "mean std", "min max mean", "std median"]
)
def test_closing_statistics_of_real_data_under_labels_that_no_list_holds(statistics):
    wine = pt.datasets.wine(labels=False).rename(index="w{}".format)
    closing = wine.agg(statistics.split()).round(2).rename(index=lambda name: name[::-1] + "ij")
    assert len(settled(pd.concat([wine, closing]).to_csv(), "Line 180", "rows=(2, 179)")) == 178


def test_an_outlier_inside_the_table_is_data(capsys):
    table = pt.datasets.wine(labels=False)
    table.iloc[90] *= 1000
    table.iloc[40, 2], table.iloc[41, 3] = -5000, 99.9
    assert np.allclose(read(table.to_csv(index=False)), table) and not capsys.readouterr().err


def test_one_99_point_9_is_kept_and_pointed_out_and_two_are_asked_about(capsys):
    assert read(column(20.5, -99.9, 22, 21))["x"].min() == -99.9
    assert "Line 3 has -99.9 in column 'x'" in capsys.readouterr().err
    assert settled(column(20.5, -99.9, 22, -99.9, 21), "Line 3", "missing=[-99.9]")["x"].count() == 3


KINDS = {
    "normal": lambda random, n, p: random.normal(50, 10, (n, p)).round(1),
    "ratings": lambda random, n, p: random.integers(1, 6, (n, p)),
    "counts": lambda random, n, p: random.negative_binomial(1, 0.2, (n, p)),
    "one factor": lambda random, n, p: (20 + 4 * random.normal(size=(n, 1)) + random.normal(size=(n, p))).round(),
    "sparse": lambda random, n, p: random.poisson(0.3, (n, p)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_ordinary_tables_are_seldom_asked_about(kind):
    random, asked = np.random.default_rng(0), 0
    for _ in range(100):
        values = KINDS[kind](random, random.integers(5, 60), random.integers(2, 15))
        try:
            assert np.array_equal(read(pd.DataFrame(values).add_prefix("x").to_csv(index=False)), values)
        except TableError:
            asked += 1
    assert asked <= 1


@pytest.mark.parametrize("mark", ".,")
def test_a_few_odd_cells_far_down_a_long_column(mark, capsys):
    values = np.random.default_rng(0).normal(5, 1, 3000).round(4)
    cells = [str(value).replace(".", mark) for value in values]
    cells[1501], cells[1502], cells[1503], cells[1504] = f"<0{mark}5", "n.d.", "NA", f"<0{mark}5"
    values[1501:1505] = 0.25, np.nan, np.nan, 0.25
    table = settled(column(*cells), "line 1503 has '<0", "meanings={'<#': 0.5}")
    assert np.allclose(table["x"], values, equal_nan=True, rtol=1e-12)
    assert capsys.readouterr().err == "Cells read as missing: 1 'n.d.', 1 'NA'.\n"
