"""The zip file under Wine, with no OpenGL. PORTABLE_ZIP names what scripts/make_portable built."""

import os
import subprocess
import zipfile
from types import SimpleNamespace

import pytest
from support.programs import need, wait_for
from support.studio import Bench

pytestmark = pytest.mark.skipif("PORTABLE_ZIP" not in os.environ, reason="no PORTABLE_ZIP")
# Wine 8 lacks functions that numpy takes from ucrtbase, and pyglet from XInput.
OVERRIDES = "mscoree,mshtml,winedbg.exe,xinput1_4,xinput1_3,xinput9_1_0=;ucrtbase=n,b"


@pytest.mark.timeout(600)
def test_a_double_click_hosts_and_opens_the_console_and_a_phone_joins(tmp_path, new_phone):
    zipfile.ZipFile(os.environ["PORTABLE_ZIP"]).extractall(desk := tmp_path / "王小明" / "桌面 (2)")
    launcher, folder = desk / "Eraser" / "Eraser.cmd", desk / "Eraser"
    # The test's server must stay on loopback, and its browser only notes what it is to open.
    on_loopback = b"--open-console --host=127.0.0.1 --port=0"
    launcher.write_bytes(launcher.read_bytes().replace(b"--open-console", on_loopback))
    (folder / "python" / "Lib" / "site-packages" / "sitecustomize.py").write_text(
        "import os, pathlib, sys, webbrowser\n"
        "sys.modules['_wmi'] = None  # It calls a function that Wine 8 lacks.\n"
        "webbrowser.open = pathlib.Path(os.environ['ERASER_DATA'], 'opened').write_text\n"
    )
    variables = {"WINEPREFIX": str(tmp_path / "wine"), "WINEDEBUG": "-all", "DISPLAY": ""}
    wine = os.environ | variables | {"WINEDLLOVERRIDES": "mscoree,mshtml="}
    subprocess.run([need("wine"), "winecfg", "-v", "win10"], env=wine, check=True)
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    command, wine["WINEDLLOVERRIDES"] = [need("wine"), "cmd", "/c", "Eraser.cmd"], OVERRIDES
    with subprocess.Popen(command, cwd=folder, env=wine, **pipes) as process:
        try:
            opened = folder / "data" / "opened"
            wait_for(lambda: opened.exists() or process.poll() is not None, seconds=90)
            link = wait_for(opened.read_text)
            (host := new_phone((1280, 900), touch=False)).goto(link)
            host.expect("Nothing has arrived yet"), host.page.get_by_text("1. The fire").click()
            host.expect(r"王小明\桌面 (2)\Eraser\python\python.exe"), host.picture("portable")
            url = link.partition("/host")[0]
            (phone := new_phone()).enter(url, "Ann", "arena"), phone.wait("app.play.match?.own")
            host.press("Studio"), host.press("Open the Studio"), host.expect("Pupils open")
            server = SimpleNamespace(port=url.rpartition(":")[2])
            Bench(new_phone((1366, 768), touch=False)).begin(server, "Bo")
            assert (folder / "data" / "records.sqlite3").exists()
        finally:
            subprocess.run([need("wineserver"), "-k"], env=wine)  # It ends this prefix alone.
            print(process.stdout.read().decode(errors="replace"))
