from support.games import ask, party, room_of

from game.components import Look
from game.components.palette import PLAYER_COLOURS, PLAYER_EMBLEMS
from game.modes.paint.board import centre_of
from netcode.protocol import commands
from server.testing.harness import Harness


def test_a_pick_goes_before_a_default_and_the_first_to_ask_keeps_a_colour():
    with Harness() as game:
        ann, bo, cy = party(game, "paint", "Ann", "Bo", "Cy")
        ask(game, bo, commands.SetStyle((0, 6)))
        ask(game, cy, commands.SetStyle((0, 4)))
        game.run(0.2)
        assert [ann.session.style_of(seat) for seat in (1, 2, 3)] == [(1, 0), (0, 6), (2, 4)]
        ask(game, ann, commands.StartRound())
        game.run(4)
        world = bo.room.match.world
        bo.tap(*map(float, centre_of(world, 1)))
        game.run(0.2)
        assert bo.get(Look).colour == PLAYER_COLOURS[0]
        assert PLAYER_EMBLEMS[6] in world.columns(Look).shape[world.rows(Look)]

        for wins in 1, 1:  # the second round is a tie
            world.end_round()
            game.run(2)
            assert [each.wins for each in room_of(ann).members] == [0, wins, 0]
            ask(game, ann, commands.StartRound())
            world = bo.room.match.world


def test_a_pick_shows_in_the_arena():
    with Harness() as game:
        (ann,) = party(game, "paint", "Ann")
        ann.session.style = 5, 3
        game.run(0.1)
        ask(game, ann, commands.JoinRoom("arena"))
        game.run(1)
        assert (ann.get(Look).colour, ann.session.style_of(1)) == (PLAYER_COLOURS[5], (5, 3))
