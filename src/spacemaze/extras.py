"""What to say when an optional part of the package is not installed."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


class MissingExtra(ImportError):
    """One sentence that names the extra, and the command that installs it."""


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Goes around the imports that an extra provides."""
    try:
        yield
    except ModuleNotFoundError as error:
        folder = _project_folder()
        where = "" if folder else " in the project's folder"
        # An environment that uv made has no pip.
        by_uv = distribution("spacemaze").read_text("INSTALLER") == "uv"
        install = f'uv pip install --python "{sys.executable}"' if by_uv else "pip install"
        advice = f'run {install} "{folder or "."}[{extra}]"{where}'
        raise MissingExtra(f"{feature} needs the extra '{extra}': {advice}.", name=error.name) from None


def _project_folder() -> Path | None:
    """Where this copy was installed from. The project is not on PyPI, so its name would not find it."""
    url = urlsplit(json.loads(distribution("spacemaze").read_text("direct_url.json") or "{}").get("url", ""))
    folder = Path(url2pathname(url.path))
    return folder if url.scheme == "file" and (folder / "pyproject.toml").exists() else None
