"""What prediction costs a real browser in each frame, behind a 200 ms link and on a slow CPU.

The time is all that the match takes: applying snapshots, replaying, placing every entity and
making packets. Beside it stands the same for a page that does not ask for the rules.

Then a race is timed whole: all the script of a frame, drawing included, in perspective and flat.
"""

import shutil

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.serving import Server
from benchmarks.slow_link import slow_link

THROTTLE, SECONDS, ROUND_TRIP = 4, 8, 0.2
GAMES = {"race": 'mode = "race"\nbots = 14', "arena": "bots = 50"}
QUIET = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
WITHOUT_RULES = """{
  const parse = JSON.parse;
  JSON.parse = (text) => parse(text.replace('"predictable":true', '"predictable":false'));
}"""
MEASURE = """async (seconds) => {
  const { prototype } = app.play.match.constructor;
  const frames = [0];
  for (const name of ["apply", "advance", "packet"]) {
    const method = prototype[name];
    prototype[name] = function (...given) {
      const began = performance.now();
      const result = method.apply(this, given);
      frames[frames.length - 1] += performance.now() - began;
      if (name === "advance") frames.push(0);
      return result;
    };
  }
  await new Promise((done) => setTimeout(done, seconds * 1000));
  return [frames, Boolean(app.play.match.prediction)];
}"""


# With no graphics chip, drawing would starve the page. So each draw call is made, of one triangle.
WHOLE_FRAMES = """{
  window.spent = { ms: 0, frames: 0 };
  const timed = (call, frames) => (...given) => {
    const began = performance.now();
    call(...given);
    spent.ms += performance.now() - began;
    spent.frames += frames;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (call) => request(timed(call, 1));
  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(call) { set.call(this, call && timed(call, 0)); },
  });
  const { prototype: gl } = WebGL2RenderingContext;
  for (const name of ["drawArrays", "drawArraysInstanced"]) {
    const draw = gl[name];
    gl[name] = function (mode, first, count, instances) { draw.call(this, mode, 0, 3, 1); };
  }
  gl.viewport = ((set) => function () { set.call(this, 0, 0, 1, 1); })(gl.viewport);
}"""
MEASURE_WHOLE = """async (seconds) => {
  Object.assign(spent, { ms: 0, frames: 0 });
  await new Promise((done) => setTimeout(done, seconds * 1000));
  return [spent.ms, spent.frames, !document.getElementById("solids").hidden];
}"""


def enter(page: Page, url: str) -> None:
    page.goto(f"{url}/?room=ARENA")
    page.fill("#name", "Ann")
    page.get_by_role("button", name="Join", exact=True).first.click()
    page.locator("body.playing").wait_for()
    page.wait_for_timeout(3000)
    page.keyboard.down("ArrowUp")
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})


def measure_whole(browser: Browser, url: str, view: str) -> dict[str, float]:
    with browser.new_context(viewport={"width": 390, "height": 400}) as context:
        page = context.new_page()
        page.add_init_script(f"localStorage['eraser.1.view'] = '{view}'; {WHOLE_FRAMES}")
        enter(page, url)
        ms, frames, in_perspective = page.evaluate(MEASURE_WHOLE, SECONDS)
    assert in_perspective == (view == "perspective")
    return {"ms": round(ms / frames, 2), "fps": round(frames / SECONDS)}


def measure(browser: Browser, url: str, predicts: bool) -> dict[str, float]:
    with browser.new_context(viewport={"width": 390, "height": 400}) as context:
        page = context.new_page()
        if not predicts:
            page.add_init_script(WITHOUT_RULES)
        page.add_init_script("localStorage['eraser.1.view'] = 'chase'")
        enter(page, url)
        frames, predicted = page.evaluate(MEASURE, SECONDS)
    assert predicted == predicts
    return {"ms": round(sum(frames) / len(frames), 2), "fps": round(len(frames) / SECONDS)}


def run(seed: int) -> dict[str, float]:
    figures: dict[str, float] = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=QUIET
        )
        for game, settings in GAMES.items():
            # The player must live through the measurement.
            settings = f"seed = {seed}\n{settings}\n[eraser]\nprotection_seconds = 600"
            with Server(settings) as server, slow_link(server.port, ROUND_TRIP) as url:
                for prefix, predicts in (f"{game}_", True), (f"{game}_unpredicted_", False):
                    figures |= {prefix + k: v for k, v in measure(browser, url, predicts).items()}
        for name, view in ("perspective", "perspective"), ("flat", "chase"):
            with Server(f"seed = {seed}\n{GAMES['race']}") as server:
                whole = measure_whole(browser, f"http://127.0.0.1:{server.port}", view)
            figures |= {f"race_{name}_whole_{key}": value for key, value in whole.items()}
        browser.close()
    return figures
