"""A native client's copy of one match: its world, its two clocks, and the inputs that it owes."""

from game.client.client_mods import rules_for
from game.client.input_sender import InputSender
from game.client.snapshot_applier import SnapshotApplier
from game.engine.ecs.simulation import Simulation
from game.engine.mods.catalog import Catalog
from netcode.protocol import snapshot
from netcode.protocol.notices import Scene
from netcode.replication.clock import BehindClock

FURTHEST_PREDICTION = 150  # ticks past the newest snapshot


class ClientMatch:
    def __init__(self, scene: Scene, catalog: Catalog, earlier: "ClientMatch | None") -> None:
        """A new scene of the same match keeps the `earlier` one's clocks and inputs."""
        self.scene = scene
        self.world = Simulation(rules_for(catalog, scene), on_server=False)
        self.world.backdrop, self.world.round_began = scene.backdrop, scene.begins
        self.world.tables = scene.tables
        self.applier = SnapshotApplier(self.world, scene)
        self.sender: InputSender = InputSender()
        self._behind: BehindClock = BehindClock()
        self._timed = 0  # the newest snapshot whose arrival was timed
        if earlier and earlier.scene.match == scene.match:
            self.sender, self._behind = earlier.sender, earlier._behind
            self.sender.begin_epoch()
            self.applier.prediction.inputs = earlier.applier.prediction.inputs
            self.applier.prediction.mispredictions = earlier.applier.prediction.mispredictions

    def apply(self, now: float, data: bytes) -> bool:
        """Whether the snapshot was fresh. One that was overtaken counts as lost."""
        scene = self.scene
        if data[:1] != bytes([scene.epoch]):
            return False
        unit = snapshot.position_unit(scene.backdrop.width, scene.backdrop.height)
        decoded = snapshot.decode(data, scene.components, unit)
        if decoded.header.tick <= self.sender.newest_snapshot:
            return False
        self.sender.snapshot_applied(now, decoded.header, scene.snapshot_ticks)
        self.applier.apply(decoded)
        return True

    def advance(self, now: float, dt: float, packed_input: bytes, watching: bool) -> float:
        """Moves everything to where it is drawn, and returns the tick that is shown."""
        if not (newest := self.sender.newest_snapshot):
            return 0.0
        if newest != self._timed:
            # Only the newest: those that queued behind a long frame say nothing of the link.
            self._timed, spare_snapshots = newest, 2 if self.sender.loss else 1
            self._behind.snapshot_arrived(now, newest, spare_snapshots * self.scene.snapshot_ticks)
        prediction, interpolation = self.applier.prediction, self.applier.interpolation
        ahead = self.sender.clock.tick(now) if self.sender.clock.known else newest
        prediction.tick = min(max(ahead, newest), newest + FURTHEST_PREDICTION)
        prediction.input = packed_input
        prediction.process(dt)
        interpolation.past_tick = min(self._behind.tick(now), newest + FURTHEST_PREDICTION)
        # Someone who only watches sees players and bullets at one and the same tick.
        interpolation.tick = interpolation.past_tick if watching else prediction.tick
        interpolation.process(dt)
        return interpolation.tick
