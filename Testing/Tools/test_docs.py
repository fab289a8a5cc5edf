"""Runs the manual's examples, and checks its links."""

import functools
import os
import re

import pytest

from Support.commands import DATA, ROOT, run_paraview

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def examples(page):
    """A page's Python and its simhdf-convert commands, in order, as Python."""
    for language, code in blocks(page):
        if language == "python":
            yield code
        elif language == "sh" and re.match(r"(mpirun -n \d+ )?simhdf-convert ", code):
            yield f"import subprocess; subprocess.run(['bash', '-ec', {code!r}], check=True)"


@pytest.mark.parametrize("page", [p for p in PAGES if any(examples(p))], ids=lambda page: page.name)
def test_examples_run(page, tmp_path):
    (tmp_path / "Data").symlink_to(DATA)
    (tmp_path / "page.py").write_text("\n".join(examples(page)))
    path = f"{ROOT / 'Tools'}:{os.environ['PATH']}"
    run_paraview("pvpython", "--dr", "--no-mpi", "page.py", cwd=tmp_path, PATH=path)


def lines(text):
    return {line.strip() for line in text.splitlines()}


@functools.cache
def compiled_lines():
    folders = ("Core", "Readers", "Writers", "Examples", "Testing/Unit")
    files = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.is_file()]
    return lines("\n".join(path.read_text() for path in files))


@each_page
def test_compiled_examples_quote_code_that_is_built(page):
    for language, code in blocks(page):
        if language in ("cpp", "c", "fortran", "cmake"):
            quoted = {line for line in lines(code) if not line.startswith(("//", "# ", "..."))}
            assert quoted - compiled_lines() == set()


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", page.read_text()):
        text = (page.parent / target if target else page).read_text().lower()
        titles = [re.sub(r"[^\w -]", "", title) for title in re.findall("^#+ (.*)", text, re.M)]
        assert re.sub(r"-\d$", "", anchor) in [title.replace(" ", "-") for title in titles]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
