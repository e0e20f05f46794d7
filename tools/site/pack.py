"""Packs Python for the browser as bytecode, which starts far sooner. Runs under Pyodide, whose bytecode it is.

`runtime` packs Python, its standard library and the dependencies. `game` packs the game, and checks that all of it
imports.
"""

import gzip
import importlib
import json
import lzma
import marshal
import sys
import sysconfig
import zipfile
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import MAGIC_NUMBER
from pathlib import Path

BUILD = Path("build/pocket")
# Tools, networks and other systems: half of the standard library, and nothing that a game needs.
LEFT_OUT = """
    _markupbase _pydatetime _pyio _pyrepl argparse asyncio/__main__ asyncio/proactor_events asyncio/tools
    asyncio/windows_events asyncio/windows_utils bdb cProfile cmd compileall concurrent/futures/process
    concurrent/interpreters configparser csv ctypes doctest filecmp fileinput ftplib getopt getpass gettext html http
    imaplib logging/config logging/handlers mailbox mimetypes modulefinder multiprocessing netrc optparse pdb
    pickletools platform plistlib poplib profile pstats pty pyclbr pydoc pyodide/console rlcompleter runpy shelve
    smtplib socketserver sqlite3 stringprep symtable tabnanny tarfile timeit trace tracemalloc unittest urllib wave
    wsgiref xml xmlrpc zipapp pydantic/color pydantic/experimental pydantic/mypy pydantic/networks pydantic/v1
    annotated_types/test_cases code pkgutil pyodide/http shlex webbrowser
""".split()  # noqa: SIM905
# Of these folders, only the files whose names begin so.
THINNED = {"encodings": ("__init__", "aliases", "ascii", "cp437", "latin", "utf"), "email": ("__init__",)}
# A worker keeps the memory of the dictionary, and a larger one saves little.
XZ = {"id": lzma.FILTER_LZMA2, "dict_size": 2**21, "pb": 0}

Files = dict[str, bytes]


def is_wanted(name: str) -> bool:
    module = name.removesuffix(".py")
    folder, _, rest = module.partition("/")
    if folder in THINNED:
        return rest.startswith(THINNED[folder])
    if folder.endswith(".dist-info"):
        return "LICENSE" in rest
    return not name.endswith(".pyi") and not any(f"{module}/".startswith(f"{out}/") for out in LEFT_OUT)


def pack(name: str, content: bytes) -> None:
    """Hosts offer only gzip, which leaves a third more to download."""
    (BUILD / f"{name}.xz").write_bytes(lzma.compress(content, check=lzma.CHECK_CRC32, filters=[XZ]))


def prepared(files: Files, optimize: int) -> Iterator[tuple[str, bytes]]:
    """The same files always give the same bytes, so a browser keeps what has not changed."""
    for name, content in sorted(files.items()):
        if not is_wanted(name) or name.removesuffix(".py") + EXTENSION_SUFFIXES[0] in files:
            continue
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        elif name.endswith(".gz"):  # xz does better, once gzip is out of its way
            yield name, gzip.compress(gzip.decompress(content), 0)
        else:
            yield name, content


def pack_folder(name: str, optimize: int) -> None:
    """As a package for Emscripten's WORKERFS, which reads each file where it lies: the contents, and their places."""
    folder, data, places = BUILD / name, bytearray(), []
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    for path, content in prepared(files, optimize):
        places.append({"filename": f"/{path}", "start": len(data), "end": len(data) + len(content)})
        data += content
    pack(f"{name}.data", data)
    pack(f"{name}.json", json.dumps({"files": places}).encode())


def pack_runtime() -> None:
    with zipfile.ZipFile("node_modules/pyodide/python_stdlib.zip") as whole:
        sources = {entry.filename: whole.read(entry) for entry in whole.infolist() if not entry.is_dir()}
    with zipfile.ZipFile(BUILD / "python_stdlib.zip", "w") as stdlib:
        for name, content in prepared(sources, optimize=2):
            stdlib.writestr(zipfile.ZipInfo(name), content)
    for file in (BUILD / "python_stdlib.zip", Path("node_modules/pyodide/pyodide.asm.wasm")):
        pack(file.name, file.read_bytes())
    pack_folder("libraries", optimize=2)


def pack_game() -> None:
    pack_folder("game", optimize=0)
    for name in ("libraries", "game"):
        data, places = (lzma.decompress((BUILD / f"{name}.{part}.xz").read_bytes()) for part in ("data", "json"))
        for place in json.loads(places)["files"]:
            path = Path("/packages" + place["filename"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data[place["start"] : place["end"]])
    sys.path.append("/packages")
    assert importlib.import_module("spacemaze").COMPILED
    for path in (BUILD / "game").rglob("*.py"):
        importlib.import_module(
            ".".join(path.relative_to(BUILD / "game").with_suffix("").parts).removesuffix(".__init__")
        )


def write_pyconfig(path: str) -> None:
    """Pyodide ships no headers, but it remembers how it was configured."""
    settings = {name: value for name, value in sysconfig.get_config_vars().items() if type(value) is int and value}
    Path(path).write_text("".join(f"#define {name} {value}\n" for name, value in settings.items()))


{"runtime": pack_runtime, "game": pack_game, "pyconfig": write_pyconfig}[sys.argv[1]](*sys.argv[2:])
