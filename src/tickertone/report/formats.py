"""Tables as CSV, LaTeX and Markdown, in which text stays text."""

import re
from pathlib import Path

import pandas as pd
from tabulate import tabulate

from tickertone.text.spreadsheets import as_csv

MARKDOWN_MARKUP = re.compile(r"[\\`*_<>\[\]|&~]")
LATEX = r"""%% Needs the packages booktabs and graphicx.
\begin{table}
\caption{%s}
\centering
\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%s}
\end{table}
"""


def write_csv(table: pd.DataFrame, file: Path) -> None:
    file.parent.mkdir(exist_ok=True)
    file.write_text(as_csv(table.round(6)), encoding="utf-8", newline="")


def markdown(table: pd.DataFrame, caption: str) -> str:
    def escape(text: str) -> str:
        return MARKDOWN_MARKUP.sub(r"\\\g<0>", text)

    cells = [list(map(escape, row)) for row in _text_rows(table)]
    return f"{escape(caption)}\n\n{tabulate(cells, 'firstrow', 'github', disable_numparse=True)}\n"


def latex(table: pd.DataFrame, caption: str) -> str:
    body = tabulate(_text_rows(table), "firstrow", "latex_booktabs", disable_numparse=True)
    escaped = tabulate([[caption]], tablefmt="latex").splitlines()[2].removesuffix(r"\\").strip()
    text = LATEX % (escaped, body)
    return text.replace("|", r"\textbar{}").replace("\N{DAGGER}", r"\dag{}")


def _text_rows(table: pd.DataFrame) -> list[list[str]]:
    return [[" ".join(str(cell).split()) for cell in row] for row in [table.columns, *table.values]]
