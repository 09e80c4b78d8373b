"""The browser client in WebKit, through WebDriver, with the plainer of Phone's methods."""

import os
import socket
import subprocess
from pathlib import Path

from selenium.common import WebDriverException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from support.programs import need, wait_for

# It has no graphics card here, and as root it can have no sandbox.
ENVIRONMENT = {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1", "LANGUAGE": "en"}


class WebKitPhone:
    def __init__(self, size):
        with socket.create_server(("127.0.0.1", 0)) as spare:
            port = spare.getsockname()[1]
        self._process = subprocess.Popen(
            [need("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"],
            env=os.environ | ENVIRONMENT,
            stderr=subprocess.DEVNULL,
        )
        wait_for(lambda: _answers(port))
        options = WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        self.size, self._driver = size, Remote(f"http://127.0.0.1:{port}", options=options)
        self._driver.set_window_size(max(size[0], 450), min(size[1] + 40, 780))

    def close(self):
        try:
            self._driver.quit()
        finally:
            self._process.terminate()
            self._process.wait()

    def goto(self, url):
        self._driver.get(url)
        self.state("addEventListener('error', (e) => (window.faults ??= []).push(e.message))")

    @property
    def errors(self):
        return self.state("window.faults ?? []")

    def state(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def wait(self, expression):
        wait_for(lambda: self.state(f"Boolean(window.app && ({expression}))"))

    def expect(self, text):
        wait_for(lambda: text in self.state("document.body.innerText"))

    def fill(self, selector, text):
        self._on(By.CSS_SELECTOR, selector, lambda field: (field.clear(), field.send_keys(text)))

    def choose(self, label, value):
        path = f"//label[starts-with(., '{label}')]/select"
        self._on(By.XPATH, path, lambda field: Select(field).select_by_value(value))

    def press(self, label):
        ready = f"//button[.='{label}' or @aria-label='{label}'][not(@aria-disabled)]"
        self._on(By.XPATH, ready, lambda button: button.click())

    def hold(self, code):
        event = f"new KeyboardEvent('keydown', {{code: '{code}', bubbles: true}})"
        self.state(f"document.body.dispatchEvent({event})")

    def picture(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self._driver.save_screenshot(f"{folder}/webkit-{name}.png")

    def _on(self, by, selector, act):
        def attempt():
            try:
                act(self._driver.find_element(by, selector))
            except WebDriverException:
                return False
            return True

        wait_for(attempt)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
