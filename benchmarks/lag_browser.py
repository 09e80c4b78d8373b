"""How many deaths are ghosts on a phone: the browser's own modules, with prediction on and off."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks import ghosts
from benchmarks.browsers import Browsers
from benchmarks.ghosts import HUGGERS, PLAYERS, SETTLING_TICKS, SHORT_LIVES
from benchmarks.pilot import Hand
from game.client.net.session import Stick
from game.components import Look
from netcode.basics import TICK_SECONDS
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness

LINKS = {"": Conditions(lag=200, jitter=20), "wifi_": Conditions(lag=40, stall=120, stall_every=5)}
DEATHS = 600


def measure(conditions: Conditions, predicts: bool, deaths: int, seed: int) -> list[float]:
    """The miss of each death."""
    misses: list[float] = []
    with Harness(settings={"eraser": SHORT_LIVES}, seed=seed) as game, Browsers(game) as browsers:
        phones = [browsers.join(f"p{n}", conditions, predicts) for n in range(PLAYERS)]
        hands = [Hand(seed * 100 + n, hugs_walls=n < HUGGERS) for n in range(PLAYERS)]
        while len(misses) < deaths:
            for phone in browsers.step():
                now, backdrop = game.ticks * TICK_SECONDS, game.world.backdrop
                stick = hands[phone.number].stick(now, phone.frame.place, backdrop)
                phone.stick = Stick(stick.real, stick.imag)
            for phone in phones:
                if phone.frame.tick and (end := phone.seat.death):
                    if end.by is not None and game.ticks > SETTLING_TICKS:
                        size = game.world.columns(Look).size[end.by]
                        misses.append(
                            ghosts.miss(browsers.sightings(phone, end.by), end.tick, size)
                        )
                    game.match.restart(phone.seat)  # no time is spent lying dead
    return misses


def run(seed: int) -> dict[str, float]:
    with ProcessPoolExecutor(2) as pool:
        runs = {
            link + setting: [pool.submit(measure, conditions, predicts, DEATHS, seed)]
            for link, conditions in LINKS.items()
            for setting, predicts in (("", True), ("unpredicted_", False))
        }
    return ghosts.figures(runs)
