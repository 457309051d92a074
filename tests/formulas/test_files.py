"""A strategy's file, as people save it."""

import pytest

import beastbar as bb

VIEW = bb.View.from_position(hand=["lion", "seal", "skunk", "zebra"], queue=[("monkey", 1)])
CLEAN = bb.Strategy("größe = 6; card > größe; after(lead + side(1)) - card")
TYPED = (
    "# Café rules – big ones first\n\n  größe = 6  # tune me\n"
    "\t\ncard\xa0> größe;\n\nafter(lead\n\t+ side(1)) - card \n\n"
)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"], ids=["unix", "windows", "old mac"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("", "cp1252"),
        *(("\ufeff", f"utf-{bits}") for bits in ("8", "16-le", "16-be", "32-le")),
    ],
)
def test_it_reads_as_a_clean_one_does(tmp_path, mark, encoding, line_break):
    path = tmp_path / "big ones.strategy"
    path.write_bytes((mark + TYPED.replace("\n", line_break)).encode(encoding))
    loaded = bb.Strategy.load(path)
    assert (str(loaded), loaded.text, loaded.params) == ("big ones", TYPED, {"größe": 6})
    assert loaded.explain(VIEW) == CLEAN.explain(VIEW)


def test_a_parameter_is_set_in_place_in_text_that_was_read_raw():
    raw = "\ufeff" + TYPED.replace("\n", "\r\n")
    assert bb.Strategy(raw).with_params(größe=-0.5).text == raw.replace("= 6", "= -0.5")


def test_saving_keeps_the_comments_and_the_new_values(tmp_path):
    bb.Strategy(TYPED).with_params(größe=9).save(tmp_path / "new.strategy")
    assert bb.Strategy.load(tmp_path / "new.strategy").text == TYPED.replace("= 6", "= 9")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# mine\r\n\r\nleed\r\n".encode("utf-16"), "line 3, column 1: unknown name"),
        (b"\xef\xbb\xbf1 + leed", "line 1, column 5: unknown name"),
        (b"", "no formula here"),
        (b"\xff\xfe", "no formula here"),
        ("card".encode("utf-16")[:-1], "not plain text"),
        (bytes(range(256)), "not plain text"),
        (b"1" * 1_000_000, "larger than the limit"),
    ],
    ids=["slip", "after a mark", "empty", "only a mark", "cut short", "binary", "huge"],
)
def test_a_bad_file_is_named(tmp_path, content, cause):
    path = tmp_path / "bad.strategy"
    path.write_bytes(content)
    with pytest.raises(bb.ParseError, match=rf"bad\.strategy.*{cause}"):
        bb.Strategy.load(path)
