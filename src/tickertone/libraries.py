"""Installed distributions: the requirements of a model, and the packages that have none."""

import json
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution, distributions, packages_distributions
from pathlib import Path

from tickertone.credentials import without_credentials

SCORING_PACKAGES = {"ahocorasick_rs", "numpy", "pandas", "pydantic"}


def get_versions(packages: set[str]) -> dict[str, str]:
    """Return the version of each distribution that provides `packages`, or that all models need.

    One that was installed from a URL has `@ URL` for its version. One that was installed from a
    directory is left out: an index's package of its name is a stranger's.
    """
    packages = packages | SCORING_PACKAGES
    providers = {package: [x.name for x in distributions(name=package)] for package in packages}
    if not all(providers.values()):  # one goes by another name, and it takes a second to search
        providers = dict(packages_distributions())
    versions = {}
    for name in sorted({x for package in packages for x in providers.get(package, [])}):
        origin = _read_origin(found := distribution(name))
        if name == "tickertone" or "dir_info" in origin:
            continue
        versions[name] = _format_url(origin) if origin else found.version.split("+")[0]
    return versions


def format_requirement(name: str, version: str) -> str:
    """Return the line of a requirements file for an item of `get_versions`."""
    return f"{name} {version}" if version.startswith("@") else f"{name}=={version}"


def list_local_packages() -> Iterator[Path]:
    """Yield each top-level package or module that was installed from a directory."""
    for found in distributions():
        if "dir_info" not in (origin := _read_origin(found)) or found.name == "tickertone":
            continue
        if origin["dir_info"].get("editable"):
            project = Path.from_uri(origin["url"])
            yield from (x.parent for y in ("*", "src/*") for x in project.glob(f"{y}/__init__.py"))
            yield from project.glob("*.py")
        else:
            names = {file.parts[0] for file in found.files or () if file.suffix == ".py"}
            yield from (Path(str(found.locate_file(name))) for name in sorted(names - {".."}))


def _read_origin(found: Distribution) -> dict:
    """Return its direct_url.json. A conda package has one that names the machine that built it."""
    text = found.read_text("direct_url.json")
    return json.loads(text) if text and "conda" not in (found.read_text("INSTALLER") or "") else {}


def _format_url(origin: dict) -> str:
    url = without_credentials(origin["url"])
    if checkout := origin.get("vcs_info"):
        url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}"
    return f"@ {url}"
