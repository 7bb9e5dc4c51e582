"""MLflow's UI as a user meets it, in Chromium at 1280 by 800: `python -m checks.browser PROJECT`.

PROJECT is a folder with a finished study that has a grid. It needs `pip install playwright`, and
chromium on the PATH.
"""

import argparse
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from checks.project import free_port

QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
SCORE = re.compile(r"^cv_\w+$")
expect.set_options(timeout=20_000)


@contextmanager
def served(project: Path) -> Iterator[str]:
    """The link that `tickertone ui` prints."""
    command = [Path(sys.executable).with_name("tickertone"), "ui", "--no-browser"]
    command += ["--port", str(free_port())]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as ui:
        try:
            yield next(line for line in ui.stdout if line.startswith("The runs")).split()[-1]
        finally:
            ui.terminate()


def score_columns(page: Page):
    return page.locator(".ag-header-cell").get_by_text(SCORE)


def run_links(page: Page):
    return page.locator(".ag-row a[href*='/runs/']")


def follow(page: Page, name: str) -> Page:
    """MLflow opens a link of the description in a new tab."""
    expect(run_links(page).first).to_be_visible()
    with page.expect_popup() as opened:
        page.get_by_role("link", name=re.compile(f"^{name}")).first.click()
    return opened.value


def the_link_opens_on_the_final_models(page: Page) -> None:
    expect(score_columns(page).first).to_be_visible()
    expect(run_links(page).first).to_be_visible()
    assert not [x for x in run_links(page).all_inner_texts() if re.search("report|=", x)]


def a_run_has_a_description_and_scores_come_back_after_back(page: Page) -> None:
    run_links(page).first.click()
    expect(page.get_by_text("It was cross-validated")).to_be_visible()
    page.go_back()
    expect(score_columns(follow(page, "Final models")).first).to_be_visible()


def scores_come_back_after_a_reload(page: Page) -> None:
    page.reload()
    expect(score_columns(follow(page, "Final models")).first).to_be_visible()


def a_grid_opens_on_its_best_cell(page: Page) -> None:
    expect(run_links(follow(page, "Grid of")).first).to_contain_text("best: ")


def the_reports_section_links_work(page: Page) -> None:
    report = follow(page, "Report").frame_locator("iframe")
    report.get_by_role("link", name="Errors").click()
    expect(report.locator("h2#errors")).to_be_in_viewport()


def the_champion_is_the_first_version_and_has_a_score(page: Page) -> None:
    page.goto(page.url.partition("#")[0] + "#/models")
    page.get_by_role("button", name="Try it now").click()  # MLflow's notice, on a first visit
    page.locator("[role=row] a[href*='#/models/']").first.click()
    first = page.get_by_role("row").filter(has_text=re.compile(r"Version \d")).first
    expect(first).to_contain_text("champion")
    expect(first.get_by_text(re.compile(r"CV -?\d\.\d{3}")).first).to_be_in_viewport()


CHECKS = [
    the_link_opens_on_the_final_models,
    a_run_has_a_description_and_scores_come_back_after_back,
    scores_come_back_after_a_reload,
    a_grid_opens_on_its_best_cell,
    the_reports_section_links_work,
    the_champion_is_the_first_version_and_has_a_score,
]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project", type=Path)
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot after each check")
    options = parser.parse_args()
    with served(options.project) as link, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(link)
        for check in CHECKS:
            try:
                check(page)
            finally:
                if options.pictures:
                    page.context.pages[-1].screenshot(
                        path=options.pictures / f"{check.__name__}.png"
                    )
            for tab in page.context.pages[1:]:
                tab.close()
            print("Passed:", check.__name__.replace("_", " "), flush=True)
