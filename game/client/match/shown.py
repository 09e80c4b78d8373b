"""The match as the screens show it, whichever protocol it comes by."""

from collections import deque

from game.client.match.sketch import Sketch
from game.client.match.spectator import Spectator
from game.components import Pen, Respawning
from game.engine.ecs.component import Component, value_of
from game.engine.ecs.ruleset import Ruleset
from game.engine.world.simulation import Simulation
from netcode.protocol.display import Controls, HudValue
from netcode.protocol.notices import Board, Died, Hud, RoundEnded


class ShownMatch:
    def __init__(self) -> None:
        self.playing = False  # a snapshot has come
        self.mode = ""
        self.controls = Controls()
        self.readouts: dict[str, tuple[type[Component], str]] = {}
        self.world = Simulation(Ruleset(), on_server=False)
        self.tick = 0.0  # the one that is shown
        self.ends: int | None = None
        self.camera = 0.0, 0.0
        self.spectator = Spectator()
        self.board = Board(0, ())
        self.hud, self.sketch = Hud({}), Sketch()
        self.death: Died | None = None
        # News, for a screen to take and show:
        self.round_results: deque[RoundEnded] = deque(maxlen=1)
        self.sounds: deque[str] = deque(maxlen=16)
        self.hits: deque[int] = deque(maxlen=8)  # bullets that touch our ball

    @property
    def clock_tick(self) -> float:
        """For clocks, which stop when the round is decided."""
        return min(self.tick, self.hud.ended or self.tick)

    @property
    def respawning(self) -> bool:
        return self.world.has(self.world.own or 0, Respawning)

    @property
    def has_pen(self) -> bool:
        return self.world.has(self.world.own or 0, Pen) and not self.hud.ended

    def hud_values(self) -> dict[str, HudValue]:
        """The mode's readouts, what the server has sent, and what this client's own mods add."""
        own = self.world.store.components_of(self.world.own or 0)
        read = {
            key: value_of(own[kind], name)
            for key, (kind, name) in self.readouts.items()
            if kind in own and name in kind._columns
        }
        rounded = {key: round(v, 1) if isinstance(v, float) else v for key, v in read.items()}
        return rounded | self.hud.values | self.world.hud_of(self.world.own)
