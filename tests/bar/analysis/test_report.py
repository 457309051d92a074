import pytest

from support import command


@pytest.mark.parametrize("hand_size", [4, 12])
def test_the_report_is_self_contained_and_keeps_names_as_text(tmp_path, hand_size):
    policy, page = tmp_path / "<script>$_$.py", tmp_path / "report.html"
    policy.write_text("def play(view, rng):\n    return view.legal_moves()[0]\n")
    run = command("report", f"{policy}:play", "random", "--games", 3, "--hand-size", hand_size, "-o", page)
    text = page.read_text(encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert "&lt;script&gt;$_$.py:play" in text and "<script" not in text and "http" not in text
    assert text.count("src=") == text.count('src="data:image/svg+xml') == 7
