import re

from spacemaze.server.http.static_files import WEB, StaticFiles
from tests.support.client import ask, http, refusal


def test_the_document_is_never_cached_and_carries_a_strict_policy(server):
    page = http.get(server.url)
    assert (page.headers["cache-control"], page.headers["content-type"]) == ("no-cache", "text/html; charset=utf-8")
    policy = page.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)
    assert "{build}" not in page.text


def test_files_are_compressed_and_immutable_under_this_build_alone(server):
    build = ask(server.url, "about")["build"]
    name = max(WEB.rglob("*.js"), key=lambda file: file.stat().st_size).relative_to(WEB).as_posix()
    script = http.get(f"{server.url}/ui/static/{build}/{name}")
    assert script.headers["content-type"] == "text/javascript; charset=utf-8"
    assert (script.headers["content-encoding"], script.headers["x-content-type-options"]) == ("gzip", "nosniff")
    assert "immutable" in script.headers["cache-control"]
    assert http.get(script.url, headers={"accept-encoding": "identity"}).content == script.content
    for path in (f"older/{name}", f"{build}/%2e%2e/record.py", f"{build}/"):
        missing = http.get(f"{server.url}/ui/static/{path}")
        assert (refusal(missing), missing.headers["cache-control"]) == ((404, "no_file"), "no-store")


def test_any_change_to_a_file_or_the_release_is_a_new_build(tmp_path):
    (tmp_path / "main.js").write_text("1")
    builds = [StaticFiles("1.0", tmp_path).build, StaticFiles("1.1", tmp_path).build]
    assert StaticFiles("1.0", tmp_path).build == builds[0]
    (tmp_path / "main.js").write_text("2")
    assert len({*builds, StaticFiles("1.0", tmp_path).build}) == 3


def test_a_new_language_is_one_file(tmp_path):
    (tmp_path / "lang").mkdir()
    (tmp_path / "lang" / "ru.json").write_text('{"language": "Русский"}', encoding="utf-8")
    assert StaticFiles("1.0", tmp_path).languages == {"ru": "Русский"}
