"""A real browser behind a 200 ms link."""

import pytest
from support.programs import ROOT

from benchmarks.slow_link import slow_link

CALM = "[eraser]\nbullets = 0\n[race]\ncountdown_seconds = 0"
# Presses a key between two frames. Gives how far the own entity has moved in the second, and its
# speed by the server's word.
PRESS = """async (code) => {
  const frame = () => new Promise(requestAnimationFrame);
  const { match } = app.play;
  await frame();
  const [{ own, tick }, { x, y }] = [match, match.own];
  document.body.dispatchEvent(new KeyboardEvent("keydown", { code, bubbles: true }));
  do await frame(); while (match.tick < Math.ceil(tick) + 1.1); // a car's forces take every other
  return [Math.hypot(own.x - x, own.y - y), Math.hypot(own.sent.Velocity.x, own.sent.Velocity.y)];
}"""
GAMES = {"ball": [], "car": ["--mode=race"], "ice": [f"--mods={ROOT / 'examples/mods/ice.py'}"]}


@pytest.mark.parametrize("game", GAMES)
def test_a_key_moves_the_player_before_the_server_hears_of_it(start_server, new_phone, game):
    server, phone = start_server(*GAMES[game], settings=CALM), new_phone(touch=False, fps=60)
    with slow_link(server.port, 0.2) as url:
        phone.enter(url, "Ann", "ARENA")
        phone.wait("app.play.match?.own && app.play.match.tick > app.play.match.newest + 24")
        moved, servers_speed = phone.page.evaluate(PRESS, "ArrowUp")
        assert moved > 0 and servers_speed == 0
        phone.wait("Math.hypot(...Object.values(app.play.match.own.sent.Velocity)) > 100")
        phone.picture(f"slow-link-{game}")
        assert phone.state("Boolean(app.play.match.prediction)")
