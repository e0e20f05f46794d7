"""Builds the pocket edition in dist/site. `make site` runs it, having packed Python and the game."""

import asyncio
import html
import json
import os
import re
import shutil
import sys
from base64 import b64encode
from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from pydantic_core import to_json

from spacemaze.page.limits import Limits
from spacemaze.page.requests import REQUESTS
from spacemaze.pocket.host import site

PACKAGE, BUILD, PYODIDE = Path("src/spacemaze"), Path("build/pocket"), Path("node_modules/pyodide")
XZ = Path("node_modules/xz-decompress/dist/package/xz-decompress.js")
PACKED = ("pyodide.asm.wasm.xz", "python_stdlib.zip.xz", "libraries.data.xz", "libraries.json.xz")
SITE = Path("dist/site")
PICTURE = "icons/invitation.png"  # a messenger needs its whole address, which only a server knows
AT_THE_TOP = ("icons/", "manifest.")
POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'"
CREDITS = """Pyodide {version}, under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
It includes CPython, under the PSF License: https://docs.python.org/3/license.html
The licences of the Python libraries are in libraries.data.xz.
xz-decompress, under the MIT License: https://github.com/httptoolkit/xz-decompress
"""
# It comes only as CommonJS. What it requires is for old releases of Node.
XZ_AS_A_MODULE = """const exports = {}, module = {}, require = () => {};
%s
export const { XzReadableStream } = module.exports;
"""

Files = dict[str, bytes]


def files_in(folder: Path) -> Files:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if "__pycache__" not in path.parts}


def write(folder: Path, files: Files) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def hash_of(files: Files) -> str:
    digests = sorted((name, sha256(content).digest()) for name, content in files.items())
    return sha256(repr(digests).encode()).hexdigest()[:12]


def under(folder: str, files: Files) -> Files:
    return {folder + name: content for name, content in files.items()}


def game_in(folder: Path) -> Files:
    return {file.name: file.read_bytes() for file in sorted(folder.glob("game.*.xz"))}


def runtime() -> Files:
    files = {name: (PYODIDE / name).read_bytes() for name in ("pyodide.mjs", "pyodide.asm.mjs")}
    files |= {name: (BUILD / name).read_bytes() for name in PACKED}
    files |= {"xz.mjs": (XZ_AS_A_MODULE % XZ.read_text("utf-8")).encode()}
    # With no packages on its list, Pyodide has nothing to fetch from another host.
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    credits = CREDITS.format_map(json.loads((PYODIDE / "package.json").read_bytes()))
    return files | {"pyodide-lock.json": to_json(lock), "CREDITS.txt": credits.encode()}


def about(build: str, web: Files) -> bytes:
    """The answer to the page's first request, so that home need not wait for Python."""
    languages = {Path(name).stem: json.loads(web[name])["language"] for name in web if name.startswith("lang/")}
    host: Any = SimpleNamespace(site=lambda: site(build, version("spacemaze"), languages), limits=Limits())
    return to_json(asyncio.run(REQUESTS["about"].answer(host, None, {})))


def checked_server(given: str) -> str:
    """Where "Invite friends" leads, ending in a slash, or nothing."""
    with suppress(ValueError):
        parts = urlsplit(given)
        if parts.scheme in ("http", "https") and parts.hostname and not set(given) & set("?# "):
            return f"{given.rstrip('/')}/"
    if given:
        sys.exit(f"SERVER must be an address such as https://maze.example.org, not {given!r}.")
    return ""


def document(template: str, build: str, server: str) -> str:
    changes = {
        "js/main.js": "js/pocket/main.js",
        "<title>": f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n    <title>',
        "</head>": '  <link rel="stylesheet" href="ui/static/{build}/css/pocket.css">\n  </head>',
        '<meta name="build"': f'<meta name="server" content="{html.escape(server)}">\n    <meta name="build"',
        "{build}": build,
    }
    for old, new in changes.items():
        assert old in template, f"index.html no longer has {old}"
        template = template.replace(old, new)
    return re.sub(r' *<meta \w+="(og:image|twitter:).*\n', "", template)


def site_files(web: Files, python: Files, game: Files, server: str = "") -> Files:
    """All but the document, the manifest, the icons and the service worker have a hash in their address."""
    web = {name: content for name, content in web.items() if name != PICTURE}
    folder = f"../../python/{hash_of(python)}/"
    parts = [
        {"name": name, "url": url + name, "bytes": len(content)}
        for url, files in ((folder, python), ("", game))
        for name, content in files.items()
        if name.endswith((".xz", ".json"))
    ]
    own = web | game | {"runtime.json": to_json({"folder": folder, "parts": parts})}
    build = hash_of(
        own | {"about": about("", web), "index.html": document(web["index.html"].decode(), "", server).encode()}
    )
    own["about.json"] = about(build, web)
    page = document(own.pop("index.html").decode(), build, server)

    kept = {name: own.pop(name) for name in web if name.startswith(AT_THE_TOP)}
    kept |= under(f"ui/static/{build}/", own) | under(folder.replace("../..", "ui"), python)
    hashes = {name: f"sha256-{b64encode(sha256(content).digest()).decode()}" for name, content in kept.items()}
    # The document is inside the service worker, as a host's cache might answer its address with another build's.
    worker = (
        f"self.SITE = {json.dumps({'build': build, 'document': page, 'files': hashes})};\n"
        f'importScripts("ui/static/{build}/sw.js", "ui/static/{build}/js/pocket/service_worker.js");\n'
    )
    return kept | {"index.html": page.encode(), "sw.js": worker.encode()}


if __name__ == "__main__":
    server = checked_server(os.environ.get("SERVER", ""))
    write(SITE, site_files(files_in(PACKAGE / "web"), runtime(), game_in(BUILD), server))
    print(f"The pocket edition is in {SITE}. To try it: python3 -m http.server -d {SITE} -b 127.0.0.1")
