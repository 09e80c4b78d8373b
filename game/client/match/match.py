"""A native client's copy of one match: its world, its two clocks, and the inputs that it owes."""

from game.client.match.client_mods import kinds_for, rules_for
from game.client.match.input_sender import InputSender
from game.client.match.snapshot_applier import SnapshotApplier
from game.engine.mods.catalog import Catalog
from game.engine.world.simulation import Simulation
from game.systems.client.carrying import Carrying
from game.systems.client.own_shots import OwnShots
from netcode.basics import TICK_RATE
from netcode.protocol import inputs, snapshot
from netcode.protocol.notices import Scene
from netcode.replication.clock import BehindClock

FURTHEST_PREDICTION = 150  # ticks past the newest snapshot
UNPREDICTED_LEAD, FURTHEST_GUESS = 8, 30  # the same, for an own entity that follows its line


class ClientMatch:
    def __init__(self, scene: Scene, catalog: Catalog, earlier: "ClientMatch | None") -> None:
        """A new scene of the same match keeps the `earlier` one's clocks and inputs."""
        self.scene = scene
        kinds = kinds_for(catalog, scene)
        self.kinds = {each.name: kind for each, kind in zip(scene.components, kinds, strict=True)}
        rules, predictable = rules_for(catalog, scene, self.kinds)
        self.world = Simulation(rules, on_server=False)
        self.world.backdrop, self.world.round_began = scene.backdrop, scene.begins
        self.world.tables = scene.tables
        self.applier = SnapshotApplier(self.world, scene, kinds)
        self.applier.prediction.ahead = predictable
        self._carrying = Carrying(self.world, self.applier.interpolation, self.applier.prediction)
        self.own_shots = OwnShots(self.world, self.applier.prediction)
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
        decoded = snapshot.decode(data, scene.components, unit, scene.angles)
        if decoded.header.tick <= self.sender.newest_snapshot:
            return False
        self.sender.snapshot_applied(now, decoded.header, scene.snapshot_ticks)
        self.applier.apply(decoded)
        return True

    def advance(
        self, now: float, dt: float, stick: tuple[float, float, int, float | None], watching: bool
    ) -> float:
        """Moves everything to where it is drawn, and returns the tick that is shown."""
        if not (newest := self.sender.newest_snapshot):
            return 0.0
        spare = (2 if self.sender.loss else 1) * self.scene.snapshot_ticks
        if newest != self._timed:
            # Only the newest: those that queued behind a long frame say nothing of the link.
            self._timed = newest
            self._behind.snapshot_arrived(now, newest, spare)
        prediction, interpolation = self.applier.prediction, self.applier.interpolation
        ahead = self.sender.clock.tick(now) if self.sender.clock.known else newest
        prediction.tick = min(max(ahead, newest), newest + FURTHEST_PREDICTION)
        interpolation.past_tick = min(self._behind.tick(now), newest + FURTHEST_PREDICTION)
        if watching:  # players and bullets at one and the same tick
            interpolation.tick = interpolation.past_tick
        elif prediction.ahead:
            interpolation.tick = prediction.tick
        else:
            one_way = (self.sender.round_trip or 0) * TICK_RATE / 2
            guess = interpolation.past_tick + spare + min(one_way, UNPREDICTED_LEAD)
            interpolation.tick = min(guess, newest + FURTHEST_GUESS)
        # The server looks no further back, so on a slower link others are carried forward.
        interpolation.past_tick = max(interpolation.past_tick, interpolation.tick - inputs.MOST_LAG)
        lag = interpolation.tick - interpolation.past_tick if self.sender.clock.known else 0
        x, y, buttons, aim = stick
        prediction.input = inputs.pack(x, y, buttons, aim if self.scene.controls.aim else None, lag)
        prediction.process(dt)
        interpolation.process(dt)
        self.own_shots.process()
        self._carrying.process(dt)
        return interpolation.tick
