import zipfile

import openpyxl
import pytest

import beastbar as bb
from beastbar import arena
from support import HERE

PLAIN = (HERE / "data" / "cases" / "chart.csv").read_text(encoding="utf-8")
NAMES = ["Tiger", "Anaconda", "Saltwater crocodile", "Émeu"]
CHART = arena.Chart(NAMES, [[0, 22, 12, 30], [8, 0, 1, 15], [18, 29, 0, 27], [0, 15, 3, 0]])
HEADER, *ROWS = PLAIN.splitlines()


@pytest.fixture
def load(tmp_path):
    def run(text, encoding="utf-8", **options):
        (tmp_path / "chart.csv").write_bytes(text.encode(encoding))
        return arena.Chart.load(tmp_path / "chart.csv", **options)

    return run


def test_the_sample_meets_the_published_examples():
    chart = arena.Chart.sample()
    assert (chart.needs("anaconda", "saltwater crocodile"), chart.needs("Tiger", "praying mantis")) == (1, 30)
    assert len(chart.animals) == 30 and {"grizzly bear", "lion", "polar bear"} < set(chart.animals)
    assert all(chart.cells[a][b] + chart.cells[b][a] == 30 for a in range(30) for b in range(30))


FORMS = {
    "semicolons and decimal commas": PLAIN.replace(",", ";").replace("22", "22,0"),
    "tabs": PLAIN.replace(",", "\t"),
    "a title, empty rows and a note": f"My chart, from the box\n\n,,\n{PLAIN}\nTyped in May",
    "spaces and line ends": PLAIN.replace(",", " , ").replace("\n", "\r\n"),
    "another case and order down the side": "\n".join([HEADER, *map(str.upper, reversed(ROWS))]),
    "a corner label and a margin": "".join(f",{line}\n" for line in f"Left \\ top{PLAIN}".splitlines()),
    "a column of remarks": "\n".join([f"{HEADER},Remarks", *(f"{row},checked" for row in ROWS)]),
    "names on the right": "".join("{2},{0}\n".format(*line.partition(",")) for line in PLAIN.splitlines()),
    "no corner": PLAIN[1:],
    "upper triangle": f"{HEADER}\nTiger,,22,12,30\nAnaconda,,,1,15.0\nSaltwater crocodile,,,x,27",
    "lower triangle": f"{HEADER}\nTiger\nAnaconda,8\nSaltwater crocodile,18,29\nÉmeu,0,15,3",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_charts_as_people_save_them(load, form, encoding):
    assert load(FORMS[form], encoding) == CHART


@pytest.mark.parametrize("names", [("Лев", "Тигр"), ("虎", "ライオン"), ("Żubr", "Łoś"), ("🐯", "🦁")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_in_any_script_stay_as_typed(load, names, encoding):
    assert load(",{0},{1}\n{0},,20\n{1},10,\n".format(*names), encoding).animals == names


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", pytest.param("utf-8", marks=pytest.mark.xfail(reason="it is taken for Windows-1252"))],
)
def test_a_tiny_chart_that_is_dense_with_accents(load, encoding):
    assert load(",Hổ,Gấu\nHổ,,20\nGấu,10,\n", encoding).animals == ("Hổ", "Gấu")


def test_a_chart_in_another_encoding_is_refused(load):
    with pytest.raises(bb.ParseError, match=r"chart\.csv .* encoding is unclear; save it as CSV in UTF-8"):
        load(",{0},{1}\n{0},,20\n{1},10,\n".format("Лев", "Тигр"), "cp1251")


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes come first"])
    sheet = book.create_sheet()
    for row in (
        ["Title"],
        [],
        [None, *NAMES],
        *([name, *cells] for name, cells in zip(NAMES, CHART.cells, strict=True)),
    ):
        sheet.append(row)
    book.save(tmp_path / "chart.xlsx")
    assert arena.Chart.load(tmp_path / "chart.xlsx") == CHART


def test_a_colour_key_and_unmirrored_cells(load):
    assert load(PLAIN.replace("22", "Red").replace(",8,", ",b,"), key={"red": 22, "B": 8}) == CHART
    assert load(PLAIN.replace("22", "23"), mirrored=False).needs("tiger", "anaconda") == 23


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PLAIN.replace("22", "31"), "row 2: Tiger against Anaconda is '31'"),
        (PLAIN.replace("22", "21.5"), "whole number"),
        (PLAIN.replace("22", "red"), "row 2: Tiger against Anaconda .* --key"),
        (PLAIN.replace("22", "23"), "row 2: Tiger against Anaconda is 23, and its mirror in row 3 is 8"),
        (PLAIN.replace("22", "").replace(",8,", ",,"), "row 2: Tiger against Anaconda is missing"),
        (PLAIN + "tiger,,22,12,30", "row 6: 'tiger' is there twice"),
        (PLAIN.replace(",Anaconda", ",TIGER"), "row 1: 'TIGER' is in the header twice"),
        (PLAIN.replace("\nAnaconda", "\nAnakonda"), "row 3: .* did you mean 'anaconda'"),
        (PLAIN.replace("22", "2,2"), "row 2: Tiger has '30' under no name"),
        ("", "found no chart"),
        ("PK\x03\x04 and no more", "not an xlsx"),
        ("x" * 3_000_000, "larger than the limit"),
        ("x,y\n" * 3000, "limit of 2,000 rows"),
        ("," + ",".join(f"a{n}" for n in range(257)) + "\na1,1\na2,1", "at most 256"),
    ],
    ids=lambda value: value[-25:],
)
def test_a_faulty_chart_names_its_fault(load, text, message):
    with pytest.raises(bb.ParseError, match=message):
        load(text)


def test_a_workbook_that_unpacks_to_too_much_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "chart.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 20_000_000)
    with pytest.raises(bb.ParseError, match="unpacks to more"):
        arena.Chart.load(tmp_path / "chart.xlsx")
