"""Tile maps, and walking and jumping on them."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.events import Page

from game.api import Level, TileKind
from game.components import Facing, Gravity, Layer, Look, Position, Score, VisibleTo
from netcode.protocol.tiles import TileGrid
from server.testing import Sandbox
from server.testing.harness import Harness

HILLS = """
..........................
..........................
..........................
..........###.............
.......#..............#...
.S...c.#...m..........#...
##########################
"""
GAME = """
LEGEND = {{"#": TileKind("stone", solid=True), "c": TileKind("coin")}}
LEGEND |= dict.fromkeys("Sm", TileKind())
def start(_):
    world().load_level({lines!r}, LEGEND)
    world().backdrop = Backdrop(colour="skyblue")
def spawn(life):
    world().add(life.entity, Position(60, 220), Velocity(), Speed(250), Facing(), {parts})
    world().get(life.entity, Look).size = 17
def collect(player, tile):
    world().get(player, Score).points += 1
    tile.letter = "."
def tapped(tap):
    letter, name = tap.tile and tap.tile.letter, tap.target and name_of(tap.target)
    world().set_hud("tap", f"{{letter}} {{name}}")
def setup(mod):
    mod.add_mode("hills", controls=Controls(buttons=("Jump",), taps=True))
    mod.on(RoundStart, start)
    mod.on(Spawn, spawn)
    mod.on(Tap, tapped)
    add_physics(mod)
    on_touch(mod, Player, "c", collect)
"""
LEGEND = {"#": TileKind("stone", solid=True), "a": TileKind(colour="red"), "b": TileKind()}


@pytest.fixture
def hills(write):
    def hills(lines=HILLS, parts="Gravity(), Jump(100)", kind=Harness):
        return kind([write("hills.py", GAME.format(lines=lines, parts=parts))], mode="hills")

    return hills


def test_a_player_stands_collects_is_stopped_by_a_wall_and_jumps_over_it(hills):
    with hills() as game:
        ann = game.join()
        game.run(0.3)
        assert ann.get(Gravity).on_ground and ann.get(Position).y == pytest.approx(240 - 17)
        assert (game.world.backdrop.width, game.world.backdrop.height) == (1040, 280)
        ann.steer(1, 0)
        game.run(2)
        assert ann.get(Position).x == pytest.approx(280 - 17)
        assert ann.get(Score).points == 1 and not game.world.level.find("c")
        ann.steer(0, 0, buttons=1)
        heights = [game.run(ticks=1) or 223 - ann.get(Position).y for _ in range(60)]
        assert max(heights) == pytest.approx(100, abs=4) and not ann.get(Gravity).on_ground
        ann.steer(1, 0, buttons=1)
        game.run_until(lambda: ann.get(Position).x > 350, 3)


@pytest.mark.slow
def test_walking_and_jumping_at_150_ms_needs_no_correction(hills):
    with hills(kind=Sandbox) as game:
        ann, random, places = game.join(lag=150), np.random.default_rng(1), []
        game.run(2)
        before = ann.mispredictions
        for _ in range(100):
            ann.steer(random.choice([-1, -0.4, 0, 0.7, 1, 1]), 0, int(random.random() < 0.5))
            game.run(random.uniform(0.05, 0.5))
            places.append(ann.get(Position).x)
        assert ann.mispredictions == before and max(places) > 700


def test_the_own_screen_turns_and_meets_a_new_wall_before_the_server_does(hills):
    with hills() as game:
        ann = game.join(lag=150)
        game.world.level.tile(0, 5).letter = "#"
        game.run(2)
        before = ann.mispredictions
        ann.steer(-1, 0)
        game.run(ticks=3)
        assert ann.world.get(ann.world.own, Facing).left and not ann.get(Facing).left
        game.run(1)
        assert ann.get(Position).x == pytest.approx(57) and ann.mispredictions == before


def test_a_body_slides_along_tiles_without_catching_on_their_seams(hills):
    with hills(parts="Body()") as game:
        ann = game.join()
        game.world.add(ann.entity, Position(360, 220))
        ann.steer(1, 1)
        game.run(4)
        assert tuple(ann.get(Position)) == pytest.approx((880 - 17, 240 - 17))


def test_a_map_is_sent_once_and_then_only_its_changes_and_never_its_letters(hills):
    lines = ["".join(row) for row in np.random.default_rng(1).choice(list("#.mc"), (200, 200))]
    with hills(lines, parts="Body()") as game:
        page, ann = Page(game, "Page", "arena"), game.join()
        game.world.spawn(Position(), Look(), Facing())
        page.ask("get-scene")
        game.world.level.find("m")[-1].letter = "."  # which looks the same
        (tile := game.world.level.find("#")[-1]).letter = "c"
        game.run(0.5)
        late = game.join("Late")
        sent = [each for each in page.heard if each["command"] in ("level", "tiles")]
        assert [each["command"] for each in sent].count("level") == 1
        assert len(json.dumps(sent[0])) < 41_000 and len(sent[0]["kinds"]) == 3
        assert sent[-1]["changes"] == [[tile.row * 200 + tile.column, 2]]
        for client in ann, late:
            assert (client.world.tiles.codes == game.world.tiles.codes).all()


def test_what_a_camera_at_the_maps_edge_shows_is_sent(hills):
    with hills() as game:
        ann = game.join()
        game.world.spawn(Position(790, 100), Look(label="seen"))
        game.world.spawn(Position(1030, 100), Look(label="far"))
        game.run(0.5)
        labels = ann.world.columns(Look).label[ann.world.rows(Look)]
        assert "seen" in labels and "far" not in labels


def test_a_tap_names_its_tile_and_what_is_in_front_but_no_secret(hills):
    with hills() as game:
        ann = game.join()
        game.world.spawn(Position(300, 180), Look(size=10, label="small"))
        game.world.spawn(Position(300, 180), Look(size=30, label="front"), Layer(1))
        game.world.spawn(Position(300, 180), Look(label="secret"), Layer(2), VisibleTo())
        for x, y, named in (300, 180, "# front"), (460, 220, "m None"), (-50, 0, "None None"):
            ann.tap(x, y)
            game.run(0.3)
            assert ann.hud["tap"] == named


@given(st.lists(st.text("#ab. ", min_size=1, max_size=30), min_size=1, max_size=9))
def test_any_level_arrives_as_it_was(lines):
    grid = Level(lines, LEGEND, 40)._grid  # noqa: SLF001
    copy = TileGrid.of(grid.news_since(None))
    assert (copy.codes == grid.codes).all() and (copy.solid == grid.solid).all()


@pytest.mark.parametrize("text", ["#a\n.#", "\ufeff#a  \r\n.#\r\n\r\n", "\n    #a\n    .#\n    "])
def test_a_level_reads_the_same_however_it_was_saved(text):
    level = Level(text, LEGEND, 40)
    assert (level.columns, level.rows) == (2, 2)
    assert [tuple(tile.centre) for tile in level.find("#")] == [(20, 20), (60, 60)]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("..\n.x", "no 'x'.*Row 2.*column 2"), ("", "at least one"), (["#" * 300] * 300, "65,536")],
)
def test_a_level_that_cannot_be_built_says_why(lines, cause):
    with pytest.raises(ValueError, match=cause):
        Level(lines, LEGEND, 40)
