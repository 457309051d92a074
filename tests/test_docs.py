"""The manual's examples run."""

import doctest
import re
import shlex

import pytest

from support import HERE, command

PAGES = [*sorted(HERE.parent.glob("*.md")), *sorted((HERE.parent / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, None, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
@pytest.mark.slow
def test_commands(page, tmp_path, monkeypatch):
    """Blocks marked `sh` hold set-up and long measurements; those marked `console` run here."""
    monkeypatch.chdir(tmp_path)
    lines = re.findall(r"^\$ beastbar (.*)", "".join(blocks(page, "console")).replace("\\\n", ""), re.M)
    assert lines
    for line in lines:
        run = command(*shlex.split(line, comments=True))
        assert run.returncode == 0, run.stderr


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
