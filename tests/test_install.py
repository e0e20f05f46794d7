"""A wheel built on a machine with no C compiler."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx

from tests.support.server import Server

ROOT = Path(__file__).parent.parent


def test_with_no_compiler_the_wheel_is_whole_and_says_that_it_is_uncompiled(tmp_path):
    clone, installed = tmp_path / "clone", tmp_path / "installed"
    shutil.copytree(ROOT / "src", clone / "src", ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, clone)
    build = [sys.executable, "-c", "from setuptools.build_meta import build_wheel; build_wheel('dist')"]
    built = subprocess.run(
        build, cwd=clone, env=os.environ | {"CC": "no-such-compiler"}, capture_output=True, text=True
    )
    assert "Installing uncompiled" in built.stderr, built.stderr
    with zipfile.ZipFile(next((clone / "dist").glob("*.whl"))) as wheel:
        wheel.extractall(installed)

    def files(folder):
        return {path.relative_to(folder) for path in (folder / "spacemaze").rglob("*") if path.is_file()}

    assert files(installed) == files(clone / "src")
    path = {"PYTHONPATH": str(installed)}
    version = subprocess.check_output(
        [sys.executable, "-m", "spacemaze", "--version"], env=os.environ | path, text=True
    )
    assert "uncompiled" in version
    with Server(tmp_path, plain=True, env=path) as server:
        seats = [{"name": "Ada"}, {"bot": "easy"}]
        assert httpx.post(f"{server.url}/api/tables", json={"seats": seats}, timeout=60).status_code == 201
