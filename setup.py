"""Compiles the hot modules with mypyc. Where that cannot be done, the same source is installed uncompiled."""

import atexit
import os
import shutil
import sys
import uuid
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# A module asks to be compiled by using mypyc's native integer.
HOT_MODULES = sorted(
    path.as_posix()
    for path in Path("src/spacemaze").rglob("*.py")
    if "from mypy_extensions import i64" in path.read_text(encoding="utf-8")
)

# Each build has a folder of its own: files left by an earlier one would hide edits to the source.
BUILD = Path("build", uuid.uuid4().hex[:8])
atexit.register(shutil.rmtree, BUILD, ignore_errors=True)


class AllOrNothing(build_ext):
    """The compiled modules share one library, so if any part fails, none may be installed."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            print(f"Installing uncompiled, as the C compiler failed: {error}", file=sys.stderr)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


def extensions() -> list[Extension]:
    # Only a real wheel is compiled. An editable install runs the source as it stands.
    if "bdist_wheel" not in sys.argv or os.environ.get("SPACEMAZE_COMPILE") == "off":
        return []
    from mypyc.build import mypycify

    # The build sees none of the dependencies, and `make lint` checks the types in full.
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", f"--cache-dir={BUILD}/mypy"]
    return mypycify(
        [*options, *HOT_MODULES], opt_level="3", debug_level="0", group_name="spacemaze", target_dir=str(BUILD / "c")
    )


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing}, options={"build": {"build_base": str(BUILD)}})
