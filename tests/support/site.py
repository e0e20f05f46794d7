"""The pocket edition, built, and served as plain files under a path."""

import gzip
import os
import shutil
import subprocess
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Self

from filelock import FileLock

ROOT = Path(__file__).parents[2]
PATH = "/games/maze"


def built_site(folder: Path) -> Path:
    """A copy in `folder`, with the wheel beside it, made by whichever process asks first."""
    with FileLock(folder / "site.lock"):
        if not (folder / "site").exists():
            # Or uv would put the source in place of the compiled package that is being tested.
            env = {
                name: value
                for name, value in os.environ.items()
                if name not in ("UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV")
            }
            subprocess.run(["make", "-s", "site"], cwd=ROOT, env=env, check=True)
            for wheel in ROOT.glob("dist/*_wasm32.whl"):
                shutil.copy(wheel, folder)
            shutil.copytree(ROOT / "dist/site", folder / "site")
    return folder / "site"


def compressed_size(file: Path) -> int:
    return min(file.stat().st_size, len(gzip.compress(file.read_bytes(), 6)))


class Site:
    """`folder` may be changed while it runs.

    An answer whose address ends in one of `cut` breaks off halfway, and one that ends in one of `held` never comes.
    One that ends in one of `late` comes once it no longer does.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.cut: tuple[str, ...] = ()
        self.held: tuple[str, ...] = ()
        self.late: tuple[str, ...] = ()
        # So that it is the service worker, and not the browser's cache, that works offline.
        self.caching = "no-store"
        self.asked: list[str] = []
        self._port = 0
        self._server: ThreadingHTTPServer | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self._port}{PATH}"

    def start(self) -> Self:
        self._server = _Server(("127.0.0.1", self._port), partial(_Handler, self))
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def stop(self) -> None:
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_: object) -> None:
        """A page that closes leaves its downloads."""


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, site, *connection):
        self.site = site
        super().__init__(*connection, directory=site.folder)

    def do_GET(self):
        held = self.path.endswith(self.site.held)
        self.site.asked.append(self.path.removeprefix(f"{PATH}/"))
        while self.path.endswith(self.site.late):
            time.sleep(0.02)
        if held:
            self.rfile.read()  # until the browser hangs up
        else:
            super().do_GET()

    def translate_path(self, path):
        return super().translate_path(path.removeprefix(PATH) if path.startswith(f"{PATH}/") else "/elsewhere")

    def end_headers(self):
        self.send_header("Cache-Control", self.site.caching)
        super().end_headers()

    def copyfile(self, source, outputfile):
        content = source.read()
        outputfile.write(content[: len(content) // 2] if self.path.endswith(self.site.cut) else content)

    def log_message(self, *_):
        pass
