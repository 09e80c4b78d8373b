"""Race: laps of a track, with turbo and bumps. The first over the line wins."""

import math

import esper

import assets
from game import api
from game.api import Controls, Done, Leave, Mod, RoundStart, Spawn, world
from game.components import Bot, Ghost, Heading, Look, Motor, Position, Shape, Velocity
from game.modes.race.bot import LEVELS, Driver, Overtaking
from game.modes.race.driving import CIRCUIT, Car, circuit_of, drive, keep_between_barriers
from game.modes.race.ghosts import GhostCars, keep_lap
from game.modes.race.highlights import Highlights, mark_lap
from game.modes.race.landscape import landscape
from game.modes.race.laps import (
    RETIRED,
    Dashboard,
    LapDone,
    Laps,
    Progress,
    RaceSettings,
    keep_place,
    race_score,
    show_score,
)
from game.modes.race.traffic import Racing, Rescue, Traffic
from game.tracks.circuit import SPACING

TRACKS = "meadow", "downtown", "glacier"
CAR_SIZE = 18
LANES, POLE, STAGGER = 3, 40, 26  # px behind the line, and then behind the car before
GRID_SLOTS = 60
# Px that a car is paid back for each that it starts behind the pole, on a road of this width.
# Traffic and bends waste some, and more where it is narrow.
CREDIT, USUAL_WIDTH = 3.2, 200


def open_track(_: RoundStart) -> None:
    here = world()
    here.play_music("race")
    track = here.choice("track")
    here.backdrop = landscape(track)
    here.set_table(CIRCUIT, track.centre_line())
    here.columns(Ghost)  # clients are told of it now, and not with a hitch in the race
    here.count_down(here.settings(RaceSettings).countdown_seconds)


def enter_car(spawn: Spawn) -> None:
    here = world()
    look = here.get(spawn.entity, Look)
    look.shape, look.size = Shape.CAR, CAR_SIZE
    taken = [progress.slot for _, progress in esper.get_component(Progress)]
    slot = min(set(range(len(taken) + 1)).difference(taken))
    put_on_grid(spawn.entity, slot % GRID_SLOTS)
    here.add(spawn.entity, Velocity(), Motor(), Progress(slot, lap_began=max(0, here.round_time)))
    if here.has(spawn.entity, Bot):
        here.add(spawn.entity, Driver(here.choice("bots")))


def put_on_grid(entity: int, slot: int) -> None:
    here = world()
    track, circuit = here.choice("track"), circuit_of(here)
    share, gate = math.modf((POLE + slot * STAGGER) / SPACING)
    gate, across = -int(gate) - 1, (slot % LANES - 1) * track.width / 3.2
    place = circuit.point(gate, across) * share + circuit.point(gate + 1, across) * (1 - share)
    credit = slot * STAGGER * CREDIT * (USUAL_WIDTH / min(max(track.width, 160), 250)) ** 2
    here.add(
        entity,
        Position(*place),
        Heading(circuit.way(gate).angle),
        Car(gate, across, track.width / 2, track.grip, credit=credit),
        Racing(checked_gate=gate),
    )


def retire(done: Done) -> None:
    if world().has(done.entity, Racing):
        world().remove(done.entity, Racing)
        world().get(done.entity, Progress).score += RETIRED


def setup(mod: Mod) -> None:
    controls = Controls(buttons=("hud.turbo", "hud.drift"), wheel=True)
    mod.add_mode(
        "race",
        score=race_score,
        show=show_score,
        bot=Overtaking,
        controls=controls,
        extrapolate=True,
    )
    mod.add_settings(RaceSettings)
    for track in TRACKS:
        api.add_track(mod, assets.FOLDER / "tracks" / f"{track}.toml")
    for level, pace in LEVELS.items():
        mod.add_choice("bots", level, pace)
    mod.on(RoundStart, open_track)
    mod.on(Spawn, enter_car)
    mod.on(Done, retire)
    mod.on(Leave, keep_place)
    mod.on(LapDone, keep_lap)
    mod.on(LapDone, mark_lap)

    mod.add_rule(drive, phase="control", name="Driving")
    mod.add_system(api.Movement, phase="movement")
    mod.add_system(Traffic, phase="collision")
    mod.add_rule(keep_between_barriers, phase="collision", name="Barriers")
    mod.add_system(Laps, phase="rules")
    mod.add_system(Rescue, phase="rules")
    mod.add_system(Dashboard, phase="rules")
    mod.add_system(Highlights, phase="rules")
    mod.add_system(GhostCars, phase="rules")
