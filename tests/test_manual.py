"""Each quick page's commands work, and its links lead somewhere."""

import re

import pytest

from tests.manual import blocks, shell, write_files
from tests.paths import ROOT

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    ROOT / "results/README.md",
    *ROOT.glob("docs/*"),
]


@pytest.mark.parametrize("page", ["prediction", "watchlists", "signal", "files", "builtin"])
def test_a_pages_first_commands_work(page, tmp_path):
    write_files(tmp_path)
    assert shell(blocks(f"docs/{page}.md", "sh")[0], tmp_path)


def test_the_readmes_prediction_is_what_it_prints(tmp_path):
    command = blocks("README.md", "sh")[0].splitlines()[-1]
    shown = blocks("README.md", "text")[0]
    assert re.sub(r"(\.\d{3})\d+", r"\1", shown) in re.sub(
        r"(\.\d{3})\d+", r"\1", shell(command, tmp_path)
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", x.lower()).replace(" ", "-") for x in headings]
            assert anchor in slugs, link
