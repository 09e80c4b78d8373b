"""A match and its feed run where there are no threads, sockets, SQLite, Pillow or regex."""

import subprocess
import sys

from support.programs import ROOT

SCRIPT = """
import sys
from types import SimpleNamespace

sys.modules.update(dict.fromkeys(["PIL", "concurrent", "regex", "socket", "sqlite3"]))

from game.components import Position
from game.engine.ecs.ruleset import HandlerEntry, Mode, Ruleset
from game.engine.ecs.timers import Timers
from game.engine.mods.catalog import Catalog
from game.engine.world.events import Spawn
from game.engine.world.world import world
from netcode.protocol.display import Controls
from server.gateways.native.feed import Feed
from server.gateways.native.link import Link
from server.matches.context import Setup
from server.matches.round_match import RoundMatch
from server.matches.seat import Seat

mode = Mode("a", "a", None, Controls(), None, False, 2, False, int, True, {}, None, {}, 0)
place = HandlerEntry(Spawn, lambda spawn: world().add(spawn.entity, Position(1, 2)), None, "a")
context = SimpleNamespace(
    setup=Setup("a"), catalog=Catalog(modes={"a": mode}), paused=False, mode=lambda: mode,
    ruleset=lambda endless: Ruleset(handlers=(place,), components=(Position,)),
    new_number=lambda: 1, new_seed=lambda: 1, memories=None,
)
match, sent = RoundMatch(context, [seat := Seat(1, "Ann")]), []
feed = Feed(match, Timers(), None, 4)
pipe = SimpleNamespace(congested=False, send=lambda *messages: sent.extend(messages))
feed.add(Link(pipe=pipe, key=None), seat)
match.step()
feed.send()
print('"scene"' in sent[0], type(sent[-1]).__name__)
"""


def test_a_client_gets_a_scene_and_a_snapshot():
    done = subprocess.run([sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout == "True bytes\n", done.stderr
