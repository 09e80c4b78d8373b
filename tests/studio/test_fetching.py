"""Fetching the Studio's files, from stand-ins for the CDN and for pip's index."""

import http.server
import json
import re
import threading

import pytest
from support.programs import ROOT, wait_for
from support.studio import teacher_of

from server.studio.runtime import fetching

MODULES = ROOT / "node_modules"


@pytest.fixture
def cdn(monkeypatch):
    """As jsDelivr's docs have it: /npm/package@version/file gives that file of the package."""

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            package, version, path = re.fullmatch(r"/npm/(.+)@([\d.]+)/(.+)", self.path).groups()
            assert (
                json.loads((MODULES / package / "package.json").read_bytes())["version"] == version
            )
            server.asked.append(path)
            self.send_response(server.status)
            self.end_headers()
            self.wfile.write(server.page or (MODULES / package / path).read_bytes())

        def log_message(self, *_):
            pass

    for name, value in {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(MODULES),
        "no_proxy": "*",
    }.items():
        monkeypatch.setenv(name, value)
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.status, server.page = [], 200, None
        server.url = f"http://127.0.0.1:{server.server_port}/npm"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_files_are_fetched_once_and_a_damaged_one_again(cdn, tmp_path):
    steps = []
    files = fetching.gather(tmp_path, True, lambda done, of: steps.append(done), cdn.url)
    assert steps == list(range(len(files))) and len(list(tmp_path.glob("*.whl"))) == 2
    cdn.asked.clear()
    (tmp_path / "pyodide" / "pyodide.mjs").write_text("cut sh")
    assert fetching.gather(tmp_path, True, lambda *_: None, cdn.url) == files
    assert cdn.asked == ["pyodide.mjs"]


@pytest.mark.parametrize(("status", "reason"), [(200, "wrong_file"), (403, "fetch_failed")])
def test_a_filters_page_is_never_kept(cdn, tmp_path, status, reason):
    cdn.status, cdn.page = status, b"<h1>Blocked</h1>"
    with pytest.raises(fetching.FetchError) as error:
        fetching.gather(tmp_path, True, lambda *_: None, cdn.url)
    assert error.value.reason == f"studio.{reason}" and not list(tmp_path.iterdir())


def test_a_given_folder_that_lacks_a_file_is_named_in_the_console(start_server, tmp_path):
    server = start_server(f"--studio-files={tmp_path / 'stick'}")
    with teacher_of(server) as teacher:
        teacher("PUT", "host/open", True)
        progress = wait_for(
            lambda: (p := teacher("GET", "host/class")["progress"])["reasonKey"] and p
        )
    assert progress["reasonKey"] == "studio.lacks_file" and "stick" in progress["details"]["file"]
