"""Drivers who steer from what their own client shows."""

import numpy as np

from game.components import Heading, Position
from game.modes.race.driving import Car
from game.tracks.circuit import Circuit
from netcode.protocol import commands
from support.games import ask, party


def way_to_turn(world):
    """Radians to the right, towards a point a little way down the road."""
    circuit, at = Circuit(world.backdrop.paths[0].points), world.get(world.own, Position)
    aim = circuit.at(world.get(world.own, Car).gate + 8) - complex(at.x, at.y)
    return float(np.angle(aim * np.exp(-1j * world.get(world.own, Heading).angle)))


def drive(game, clients, seconds, buttons=0, until=lambda: False):
    for _ in range(round(seconds * 20)):
        for client in clients:
            if client.session.shown.playing and client.world.own:
                client.steer(max(-1, min(1, 2.5 * way_to_turn(client.world))), -1, buttons)
        game.run(0.05)
        if until():
            return


# Touches the page's own arrows, as a thumb would.
THUMB = """() => {
  let down = null;
  const pad = document.getElementById("pad");
  setInterval(() => {
    const { own, scene } = app.play.match ?? {};
    if (!own?.parts.Car) return;
    const { points } = scene.backdrop.paths[0];
    const [x, y] = points.at((own.parts.Car.gate + 9) % points.length);
    const turn = Math.atan2(y - own.y, x - own.x) - own.parts.Heading.angle;
    const side = Math.atan2(Math.sin(turn), Math.cos(turn));
    const key = Math.abs(side) > 0.15 ? pad.querySelectorAll(".left .key")[+(side > 0)] : null;
    if (key === down) return;
    const touch = { pointerId: 9, pointerType: "touch" };
    pad.dispatchEvent(new PointerEvent("pointerup", touch));
    if (!(down = key)) return;
    const { left, top } = key.getBoundingClientRect();
    const place = { clientX: left + 30, clientY: top + 30 };
    pad.dispatchEvent(new PointerEvent("pointerdown", { ...touch, ...place }));
  }, 20);
}"""


def race(game, *names, bots=0, **choices):
    clients = party(game, "race", *names)
    ask(game, clients[0], commands.SetRoom(choices=choices))
    for _ in range(bots):
        ask(game, clients[0], commands.AddBot())
    ask(game, clients[0], commands.StartRound())
    game.run_until(lambda: all(each.session.shown.playing for each in clients))
    return clients
