import os
import subprocess

import pyglet
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright
from support.mods import forget_mods
from support.phone import Phone
from support.programs import ROOT, Server, need

from netcode.compiled import machine_code
from netcode.compiled.cache import Cache

__all__ = ["forget_mods"]
REAL_TIME = {"start_server", "display", "chromium"}
SLOW_FOLDERS = "browser", "cluster", "hardening", "program", "released", "studio"
pyglet.options.shadow_window = False  # or importing it would open the user's display, and not ours
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared_code(request):
    """Machine code, which the servers of all tests share, and which outlasts the run."""
    folder = request.config.cache.mkdir("code")
    machine_code.cache = Cache(folder)
    return folder


@pytest.fixture(autouse=True)
def private_home(tmp_path, tmp_path_factory, monkeypatch, shared_code):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache := tmp_path_factory.mktemp("cache")))
    (cache / "eraser").mkdir()
    (cache / "eraser" / "code").symlink_to(shared_code)
    monkeypatch.delenv("ERASER_ADMIN_PASSWORD", raising=False)
    monkeypatch.setenv("ERASER_LOOPBACK_ONLY", "1")
    monkeypatch.setenv("LANG", "C.UTF-8")


@pytest.fixture
def start_server(tmp_path):
    started = []

    def start(*flags, **options):
        started.append(Server(tmp_path, *flags, **options))
        return started[-1]

    yield start
    for server in started:
        server.kill()


@pytest.fixture(scope="session")
def display():
    read, write = os.pipe()
    flags = ["-displayfd", str(write), "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    xvfb = subprocess.Popen(
        [need("Xvfb"), *flags, "-terminate"],
        pass_fds=[write],
        stderr=subprocess.DEVNULL,
    )
    os.close(write)
    with os.fdopen(read) as number:
        os.environ["DISPLAY"] = f":{number.readline().strip()}"
    # It ends by itself with its last client. Stopping it earlier would take this process along.
    # So this process is its first client, or it would end with the first browser that closes.
    return xvfb, pyglet.display.get_display()


@pytest.fixture
def desktop(display):
    from support.desktop import Desktop

    window = Desktop()
    yield window
    window.close()


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    """Not for the whole session, since Playwright's event loop would be in asyncio.run's way."""
    quiet = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
    quiet.append("--host-resolver-rules=MAP club.test 127.0.0.1")  # which is no secure origin
    home = tmp_path_factory.mktemp("chromium")
    (home / "fonts").symlink_to(ROOT / "assets" / "fonts")  # or Chinese would be empty boxes
    folders = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), str(home))
    with sync_playwright() as playwright:
        options = {
            "executable_path": need("chromium-headless-shell"),
            "args": quiet,
            "env": os.environ | folders,
        }
        yield (browser := playwright.chromium.launch(**options))
        browser.close()


@pytest.fixture
def new_phone(chromium):
    """Opens a page with a profile of its own. A script error on any of them fails the test."""
    phones = []

    def open_phone(*arguments, **options):
        phones.append(Phone(chromium, *arguments, **options))
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`-m "not slow"` leaves these out, with those that are marked by hand."""
    for item in items:
        if REAL_TIME & set(item.fixturenames) or item.path.parent.name in SLOW_FOLDERS:
            item.add_marker("slow")
