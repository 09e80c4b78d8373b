"""The browser client in Chromium, as a phone with real touch events."""

import os
from pathlib import Path

from playwright.sync_api import expect

from support.programs import wait_for

UPRIGHT, SIDEWAYS = (390, 844), (844, 390)
expect.set_options(timeout=30_000)
# With no graphics card, drawing is costly. So pages get fewer frames.
_FRAMES = """(() => {
  const [request, waiting] = [requestAnimationFrame, new Map()];
  let [count, last, timer] = [0, 0, null];
  window.drawFrame = async () => {
    const now = await new Promise(request);
    clearTimeout(timer);
    [last, timer] = [now, null];
    for (const [id, call] of [...waiting]) if (waiting.delete(id)) call(now);
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.requestAnimationFrame = (call) => {
    timer ??= setTimeout(drawFrame, last + 1000 / FPS - 12 - performance.now());
    waiting.set(++count, call);
    return count;
  };
})()"""


class Phone:
    def __init__(self, browser, size=UPRIGHT, touch=True, density=1, fps=None, **options):
        """A page with no touch is mostly a console or a projector, which nobody steers."""
        self.size = size
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=density,
            is_mobile=touch,
            has_touch=touch,
            **{"locale": "en"} | options,
        )
        self.context.add_init_script(_FRAMES.replace("FPS", str(fps or (30 if touch else 10))))
        self.page = self.context.new_page()
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note_violation)
        self._touch = touch
        self._input = self.context.new_cdp_session(self.page)

    def state(self, expression):
        return self.page.evaluate(f"() => {expression}")

    def wait(self, expression):
        wait_for(lambda: self.state(f"window.app && ({expression})"), what=expression[-200:])

    def shows(self, text):
        return text in self.page.inner_text("body")

    def expect(self, text):
        expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    def press(self, label):
        button = self.page.get_by_role("button", name=label, exact=True).first
        button.tap() if self._touch else button.click()

    def resize(self, size):
        self.size = size
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def goto(self, url):
        self.page.goto(url)

    def fill(self, selector, text):
        self.page.fill(selector, text)

    def choose(self, label, value):
        self.page.get_by_role("combobox", name=label).select_option(value)

    def hold(self, code):
        self.page.keyboard.down(code)

    def enter(self, url, name, code=None):
        self.page.goto(url)
        self.page.fill("#name", name)
        if code is not None:
            self.page.fill("#code", code)
        self.press("Join")

    def fingers(self, *points, kind="touchStart"):
        """Puts fingers down, or with no points lifts them all."""
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        event = {"type": kind if points else "touchEnd", "touchPoints": touches}
        self._input.send("Input.dispatchTouchEvent", event)

    def tap_at(self, x, y, when):
        """With a finger or the mouse. `when` is in Unix time."""
        if self._touch:
            for kind, points in ("touchStart", [{"x": x, "y": y}]), ("touchEnd", []):
                event = {"type": kind, "touchPoints": points, "timestamp": when}
                self._input.send("Input.dispatchTouchEvent", event)
        else:
            for kind in "mousePressed", "mouseReleased":
                event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": when}
                self._input.send("Input.dispatchMouseEvent", event | {"clickCount": 1})

    def tap_map(self, x, y):
        point = self.state(f"app.play.stage.camera.toScreen({x}, {y}).toJSON()")
        self.page.touchscreen.tap(point["x"], point["y"])

    def picture(self, name):
        """With SCREENSHOTS set to a folder, keeps one to look at."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}-{self.size[0]}.png")

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)
