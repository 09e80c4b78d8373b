"""Each call in esper's README, made by a mod in a running game."""

import pytest

from game.components import Bullet, Look, Position
from server.testing import Sandbox
from server.testing.harness import Harness

CALM = {"eraser": {"bullets": 0}}
ONCE = """
class Mark(Component):
    number: int = 0
class Plain:
    pass
def check(here, ann):
{body}
class Once(esper.Processor):
    def process(self, dt):
        if len(players := world().rows(Player)) and not hasattr(self, "done"):
            self.done = True
            check(world(), world().entities(players)[0])
            world().set_hud("checked", 1)
def setup(mod):
    mod.add_system(Once)
"""
CALLS = {
    "create_entity": """
        made = esper.create_entity(Mark(7), Plain())
        assert here.entities(here.rows(Mark)) == [made]
        assert here.columns(Mark).number[here.rows(Mark)].tolist() == [7]
    """,
    "add_component": """
        esper.add_component(made := esper.create_entity(), Mark(1))
        esper.add_component(made, Mark(2))
        assert here.columns(Mark).number[here.rows(Mark)].tolist() == [2]
    """,
    "type_alias": """
        class Special(Plain): pass
        esper.add_component(ann, special := Special(), type_alias=Plain)
        assert here.get(ann, Plain) is special
    """,
    "remove_component": """
        here.add(ann, Mark(3))
        assert esper.remove_component(ann, Mark) == Mark(3)
        assert len(here.rows(Mark)) == 0
    """,
    "try_remove_component": """
        here.add(ann, Mark(3))
        assert esper.try_remove_component(here.spawn(), Mark) is None
        assert esper.try_remove_component(ann, Mark) == Mark(3)
        assert len(here.rows(Mark)) == 0
    """,
    "delete_entity": """
        now, later = here.spawn(Mark()), here.spawn(Mark())
        esper.delete_entity(now, immediate=True)
        esper.delete_entity(later)
        assert not esper.entity_exists(later) and not here.has(later, Mark)
        assert esper.component_for_entity(later, Mark) == Mark()
        esper.clear_dead_entities()
        assert len(here.rows(Mark)) == 0
    """,
    "deleting twice": """
        esper.delete_entity(made := here.spawn(Mark()))
        here.despawn(made)
    """,
    "queries": """
        made = here.spawn(mark := Mark(), plain := Plain())
        assert esper.get_component(Mark) == [(made, mark)]
        assert esper.get_components(Plain, Mark) == [(made, (plain, mark))]
        assert esper.components_for_entity(made) == (mark, plain)
        assert esper.has_component(made, Mark) and esper.has_components(made, Mark, Plain)
        assert esper.try_component(ann, Mark) is esper.try_components(ann, Look, Mark) is None
        assert esper.try_components(made, Mark, Plain) == (mark, plain)
        assert {ann, made} <= set(esper.get_entities())
    """,
    "adding to what is gone": """
        try:
            esper.add_component(10**6, Mark())
        except KeyError:
            assert esper.get_component(Mark) == []
        else:
            raise AssertionError
    """,
    "clear_database": """
        esper.clear_database()
        assert len(here.rows(Player)) == 0
        assert esper.create_entity() > ann
    """,
    "worlds": """
        home, parts = esper.current_world, esper.components_for_entity(ann)
        esper.switch_world("scratch")
        esper.create_entity(Mark(), *parts)
        assert {home, "scratch"} <= set(esper.list_worlds())
        assert len(here.rows(Mark)) == 0
        esper.switch_world(home)
        esper.delete_world("scratch")
    """,
    "events": """
        heard = []
        class Ear:
            def hear(self, word): heard.append(f"method {word}")
        def hear(word): heard.append(f"function {word}")
        ear, gone = Ear(), Ear()
        for handler in (ear.hear, hear, hear, gone.hear):
            esper.set_handler("bang", handler)
        del gone, handler
        esper.dispatch_event("bang", 1)
        esper.remove_handler("bang", ear.hear)
        esper.dispatch_event("bang", 2)
        esper.remove_handler("bang", hear)
        esper.dispatch_event("bang", 3)
        assert heard == ["method 1", "function 1", "function 2"]
    """,
    "get_processor": """
        assert esper.get_processor(Once).done
        assert isinstance(esper.get_processor(Collision), Collision)
    """,
    "timed_process": """
        class Timed(esper.Processor):
            def process(self): pass
        esper.add_processor(Timed())
        esper.timed_process()
        assert "Timed" in esper.process_times
    """,
}
WRITING = """
class Writing(esper.Processor):
    def __init__(self, letter="w"):
        self.letter = letter
    def process(self):
        for _, (look, _player) in esper.get_components(Look, Player):
            look.label += self.letter
class Early(Writing):
    priority = 5
    def __init__(self):
        super().__init__("E")
"""


def written(game, client, ticks=1):
    client.get(Look).label = ""
    game.run(ticks=ticks)
    return client.get(Look).label


@pytest.mark.parametrize("call", CALLS)
def test_a_call_works_in_a_system(write, call):
    with Sandbox([write("calls.py", ONCE.format(body=CALLS[call]))], settings=CALM) as game:
        ann = game.join()
        game.run(0.2)
        assert ann.hud == {"checked": 1}


@pytest.mark.parametrize(
    "text",
    [
        "def setup(mod):\n    add()",
        "add()\ndef setup(mod):\n    pass",
        "def setup(mod):\n    mod.on(RoundStart, lambda _: add())",
    ],
    ids=["in setup", "on import", "in a handler"],
)
def test_added_processors_run_by_priority(write, text):
    add = """
def add():
    esper.add_processor(Writing("a"))
    esper.add_processor(Writing("b"), priority=3)
    esper.add_processor(Writing("c"), priority=-1)
"""
    with Sandbox([write("letters.py", WRITING + add + text)], settings=CALM) as game:
        assert written(game, game.join(), ticks=2) == "bacbac"


def test_priority_orders_a_phase_whichever_way_a_system_was_added(write):
    setup = """
def setup(mod):
    mod.add_system(Writing)
    mod.add_system(Early)
    esper.add_processor(Writing("m"), priority=2)
"""
    with Sandbox([write("letters.py", WRITING + setup)], settings=CALM) as game:
        assert written(game, game.join()) == "Emw"


def test_a_removed_processor_stops_until_the_next_round(write):
    setup = """
def stop(tap):
    esper.remove_processor(Writing)
    esper.remove_processor(Early)
def setup(mod):
    mod.add_mode("letters", score=lambda _: 0, controls=Controls(taps=True))
    mod.add_system(Early)
    mod.on(RoundStart, lambda _: esper.add_processor(Writing()))
    mod.on(Tap, stop)
"""
    with Sandbox([write("letters.py", WRITING + setup)], mode="letters") as game:
        ann = game.join()
        for _ in range(2):
            assert written(game, ann) == "Ew"
            game.world.end_round()
            game.run(ticks=1)
        ann.tap(0, 0)
        game.run(0.1)
        assert written(game, ann) == ""
        game.world.end_round()
        game.run(ticks=1)
        assert written(game, ann) == "Ew"


def test_a_mod_that_calls_process_itself_runs_its_processors_once(write):
    setup = """
class Driving(esper.Processor):
    def process(self, dt):
        esper.process()
def setup(mod):
    mod.add_system(Driving)
    mod.on(RoundStart, lambda _: esper.add_processor(Writing()))
"""
    with Sandbox([write("letters.py", WRITING + setup)], settings=CALM) as game:
        assert written(game, game.join(), ticks=2) == "ww"


def test_each_world_has_its_own_copy_of_a_processor_and_of_its_handler(write):
    text = """
        class Counting(esper.Processor):
            def __init__(self):
                self.names = []
                esper.set_handler("joined", self.note)
            def note(self, entity):
                self.names.append(world().get(entity, Look).label)
            def process(self):
                world().set_hud("names", " ".join(self.names))
        def setup(mod):
            esper.add_processor(Counting())
            mod.on(Join, lambda join: esper.dispatch_event("joined", join.entity))
    """
    with Harness([write("count.py", text)], settings=CALM | {"bots": 1}, endless=False) as game:
        ann = game.join("Ann")
        game.start()
        game.run(0.3)
        game.server.arena.step()  # it rests while nobody is there
        assert ann.hud == {"names": "Ann"}
        assert game.server.arena.match.world.hud_of(None) == {"names": "[bot] Bolt"}


def test_an_added_processor_that_raises_is_switched_off_by_name(write, caplog):
    text = """
        class Faulty(esper.Processor):
            def process(self): 1 / 0
        def setup(mod):
            esper.add_processor(Faulty())
    """
    with Sandbox([write("oops.py", text)], settings=CALM, strict=False) as game:
        game.join()
    assert caplog.messages == ["oops: system Faulty raised an error and is switched off"]


def test_entities_made_while_loading_are_warned_of_and_reach_no_game(write, caplog):
    mod = write("early.py", "def setup(mod): esper.create_entity(Position(), Bullet())")
    with Sandbox([mod], settings=CALM) as game:
        assert len(game.world.rows(Position, Bullet)) == 0
    assert "early makes entities while it loads" in caplog.text


def test_get_processor_finds_a_system_in_a_rounds_first_handlers(write):
    text = """
        class Keeper(esper.Processor):
            def process(self): pass
        def look(_):
            world().set_hud("found", type(esper.get_processor(Keeper)).__name__)
        def setup(mod):
            mod.add_system(Keeper)
            mod.on(RoundStart, look)
    """
    with Harness([write("keeper.py", text)], settings=CALM) as game:
        for _ in range(2):
            assert game.world.hud_of(None) == {"found": "Keeper"}
            game.world.end_round()
            game.run(ticks=1)


def test_a_class_given_to_add_processor_is_refused_with_the_fix(write):
    text = "class Idle(esper.Processor): pass\ndef setup(mod): esper.add_processor(Idle)"
    with pytest.raises(AssertionError, match=r"line 3.*write Idle\(\)"):
        Sandbox([write("idle.py", text)])
