"""Firefox through WebDriver BiDi, with only what a test of the sandbox needs."""

import itertools
import json
import socket
import subprocess

from websockets.sync.client import connect

from support.programs import PATIENCE, need, wait_for


class Firefox:
    def __init__(self, profile):
        # All but the school's name goes to a proxy that never answers, so nothing gets out.
        self._nowhere = socket.create_server(("127.0.0.1", 0))
        settings = {"network.dns.localDomains": "club.test", "network.proxy.type": 1}
        settings |= {"network.proxy.no_proxies_on": "club.test", "intl.accept_languages": "en"}
        for kind in "http", "ssl":
            settings[f"network.proxy.{kind}"] = "127.0.0.1"
            settings[f"network.proxy.{kind}_port"] = self._nowhere.getsockname()[1]
        profile.mkdir()
        lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in settings.items())
        (profile / "user.js").write_text("\n".join(lines))
        flags = "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"
        self._process = subprocess.Popen(
            [need("firefox-esr"), *flags], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        found = profile / "WebDriverBiDiServer.json"
        port = json.loads(wait_for(lambda: found.exists() and found.read_text()))["ws_port"]
        self._socket = connect(f"ws://127.0.0.1:{port}/session", proxy=None).__enter__()
        self._numbers = itertools.count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]

    def close(self):
        self._socket.close()
        self._process.terminate()
        self._process.wait()
        self._nowhere.close()

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def state(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        target = {"context": self._tab}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait(self, expression):
        wait_for(lambda: self.state(f"Boolean(window.app && ({expression}))"), what=expression)

    def _ask(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]
