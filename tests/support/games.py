"""Arenas and moves for tests on the stepped clock."""

from game.components import Bullet, Look, Position, Shape, Velocity
from netcode.protocol.commands import CreateRoom, JoinRoom
from netcode.transport.conditioner import Conditions
from server.testing.harness import Harness


def arena(bots=0, seed=1, **eraser):
    """Without bullets, unless they are asked for."""
    return Harness(settings={"eraser": {"bullets": 0, **eraser}}, bots=bots, seed=seed)


def connect(game, name="Player", classic=False, **conditions):
    client = game.connect(name, Conditions(**conditions), classic=classic)
    game.run_until(lambda: client.session.shown.playing)
    return client


def place(client, x, y):
    client.get(Position).x, client.get(Position).y = x, y


def where(client):
    return complex(client.get(Position).x, client.get(Position).y)


def shoot(game, at, velocity=0j):
    motion = Position(at.real, at.imag), Velocity(velocity.real, velocity.imag)
    return game.world.spawn(*motion, Look(Shape.SPARK, 5), Bullet())


def places(world, kind):
    rows, position = world.rows(kind, Position), world.columns(Position)
    return position.x[rows] + 1j * position.y[rows]


def guest(game, name="Player"):
    """A native client that is in no room yet."""
    client = game.connect(name, Conditions(), joins=False)
    game.run_until(lambda: client.session.lobby.games)
    return client


def ask(game, client, command):
    """The key of the refusal, if there is one."""
    client.session.refusals.clear()
    client.session.command(command)
    game.run(ticks=6)
    return next((problem.key for problem in client.session.refusals), None)


def room_of(client):
    return client.session.place.room


def party(game, mode, *names):
    """A room whose owner is the first of these."""
    clients = [guest(game, name) for name in names]
    assert ask(game, clients[0], CreateRoom(mode)) is None
    for client in clients[1:]:
        assert ask(game, client, JoinRoom(room_of(clients[0]).code)) is None
    return clients
