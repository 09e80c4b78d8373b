"""Doodle: one player draws a word, and the others type guesses against the clock.

A quick guess earns more. The artist earns what the guessers earn on average, so in a large group
it does not matter who gets to draw.
"""

from typing import Annotated

from msgspec import Meta

from game.api import (
    Answer,
    Backdrop,
    Component,
    Controls,
    Mod,
    Resource,
    RoundStart,
    Settings,
    Spawn,
    add_script,
    ask_player,
    name_of,
    players,
    turn_of,
    wait,
    world,
)
from game.components import Away, Bot, Lifetime, Pen, Position, Score, Text, VisibleTo
from game.modes.doodle.words import Word, words_by_language, words_in

PAPER, PAPER_COLOUR = 600, 0xFFFFFF
PENCIL, GREEN = 0x6B7490, 0x1E8A38
WORDS_OFFERED = 3
CHOOSING_SECONDS, REVEAL_SECONDS, SHORTEST_TURN = 12, 4, 20
LEAST_POINTS, MOST_POINTS = 50, 100
GUESS_LINES, GUESS_SECONDS, LINE_HEIGHT = 4, 4, 32


class DoodleSettings(Settings):
    round_seconds: Annotated[float, Meta(ge=30, le=3600)] = 300
    turn_seconds: Annotated[float, Meta(ge=SHORTEST_TURN, le=600)] = 70
    words: tuple[Annotated[str, Meta(max_length=80)], ...] = ()  # in the place of the list's


class Artist(Component):
    turns: int = 0


class Puzzle(Resource):
    word: Word | None = None  # while it can be guessed
    closes_at: float = 0.0
    points: dict[int, int] = {}  # of those who have guessed it
    unused: list[Word] = []
    lines: list[int] = []  # the entities that show the latest guesses


def lay_paper(start: RoundStart) -> None:
    world().backdrop = Backdrop(PAPER, PAPER, PAPER_COLOUR, grid=0, camera="whole")
    world().play_music("doodle")


def take_seat(spawn: Spawn) -> None:
    world().add(spawn.entity, Artist())


async def play() -> None:
    while world().time_left > SHORTEST_TURN + REVEAL_SECONDS and len(people()) >= 2:
        if len(present_people()) < 2:
            await wait(1)
            continue
        artist = min(present_people(), key=lambda person: world().get(person, Artist).turns)
        world().get(artist, Artist).turns += 1
        await play_a_turn(artist)


async def play_a_turn(artist: int) -> None:
    here, puzzle = world(), world().resource(Puzzle)
    seconds = min(here.settings(DoodleSettings).turn_seconds, here.time_left - REVEAL_SECONDS)
    puzzle.closes_at, puzzle.points = here.time + seconds, {}
    here.wipe_drawing()
    here.ask("doodle.choosing")
    with turn_of(artist, seconds) as turn:
        here.play_sound("spawn", artist)
        word = await ask_player(artist, "doodle.choose", next_words(), CHOOSING_SECONDS)
        if word:
            open_guessing(artist, word)
            await wait(seconds, until=lambda: set(guessers(artist)) <= puzzle.points.keys())
    close_guessing(artist)
    if turn.skipped:
        here.wipe_drawing()
        here.announce("doodle.skipped")
        await wait(1)
    elif word:
        pay_artist(artist)
        here.announce("doodle.was", word=word)
        await wait(REVEAL_SECONDS)


def next_words() -> list[Word]:
    """None comes twice until all have come."""
    puzzle = world().resource(Puzzle)
    if len(puzzle.unused) < WORDS_OFFERED:
        own_words = words_in(world().settings(DoodleSettings).words)
        puzzle.unused = own_words or list(world().choice("language"))
        world().random.shuffle(puzzle.unused)
    offered, puzzle.unused = puzzle.unused[:WORDS_OFFERED], puzzle.unused[WORDS_OFFERED:]
    return offered


def open_guessing(artist: int, word: Word) -> None:
    here = world()
    here.resource(Puzzle).word = word
    here.ask(word.blanks, typed=True)
    here.ask(None, entity=artist)
    here.set_hud("doodle.word", str(word), artist)
    here.add(artist, Pen())


def close_guessing(artist: int) -> None:
    here, puzzle = world(), world().resource(Puzzle)
    puzzle.word = None
    here.ask(None)
    for guesser in puzzle.points:
        here.ask(None, entity=guesser)
    here.set_hud("doodle.word", None, artist)
    here.remove(artist, Pen)


def judge(guess: Answer) -> None:
    here, word = world(), world().resource(Puzzle).word
    if word is None:
        return
    if word.is_guessed_by(guess.text):
        pay_guesser(guess.entity)
        return
    guess.again = True
    if word.is_given_away_by(guess.text):
        close = Text("doodle.close", 44, GREEN, PAPER)
        here.spawn(close, Position(PAPER / 2, 50), VisibleTo(guess.entity), Lifetime(2))
    else:
        show_line(f"{name_of(guess.entity)[:12].strip()}: {guess.text[:16]}", PENCIL)


def pay_guesser(guesser: int) -> None:
    here, puzzle = world(), world().resource(Puzzle)
    share_left = (puzzle.closes_at - here.time) / here.settings(DoodleSettings).turn_seconds
    points = round(LEAST_POINTS + (MOST_POINTS - LEAST_POINTS) * share_left)
    puzzle.points[guesser] = points
    here.get(guesser, Score).points += points
    here.ask("doodle.right", entity=guesser)
    here.play_sound("cheer", guesser)
    here.play_sound("pop")
    show_line(f"{name_of(guesser)} +{points}", GREEN)


def pay_artist(artist: int) -> None:
    points = world().resource(Puzzle).points
    audience = set(guessers(artist)) | points.keys()
    if audience:
        world().get(artist, Score).points += round(sum(points.values()) / len(audience))


def show_line(text: str, colour: int) -> None:
    """At the foot of the paper, where it pushes the earlier ones up."""
    here, puzzle = world(), world().resource(Puzzle)
    lines = [line for line in puzzle.lines if here.has(line, Text)]
    if len(lines) == GUESS_LINES:
        here.despawn(lines.pop(0))
    for line in lines:
        here.get(line, Text).y -= LINE_HEIGHT
    place = Position(PAPER / 2, PAPER - LINE_HEIGHT / 2 - 4)
    newest = here.spawn(Text(text, 24, colour, 2 * PAPER), place, Lifetime(GUESS_SECONDS))
    puzzle.lines = [*lines, newest]


def people() -> list[int]:
    """An event may have bots, which can neither draw nor guess."""
    return [player for player in players() if not world().has(player, Bot)]


def present_people() -> list[int]:
    return [person for person in people() if not world().has(person, Away)]


def guessers(artist: int) -> list[int]:
    return [person for person in present_people() if person != artist]


def setup(mod: Mod) -> None:
    nothing = Controls(stick=False)
    mod.add_mode("doodle", controls=nothing, min_players=3, max_players=30, readouts={})
    mod.add_settings(DoodleSettings)
    for language, words in words_by_language().items():
        mod.add_choice("language", language, words)
    mod.on(RoundStart, lay_paper)
    mod.on(Spawn, take_seat)
    mod.on(Answer, judge)
    add_script(mod, play)
