"""A job's digest covers every module that its script imports, by grimp's import graph."""

import ast

import grimp
import pytest

from tests.paths import ROOT
from tickertone.code import PACKAGE
from tickertone.workflow.code_groups import SOURCE_PATTERNS, list_source_files

# What these do shows in no job's result, or is covered by the job's parameters and inputs.
NEUTRAL = """code credentials digests durable errors extras libraries progress settings stored
threads study.cache study.entries study.settings tables.options embeddings.settings
models.custom.dependencies workflow.environments workflow.job_context""".split()
MODELS = sorted(file.parent.name for file in PACKAGE.glob("models/*/estimator.py"))
SCRIPTS = [(script, "") for script in SOURCE_PATTERNS.keys() - {"track", "publish"}]


@pytest.fixture(scope="module")
def graph():
    graph = grimp.build_graph("tickertone", exclude_type_checking_imports=True, cache_dir=None)
    for module in NEUTRAL:
        graph.remove_module(f"tickertone.{module}")
    return graph


@pytest.mark.parametrize(("script", "model"), sorted(SCRIPTS) + [("fit", x) for x in MODELS])
def test_the_listed_files_cover_the_imports(graph, script, model):
    tree = ast.parse((ROOT / f"rules/scripts/{script}.py").read_text())
    roots = {node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    roots = (roots | {f"tickertone.models.{model}.estimator"}) & graph.modules
    imported = roots.union(*map(graph.find_upstream_modules, roots))
    listed = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__")
        for file in list_source_files(script, model)
    }
    assert imported and imported <= listed, sorted(imported - listed)


def test_no_reader_and_no_report_is_among_the_code_behind_a_fit():
    names = {file.relative_to(PACKAGE).as_posix() for file in list_source_files("fit", "svr")}
    packages = {name.split("/")[0] for name in names - {"data/classes.py"}}
    assert "models" in packages and not packages & {"data", "tables", "report"}
