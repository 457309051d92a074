import re
import zipfile

import openpyxl
import pytest

import beastbar as bb
from beastbar import arena
from support import HERE, command

PLAIN = (HERE / "data" / "cases" / "chart.csv").read_text(encoding="utf-8")
NAMES = ["Tiger", "Anaconda", "Saltwater crocodile", "Émeu"]
CHART = arena.Chart(NAMES, [[0, 22, 12, 30], [8, 0, 1, 15], [18, 29, 0, 27], [0, 15, 3, 0]])
HEADER, *ROWS = PLAIN.splitlines()


@pytest.fixture
def load(tmp_path):
    def run(text, encoding="utf-8", stated=None, **options):
        (tmp_path / "chart.csv").write_bytes(text.encode(encoding))
        return arena.Chart.load(tmp_path / "chart.csv", encoding=stated, **options)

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
@pytest.mark.filterwarnings("ignore:.*read as Windows-1252")
def test_charts_as_people_save_them(load, form, encoding):
    assert load(FORMS[form], encoding) == CHART


@pytest.mark.parametrize("names", [("Лев", "Тигр"), ("虎", "ライオン"), ("Żubr", "Łoś"), ("🐯", "🦁")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_names_in_any_script_stay_as_typed(load, names, encoding):
    assert load(",{0},{1}\n{0},,20\n{1},10,\n".format(*names), encoding).animals == names


def pair(*names):
    return ",{0},{1}\n{0},,20\n{1},10,\n".format(*names)


@pytest.mark.parametrize("names", [("Hổ", "Gấu"), ("Лев", "Як"), ("虎", "熊"), ("Ñú", "Æðarfugl")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-be"])
def test_a_tiny_chart_that_is_dense_with_accents(load, names, encoding):
    assert load(pair(*names), encoding).animals == names
    assert load(pair(*names), encoding, stated=encoding).animals == names


@pytest.mark.parametrize(
    "name",
    [
        *["Ñú", "Cação", "Jääkarhu", "Öökull", "Æður", "Blóðögða", "Bœuf", "ÉLÉPHANT", "Süßwasserhai", "ÅL"],
        *[
            "Lion d\u2019Asie",
            "Bär \u2013 groß",
            "Tigre «Éclair»",
            "Yéti™",
            "Tigre nº 2",
            "Goril·la",
            "Žížala",
        ],
    ],
)
def test_western_names_need_no_encoding(load, name):
    with pytest.warns(UserWarning, match="read as Windows-1252.* name its encoding with encoding="):
        assert load(pair(name, "Émeu"), "cp1252").animals == (name, "Émeu")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[("cp1251", name) for name in ("Тигр", "Як", "Ёж", "Lion (лев)", "T\u0438\u0433\u0440")],
        *[("cp932", name) for name in ("虎", "熊", "猫", "象", "狸", "トラ", "くま")],
        *[("cp1250", name) for name in ("Żubr", "Łoś", "Ryś", "Wąż", "Niedźwiedź")],
        *[("cp1253", "Τίγρη"), ("cp1255", "נמר"), ("gbk", "老虎"), ("cp949", "곰"), ("big5", "狼")],
        *[("mac-roman", "Léopard"), ("cp850", "Löwe")],
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_name_in_another_code_page_never_passes_in_silence(load, encoding, name):
    with pytest.raises(
        (bb.ParseError, UserWarning), match=r"chart\.csv.* Windows-1252.* save it as CSV in UTF-8"
    ):
        load(pair("Tiger", name), encoding)
    assert load(pair("Tiger", name), encoding, stated=encoding).animals == ("Tiger", name)


@pytest.mark.filterwarnings("error")
def test_a_title_in_another_code_page_does_no_harm(load):
    assert load("象、虎\n" + pair("Tiger", "Lion"), "cp932").animals == ("Tiger", "Lion")


@pytest.mark.parametrize(
    ("encoding", "stated", "message"),
    [
        ("cp1251", "cyrilic", "unknown encoding 'cyrilic'"),
        ("cp1251", "base64", "unknown encoding 'base64'"),
        ("cp1251", "", "unknown encoding ''"),
        ("cp1251", "utf-8", "is not in the encoding 'utf-8'"),
        ("cp1251", "utf-16-le", "encoding"),
        ("utf-8", "cp1251", "is in UTF-8, not in the encoding 'cp1251'"),
        ("utf-16", "cp1251", "is in UTF-16, not in the encoding 'cp1251'"),
    ],
)
def test_an_unknown_or_wrong_encoding(load, encoding, stated, message):
    with pytest.raises(bb.ParseError, match=message):
        load(pair("Рысь", "Тигр"), encoding, stated=stated)


THREE = arena.Chart(["Tiger", "Lion", "Wolf"], [[0, 22, 12], [8, 0, 1], [18, 29, 0]])


@pytest.mark.parametrize(
    "text",
    [
        "Animal,No,Tiger,Lion,Wolf / Tiger,1,,22,12 / Lion,2,8,,1 / Wolf,3,18,29,",
        "Animal,No.,Tiger,Lion,Wolf / Tiger,1 / Lion,2,8 / Wolf,3,18,29",
        "Animal,Age,Tiger,Lion,Wolf / Tiger,9,,, / Lion,12,8,, / Wolf,7,18,29,",
        ",Tiger,Lion,Wolf,Legs / Tiger,,22,12,4 / Lion,,,1,4 / Wolf,,,,4",
        "Place,Animal,Tiger,Lion,Wolf / 1,Tiger,,22,12 / 2,Lion,8,,1 / 3,Wolf,18,29,",
        ",Tiger,Lion,Wolf,Source / Tiger,,22,12,box / Lion,,,1,box / Wolf,,,,box",
        ",Tiger,Quelle,Lion,Wolf / Tiger,,Buch,22,12 / Lion,8,,,1 / Wolf,18,Heft,29,",
        ",Tiger,Lion,Wolf,Average / Tiger,,22,12,17 / Lion,8,,1,5 / Wolf,18,29,,24 / Average,13,25,6",
        ",Tiger,Lion,Wolf / Lion,8 / Wolf,18,29",
        "Animal,Tiger,Lion,Wolf / Lion,8,15 / Wolf,18,29,15",
        "Animal,Tiger,Lion,Wolf / Tiger,30 / Lion,8,30 / Wolf,18,29,30",
        "Animal,Tiger,Lion,Wolf / Tiger,30,22,12 / Lion,8,30,1 / Wolf,18,29,30",
        "Tiger,Lion,Wolf, / ,22,12,Tiger / ,,1,Lion",
    ],
)
def test_only_animals_become_animals(load, text):
    assert load(text.replace(" / ", "\n")) == THREE


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Tiger,Lion,Wolf / Lion,8 / Wolf,18,29", "shifted; put an empty cell before 'Tiger'"),
        (",Tiger,Lion,Wolf / Tiger,22,12 / Lion,8,1 / Wolf,18,29", "shifted; .* a cell for the diagonal"),
        ("Tiger,Lion,Wolf / Lion,15 / Wolf,18,0", "shifted"),
        (",Paws,Tiger,Lion / Tiger,4,,22 / Lion,4,8,", "'Paws' has no row"),
        (",Tiger,Lion,Alter / Tiger,,22,9 / Lion,8,,14", "'Alter' has no row"),
        (",Platz,Tiger,Lion / Tiger,2 / Lion,1,8", "'Platz' has no row"),
        (",Tiger,Lion,Wolf / Tiger,,22,A / Lion,,,B", "'Wolf' has no row"),
        (",Tiger,Lion,Wolf / Tiger,,22 / Lion,8", "'Wolf' has no row"),
    ],
)
@pytest.mark.parametrize("mirrored", [True, False])
def test_a_layout_in_doubt_is_refused(load, text, message, mirrored):
    with pytest.raises(bb.ParseError, match=message):
        load(text.replace(" / ", "\n"), mirrored=mirrored)


def workbook(path, cell, stored=None):
    """THREE, with a formula in one cell. `stored` is the cell's XML as a spreadsheet program leaves it."""
    book = openpyxl.Workbook()
    book.active.append([None, *THREE.animals, "Notes"])
    for name, cells in zip(THREE.animals, THREE.cells, strict=True):
        book.active.append([name, *cells])
    book.active[cell] = "=30-C2"
    book.save(path)
    if stored:
        with zipfile.ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        with zipfile.ZipFile(path, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, re.sub(f'<c r="{cell}".*?</c>'.encode(), stored.encode(), part))
    return path


@pytest.mark.parametrize("cell", ["B3", "D2", "C1", "A3"])
def test_a_formula_without_a_value_is_refused(tmp_path, cell):
    with pytest.raises(bb.ParseError, match=f"cell {cell} is a formula with no stored value"):
        arena.Chart.load(workbook(tmp_path / "chart.xlsx", cell))


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ("B3", '<c r="B3"><f>30-C2</f><v>8</v></c>'),
        ("B3", '<c r="B3" t="str"><f>""</f><v></v></c>'),
        *[(cell, None) for cell in ("B2", "E2", "F2", "B6")],
    ],
)
def test_formulas_that_have_a_value_or_do_not_matter(tmp_path, cell, stored):
    assert arena.Chart.load(workbook(tmp_path / "chart.xlsx", cell, stored)) == THREE


def test_a_workbook_takes_no_encoding(tmp_path):
    with pytest.raises(bb.ParseError, match="needs no encoding"):
        arena.Chart.load(workbook(tmp_path / "chart.xlsx", "B2"), encoding="cp1251")


@pytest.mark.slow
def test_the_options_of_odds(tmp_path):
    (tmp_path / "chart.csv").write_bytes(pair("Лев", "Тигр").encode("cp1251"))
    chart = ["--chart", tmp_path / "chart.csv", "--encoding", "cp1251"]
    assert "2/3" in command("arena", "odds", "лев", "тигр", "--players", 2, "--json", *chart).stdout
    assert "--players is 99" in command("arena", "odds", "tiger", "lion", "--players", 99).stderr
    assert "need a --chart" in command("arena", "odds", "--encoding", "cp1251").stderr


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
