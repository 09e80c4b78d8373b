"""Carries a server's orders out, and makes the reports."""

from pathlib import Path

import msgspec

from game.engine.world.memories import Memories
from netcode.protocol import worker
from server.worker import project
from server.worker.compiling import RemoteCompiler
from server.worker.playing import Playing

_orders = msgspec.json.Decoder(list[worker.Order])


class Runner:
    def __init__(self, folder: Path, compiler: RemoteCompiler) -> None:
        self._folder, self._compiler = folder, compiler
        self._game: project.Game | None = None  # the last that has loaded
        self._memories = Memories({})  # They last as long as the worker.
        self.playing: dict[int, Playing] = {}

    def handle(self, orders: bytes) -> bytes:
        report = worker.Report()
        for order in _orders.decode(orders):
            match order:
                case worker.Step():
                    report.steps.append(self.playing[order.match].step(order))
                case worker.Load() if game := project.load(order, self._folder):
                    self._game, report.declaration = game, game.declaration()
                case worker.Compiled(name, module):
                    self._compiler.take(name, module)
                case worker.Begin() if self._game:
                    self.playing[order.match] = Playing(self._game, order, self._memories)
                case worker.Close(number):
                    self.playing.pop(number).match.close()
        report.wanted = self._compiler.take_wanted()
        return msgspec.json.encode(report)
