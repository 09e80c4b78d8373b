"""What each of 100 moving players downloads in a default arena, with IP headers."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks.pilot import Pilot
from netcode.basics import TICK_RATE, TICK_SECONDS
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness

PLAYERS = 100
LINK = Conditions(lag=30)
WARM_UP_SECONDS = 6  # outlasts spawn protection, so that deaths and restarts are part of it
SECONDS = 4


def measure(classic: bool, seed: int) -> tuple[float, int]:
    """KB a second for each player, and the deaths in that time."""
    with Harness(seed=seed) as game:
        game.set_frame_ticks(2)  # 60 Hz screens
        pilots: list[Pilot] = []
        lives = set()
        for tick in range((WARM_UP_SECONDS + SECONDS) * TICK_RATE):
            if len(pilots) < PLAYERS and tick % 4 == 0:
                client = game.connect(f"player{len(pilots)}", LINK, classic=classic)
                pilots.append(Pilot(client, seed * 1000 + tick))
            if tick == WARM_UP_SECONDS * TICK_RATE:
                for pilot in pilots:
                    pilot.client.channel.bytes_down = 0
            if tick >= WARM_UP_SECONDS * TICK_RATE:
                lives |= {pilot.client.entity for pilot in pilots}
            for pilot in pilots:
                pilot.fly(tick * TICK_SECONDS)
            game.run(ticks=1)
        total = sum(pilot.client.channel.bytes_down for pilot in pilots)
    return round(total / PLAYERS / SECONDS / 1000, 2), len(lives) - PLAYERS


def run(seed: int) -> dict[str, float]:
    with ProcessPoolExecutor(2) as pool:
        (native, native_deaths), (classic, classic_deaths) = pool.map(
            measure, (False, True), [seed] * 2
        )
    return {
        "players": PLAYERS,
        "native_kb_per_player_s": native,
        "classic_kb_per_player_s": classic,
        "native_deaths": native_deaths,
        "classic_deaths": classic_deaths,
    }
