"""Saving a mod changes the running game, and nobody loses their place in it."""

import compileall
import os
import time

import pytest
from support.foresight import Foresight
from support.programs import wait_for

from game.components import Look, Player, Position
from game.engine.mods.watcher import Watcher
from server.testing.harness import Harness

CALM = {"eraser": {"bullets": 0}}
COUNTER = """
class Count(Component, replicated=True):
    ticks: int = 0
    {field}
class Counting(esper.Processor):
    def process(self, dt):
        for player in world().entities(world().rows(Player)):
            if not world().has(player, Count):
                world().add(player, Count())
            world().get(player, Count).ticks += {step}
            world().set_hud("count", world().get(player, Count).ticks, player)
def setup(mod):
    mod.add_system(Counting)
"""
SAYS = """
class Saying(esper.Processor):
    def process(self, dt):
        world().set_hud("says", {})
def setup(mod):
    mod.add_system(Saying)
"""
DRIFT = """
class Drift(esper.Processor):
    def process(self, dt):
        for _, (position, _) in esper.get_components(Position, Input):
            position.x += {} * dt
def setup(mod):
    mod.add_system(Drift, side="predicted")
"""


def reload(game, *clients):
    """What the server's loop and a window do on a save. Harness has no public way to do it."""
    game.server.reload_mods()
    for client in clients:
        client.loader.reload()
        client.session.use_mods(client.loader.catalog)
    game.run(seconds=0.3)


@pytest.mark.parametrize("field", ["", "added: float = 0.5"])
def test_a_reload_keeps_players_and_components(write, field):
    with Harness([write("count.py", COUNTER.format(step=1, field=""))], settings=CALM) as game:
        ann, bob = game.join("Ann"), game.join("Bob")
        game.world.add(ann.entity, Position(1000, 1000))
        game.world.add(bob.entity, Position(1100, 1000))
        game.run(seconds=0.3)
        life, counted = ann.entity, game.world.hud_of(ann.entity)["count"]
        write("count.py", COUNTER.format(step=0, field=field))
        reload(game)
        assert ann.hud == {"count": counted}
        assert (ann.entity, ann.get(Position)) == (life, Position(1000, 1000))
        screen = ann.world
        names = {screen.get(each, Look).label for each in screen.entities(screen.rows(Player))}
        assert names == {"Ann", "Bob"}
        ann.steer(1, 0)
        game.run_until(lambda: ann.get(Position).x > 1010, seconds=1)


@pytest.mark.parametrize(
    ("broken", "message"),
    [
        ("def setup(mod)", "line 2: SyntaxError"),
        ("import no_such_thing", "line 2: ModuleNotFoundError"),
        (SAYS.format(2) + "    1 / 0", "line 7: ZeroDivisionError"),
        (None, "there is no such file"),
    ],
)
def test_a_bad_save_keeps_the_old_version_until_a_good_one(write, caplog, broken, message):
    path = write("says.py", SAYS.format("world().tick"))
    with Harness([path], settings=CALM) as game:
        ann = game.join()
        write("says.py", broken) if broken else path.unlink()
        reload(game)
        before = ann.hud["says"]
        reload(game)
        assert ann.hud["says"] > before
        [logged] = caplog.messages
        assert logged.startswith(str(path))
        assert message in logged
        assert logged.endswith("Keeping the old version.")
        write("says.py", SAYS.format("'mended'"))
        reload(game)
        assert ann.hud == {"says": "mended"}


def test_a_save_that_rejects_the_hosts_settings_keeps_the_old_version(write, caplog):
    def version(field):
        says = SAYS.format(f"world().settings(Mine).{field}")
        return f"class Mine(Settings):\n    {field}: int = 0{says}    mod.add_settings(Mine)"

    with Harness([write("says.py", version("a"))], settings=CALM | {"says": {"a": 7}}) as game:
        ann = game.join()
        write("says.py", version("b"))
        reload(game)
        assert ann.hud == {"says": 7}
        assert "unknown key `a`. Keeping the old version." in caplog.text


def test_a_save_switches_a_faulty_system_back_on(write):
    with Harness([write("says.py", SAYS.format("1 / 0"))], settings=CALM, strict=False) as game:
        ann = game.join()
        write("says.py", SAYS.format(1))
        reload(game)
        assert ann.hud == {"says": 1}


def test_another_mods_system_keeps_its_instance(write, tmp_path):
    write("mods/a.py", "def setup(mod): pass")
    write("mods/says.py", SAYS.format("vars(self).setdefault('first', world().tick)"))
    with Harness([tmp_path / "mods"], settings=CALM) as game:
        ann = game.join()
        write("mods/a.py", "def setup(mod): return")
        reload(game)
        assert ann.hud == {"says": 1}


def test_a_folder_gains_and_loses_mods(write, tmp_path):
    (tmp_path / "mods").mkdir()
    with Harness([tmp_path / "mods"], settings=CALM) as game:
        ann = game.join()
        path = write("mods/says.py", SAYS.format("world().tick"))
        reload(game)
        path.unlink()
        last = game.world.tick
        reload(game)
        assert ann.hud == {"says": last}


@pytest.mark.parametrize(
    "compiled",
    [
        False,
        True,
    ],
)
def test_a_packages_inner_module_reloads_within_the_same_second(write, tmp_path, compiled):
    write("pack/__init__.py", "from .inner import setup")
    inner = write("pack/inner.py", SAYS.format(1))
    os.utime(inner, (1e9, 1e9))
    if compiled:
        compileall.compile_file(inner, quiet=1)
    with Harness([tmp_path / "pack"], settings=CALM) as game:
        ann = game.join()
        os.utime(write("pack/inner.py", SAYS.format(2)), (1e9, 1e9))
        reload(game)
        assert ann.hud == {"says": 2}


def test_a_mod_that_imports_a_reloaded_one_still_finds_its_components(write, tmp_path):
    write("mods/count.py", COUNTER.format(step=1, field=""))
    write("mods/says.py", "from count import Count" + SAYS.format("len(world().rows(Count))"))
    with Harness([tmp_path / "mods"], settings=CALM) as game:
        ann = game.join()
        game.run(seconds=0.3)
        assert ann.hud["says"] == 1
        write("mods/count.py", COUNTER.format(step=2, field=""))
        reload(game)
        assert ann.hud["says"] == 1


def test_a_client_that_reloads_too_predicts_the_new_version(write):
    path = write("drift.py", DRIFT.format(0))
    with Harness([path], settings=CALM) as game:
        ann = game.join(mods=[path], lag=60)
        write("drift.py", DRIFT.format(60))
        reload(game, ann)
        x, wrong = ann.get(Position).x, ann.mispredictions
        (watch := Foresight(game, ann)).run(seconds=2)
        assert ann.get(Position).x == pytest.approx(x + 120)
        assert watch.worst_error() < 0.5
        assert ann.mispredictions == wrong


def test_a_client_that_did_not_reload_is_told(write, told):
    path = write("drift.py", DRIFT.format(0))
    with Harness([path], settings=CALM) as game:
        ann = game.join(mods=[path])
        write("drift.py", DRIFT.format(60))
        reload(game)
        assert [(key, details["mod"]) for key, details in told(game, ann)] == [
            ("mods.differs", "drift")
        ]


def test_the_watcher_sees_a_file_replaced_as_editors_do(write):
    path = write("says.py", "")
    watcher = Watcher([path])
    try:
        # It gives no sign of having started, so save until it notices.
        assert not watcher.saw_a_save()
        wait_for(watcher.saw_a_save, lambda: (write("says.tmp", "").replace(path), time.sleep(0.2)))
    finally:
        watcher.close()


def test_a_client_that_reloads_a_moment_after_the_server_is_not_left_warned(write, told):
    """In solo play both watch the same file, and the server may be the first to see a save."""
    path = write("drift.py", DRIFT.format(0))
    with Harness([path], settings=CALM) as game:
        ann = game.join(mods=[path])
        write("drift.py", DRIFT.format(60))
        game.server.reload_mods()
        game.run(seconds=0.05)
        reload(game, ann)
        assert told(game, ann) == []


ADDED = """
class Added(esper.Processor):
    count = 0
    def process(self):
        self.count += 1
        world().set_hud("ran", f"{{world().hud_of(None).get('ran', '')}}{letter}")
        world().set_hud("count", self.count)
class Adding(esper.Processor):
    def __init__(self):
        esper.add_processor(Added())
    def process(self): pass
class Running(esper.Processor):
    def process(self):
        esper.process()
def setup(mod):
    {setup}
"""
ADDERS = [
    "mod.add_system(Adding)",
    "mod.on(RoundStart, lambda _: esper.add_processor(Added()))",
    "esper.add_processor(Added())",
]


def ran_in_a_tick(game):
    game.run(ticks=2)
    game.world.set_hud("ran", None)
    game.run(ticks=1)
    return game.world.hud_of(None).get("ran", "")


@pytest.mark.parametrize("setup", ADDERS)
def test_a_processor_given_to_esper_runs_once_in_its_newest_version(write, setup):
    with Harness([write("added.py", ADDED.format(letter="a", setup=setup))], settings=CALM) as game:
        for letter in "abc":
            write("added.py", ADDED.format(letter=letter, setup=setup))
            reload(game)
            assert ran_in_a_tick(game) == letter
        write("added.py", "def setup(mod): pass")
        reload(game)
        assert ran_in_a_tick(game) == ""


def test_added_processors_run_again_when_the_mod_that_ran_them_stops(write):
    paths = [write("added.py", ADDED.format(letter="a", setup=ADDERS[2]))]
    paths.append(write("runner.py", ADDED.format(letter="", setup="mod.add_system(Running)")))
    with Harness(paths, settings=CALM) as game:
        assert ran_in_a_tick(game) == "a"
        count = game.world.hud_of(None)["count"]
        write("runner.py", "def setup(mod): pass")
        reload(game)
        assert ran_in_a_tick(game) == "a"
        assert game.world.hud_of(None)["count"] > count + 3, "saving the other mod restarted it"


def test_a_plain_dataclass_component_keeps_its_fields(write):
    text = """
        from dataclasses import dataclass
        @dataclass
        class Life:
            left: int
            {}
        class Counting(esper.Processor):
            def process(self):
                world().set_hud("lives", str([life for _, life in esper.get_component(Life)]))
        def setup(mod):
            mod.on(RoundStart, lambda _: esper.create_entity(Life(3)))
            mod.add_system(Counting)
    """
    with Harness([write("life.py", text.format(""))], settings=CALM) as game:
        write("life.py", text.format("extra: int = 1"))
        reload(game)
        game.run(ticks=1)
        assert game.world.hud_of(None) == {"lives": "[Life(left=3, extra=1)]"}
