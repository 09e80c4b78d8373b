"""All but one know the secret word. Give a clue each, and then vote for who is bluffing."""

from collections import Counter

from game.api import Backdrop, Controls, Mod, RoundStart, world
from game.api import add_script, ask_everyone, ask_player, name_of, players, turn_of, wait
from game.components import Position, Score, Text

TOPICS = {
    "An animal": ["cat", "shark", "penguin", "spider", "horse", "frog", "owl", "elephant"],
    "A place": ["beach", "library", "airport", "zoo", "hospital", "cinema", "farm", "castle"],
    "A food": ["pizza", "soup", "banana", "rice", "chocolate", "salad", "cheese", "ice cream"],
}
GAMES = 3
CLUE_SECONDS, VOTE_SECONDS, READING_SECONDS = 25, 30, 4
WIDTH, LINE_HEIGHT, MOST_PLAYERS = 600, 56, 10


def clear_the_screen(start: RoundStart) -> None:
    world().backdrop = Backdrop(WIDTH, LINE_HEIGHT * MOST_PLAYERS, grid=0, camera="whole")


async def play() -> None:
    for _ in range(GAMES):
        if len(players()) >= 3:
            await play_one_word()


async def play_one_word() -> None:
    topic = world().random.choice(list(TOPICS))
    word = world().random.choice(TOPICS[topic])
    everyone = world().random.permutation(players()).tolist()
    impostor = everyone[world().random.integers(1, len(everyone))]  # Never the first to speak.
    for player in everyone:
        world().set_hud(topic, "You are the impostor!" if player == impostor else word, player)

    lines = await collect_clues(everyone)
    ballot = {name_of(player): player for player in everyone}
    votes = await ask_everyone("Who is the impostor?", ballot, VOTE_SECONDS)
    is_caught = most_voted(votes) == impostor
    if is_caught:
        world().announce("{name} is caught!", name=name_of(impostor))
        guess = await ask_player(impostor, "What was the word?", TOPICS[topic], CLUE_SECONDS)
        is_caught = guess != word

    for voter, suspect in votes.items():
        if suspect == impostor and voter != impostor:
            world().get(voter, Score).points += 1
    if not is_caught:
        world().get(impostor, Score).points += 3
    world().announce("It was {name}. The word was {word}.", name=name_of(impostor), word=word)
    await wait(READING_SECONDS)

    for line in lines:
        world().despawn(line)
    for player in everyone:
        world().set_hud(topic, None, player)


async def collect_clues(everyone: list[int]) -> list[int]:
    """Returns the entities that show them."""
    lines = []
    for number, player in enumerate(everyone):
        with turn_of(player, CLUE_SECONDS):
            clue = await ask_player(player, "Give a clue of one word")
        text = f"{name_of(player)[:12].strip()}: {(clue or '…')[:20]}"
        place = Position(WIDTH / 2, LINE_HEIGHT * (number + 0.5))
        lines.append(world().spawn(Text(text, 30, width=2 * WIDTH), place))
    return lines


def most_voted(votes: dict[int, int]) -> int | None:
    """Nobody, if there is a tie."""
    tally = Counter(votes.values())
    leaders = [suspect for suspect, count in tally.items() if count == max(tally.values())]
    return leaders[0] if len(leaders) == 1 else None


def setup(mod: Mod) -> None:
    nothing = Controls(stick=False)
    mod.add_mode("impostor", controls=nothing, min_players=3, max_players=MOST_PLAYERS, readouts={})
    mod.on(RoundStart, clear_the_screen)
    add_script(mod, play)
