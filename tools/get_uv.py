"""Puts uv in FOLDER/bin, by whichever means this Python has. Debian's, for one, has neither pip nor ensurepip."""

import os
import subprocess
import sys
import urllib.request
from pathlib import Path

INSTALLER = "https://astral.sh/uv/install.sh"


def run(*command: object, **options: object) -> bool:
    return subprocess.run([str(word) for word in command], check=False, **options).returncode == 0


def with_venv(folder: Path) -> bool:
    made = run(sys.executable, "-m", "venv", "--clear", folder, capture_output=True)
    return made and run(folder / "bin" / "python", "-m", "pip", "install", "--quiet", "uv")


def with_pip(folder: Path) -> bool:
    return run(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", folder, "uv")


def with_installer(folder: Path) -> bool:
    try:
        with urllib.request.urlopen(INSTALLER, timeout=60) as script:
            return run("sh", input=script.read(), env=os.environ | {"UV_UNMANAGED_INSTALL": str(folder / "bin")})
    except OSError:
        return False


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    if not any(way(target) and (target / "bin" / "uv").exists() for way in (with_venv, with_pip, with_installer)):
        sys.exit("uv could not be fetched. Check the connection, or install it: https://docs.astral.sh/uv/")
