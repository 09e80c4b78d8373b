"""The Studio on a real server: its API from outside, and its page in Chromium."""

import contextlib
import json
import urllib.error
import urllib.request

from support.native import NativePlayer, host_of
from support.programs import ROOT, wait_for

FILES = f"--studio-files={ROOT / 'node_modules'}"
LAPTOP = 1366, 768
PLAYING = "app.player.play?.match?.own"


class RefusedError(Exception):
    pass


class Caller:
    """Someone with a session, who uses the API."""

    def __init__(self, server, connection):
        self.server, self.connection = server, connection

    def __call__(self, method, path, body=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(
            f"{self.server.url}/studio/api/{path}",
            None if method == "GET" else data,
            {"Authorization": f"Bearer {self.connection.token}"},
            method=method,
        )
        try:
            with urllib.request.urlopen(request) as response:
                answer = response.read()
        except urllib.error.HTTPError as error:
            raise RefusedError(json.load(error)["reasonKey"]) from None
        return answer if path.endswith("zip") and method == "GET" else json.loads(answer)


def open_studio(server):
    with teacher_of(server) as teacher:
        teacher("PUT", "host/open", True)
    wait_until_ready(server)


@contextlib.contextmanager
def teacher_of(server):
    with host_of(server) as host:
        host.hear("events")
        yield Caller(server, host)


def wait_until_ready(server):
    wait_for(lambda: json.load(urllib.request.urlopen(f"{server.url}/studio/state"))["files"])


@contextlib.contextmanager
def pupil_of(server, name=None):
    with NativePlayer(server) as connection:
        caller = Caller(server, connection)
        caller.author = name and caller("POST", "sign-up", {"text": name})
        yield caller


def school_url(server):
    return f"http://club.test:{server.port}"


class Bench:
    """A pupil's tab."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.press, self.expect, self.wait = phone.press, phone.expect, phone.wait
        self.state, self.picture = phone.state, phone.picture
        self.page.on("dialog", lambda dialog: dialog.accept())

    def begin(self, server, name, starter="Coins"):
        self.page.goto(f"{school_url(server)}/studio")
        self.page.fill("#name", name)
        self.press("Begin")
        self.code = self.page.inner_text(".personal .code")
        if starter:
            self.press(starter)
            self.wait(PLAYING)
        return self

    def sign_in(self, server, code):
        self.page.goto(f"{school_url(server)}/studio")
        self.page.fill("#personal-code", code)
        self.press("Open my games")
        return self

    @property
    def text(self):
        return self.state("app.bench.draft.content.texts[app.bench.editor.file]")

    def write(self, text):
        self.page.click(".cm-content")
        self.page.keyboard.press("Control+a")
        self.page.keyboard.insert_text(text)

    def replace(self, old, new):
        assert old in self.text
        self.write(self.text.replace(old, new))

    def run(self):
        """Waits for the new round."""
        before = self.state("app.player.play.match?.scene.match ?? 0")
        self.press("▶ Run")
        self.wait(f"app.player.play.match?.scene.match > {before} && {PLAYING}")

    def invite(self):
        self.press("Invite")
        return self.page.inner_text("#dialog .code")

    @property
    def output(self):
        return self.page.inner_text("#output")
