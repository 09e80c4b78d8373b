"""Tap a column to drop your piece into it. The first with four in a line wins."""

from game.api import Backdrop, Controls, Mod, RoundStart, Tap, Tile, TileKind, world
from game.api import add_script, is_alive, name_of, players, turn_of, wait, wait_for
from game.components import Position, Ring, Score

BOARD = ["......."] * 6
LEGEND = {
    ".": TileKind("floor"),
    "o": TileKind("nought", colour=0xFFFFFF),
    "x": TileKind("cross", colour=0xFFFFFF),
}
PIECES = {"o": "Noughts", "x": "Crosses"}
DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1)
TURN_SECONDS = 30


def build_board(start: RoundStart) -> None:
    world().backdrop = Backdrop(camera="whole")
    world().load_level(BOARD, LEGEND, size=80)


async def play() -> None:
    mover, other = players()
    letters = {mover: "o", other: "x"}
    for player, letter in letters.items():
        world().set_hud("You play", PIECES[letter], player)
    while world().level.find("."):
        tile = await take_turn(mover)
        if tile is None:  # They have left, or their time has run out.
            await win(other)
            return
        tile.letter = letters[mover]
        world().play_sound("pop")
        if line := line_through(tile):
            for each in line:
                world().spawn(Position(*each.centre), Ring(38, 0xF4C430))
            await win(mover)
            return
        mover, other = other, mover


async def take_turn(player: int) -> Tile | None:
    """Waits for a tap on a column that has room, and returns where the piece lands."""
    with turn_of(player, TURN_SECONDS):
        while tap := await wait_for(Tap, player):
            free = world().level.find(".")
            in_column = [tile for tile in free if tap.tile and tile.column == tap.tile.column]
            if in_column:
                return in_column[-1]
    return None


def line_through(tile: Tile) -> list[Tile]:
    """Four or more with this tile's letter, or else nothing."""
    for across, down in DIRECTIONS:
        line = [tile, *run_from(tile, across, down), *run_from(tile, -across, -down)]
        if len(line) >= 4:
            return line
    return []


def run_from(tile: Tile, across: int, down: int) -> list[Tile]:
    following = world().level.tile(tile.column + across, tile.row + down)
    if following is None or following.letter != tile.letter:
        return []
    return [following, *run_from(following, across, down)]


async def win(player: int) -> None:
    if is_alive(player):
        world().get(player, Score).points = 1
        world().announce("{name} wins!", name=name_of(player))
        world().play_sound("cheer")
        await wait(2)


def setup(mod: Mod) -> None:
    taps = Controls(stick=False, taps=True)
    mod.add_mode("four_in_a_row", controls=taps, min_players=2, max_players=2, readouts={})
    mod.add_translations("en", {"mode.four_in_a_row": "Four in a row"})
    mod.on(RoundStart, build_board)
    add_script(mod, play)
