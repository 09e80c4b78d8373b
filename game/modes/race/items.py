"""Items for Race: drive through a box, and press the button. Those behind have better luck."""

import math

import esper

from game.api import TICK_RATE, Component, Mod, RoundStart, Spawn, Vector, on_touch, world
from game.components import (
    Boost,
    Bot,
    Heading,
    Input,
    Lifetime,
    Look,
    Motor,
    Position,
    Ring,
    Shape,
    Velocity,
)
from game.modes.race.for_mods import boost, is_racing, progress, track_point

BUTTON = 4  # what add_button returns: this mod is the first to add one after turbo and drift
ROCKET, FIREBALL, CONE, SHIELD = ITEMS = "item.rocket", "item.fireball", "item.cone", "item.shield"
LEADERS_LUCK, LAST_ONES_LUCK = (0.05, 0.15, 0.5, 0.3), (0.6, 0.35, 0, 0.05)
BOX_ROWS, BOX_LANES, BOX_SECONDS = (0.16, 0.45, 0.74), (-0.75, -0.25, 0.25, 0.75), 1.0
BOX_COLOURS = 0xFF5C7A, 0xF4C430, 0x4CC9F0, 0xC58BFF
ROCKET_BOOST, KNOCK = (1.5, 1.4), (0.25, 0.9)  # a factor of the top speed, and seconds
FIREBALL_SPEED, FIREBALL_SIGHT = 950, 260
SHIELD_SECONDS, THINK_TICKS = 7, 4


class ItemBox(Component):
    laps: float = 0.0
    lane: int = 0


class Pocket(Component):
    item: str = ""
    shielded_until: float = 0.0  # by the round's time
    other_ring: object = None  # another mod's, which the shield's hides


class Hazard(Component):
    """It spares its `owner` until the round's time is `armed_at`."""

    owner: int = 0
    armed_at: float = 0.0


class Chaser(Component):
    """It makes for this point of the lap."""

    laps: float = 0.0


def lay_boxes(_: RoundStart) -> None:
    for kind in Boost, Ring:  # clients are told of these now, and not with a hitch in the race
        world().columns(kind)
    for laps in BOX_ROWS:
        for lane in range(len(BOX_LANES)):
            put_box(laps, lane)


def put_box(laps: float, lane: int) -> None:
    look = Look(Shape.SQUARE, 13, BOX_COLOURS[lane])
    world().spawn(ItemBox(laps, lane), track_point(laps, BOX_LANES[lane]), look)


def give_pocket(spawn: Spawn) -> None:
    world().add(spawn.entity, Pocket())


def open_item_box(car: int, box: int) -> None:
    here = world()
    if not is_racing(car) or here.get(car, Pocket).item:
        return
    laps, lane = here.get(box, ItemBox).laps, here.get(box, ItemBox).lane
    here.despawn(box)
    here.after(BOX_SECONDS, lambda: put_box(laps, lane))
    rivals = [each for each, _ in esper.get_components(Pocket, Motor) if each != car]
    behind = sum(progress(each) > progress(car) for each in rivals) / max(len(rivals), 1)
    luck = [a + (b - a) * behind for a, b in zip(LEADERS_LUCK, LAST_ONES_LUCK, strict=True)]
    hold(car, ITEMS[here.random.choice(len(ITEMS), p=luck)])
    here.play_sound("spawn", car)


def hold(car: int, item: str) -> None:
    world().get(car, Pocket).item = item
    world().set_hud("hud.item", item or None, car)


def use(car: int, item: str) -> None:
    here = world()
    place, way = place_of(car), Vector.from_angle(here.get(car, Heading).angle)
    if item == ROCKET:
        boost(car, *ROCKET_BOOST)
    elif item == SHIELD:
        if here.has(car, Ring) and not here.get(car, Pocket).shielded_until:
            ring = here.get(car, Ring)
            here.get(car, Pocket).other_ring = Ring(ring.radius, ring.colour, ring.share)
        here.get(car, Pocket).shielded_until = here.round_time + SHIELD_SECONDS
    elif item == CONE:
        at, look = place - 48 * way, Look(Shape.TRIANGLE, 13, 0xFF7A3C)
        hazard = Hazard(car, here.round_time + 1)
        here.spawn(hazard, Position(*at), look, Lifetime(40))
    else:
        at, look = place + 30 * way, Look(Shape.SPARK, 11, 0xFF7A3C)
        parts = Hazard(car, here.round_time + 9), Chaser(progress(car)), Velocity()
        here.spawn(*parts, Position(*at), look, Lifetime(3))
    hold(car, "")
    here.play_sound("pop", car)


def hit_hazard(car: int, thing: int) -> None:
    here = world()
    hazard, pocket = here.get(thing, Hazard), here.get(car, Pocket)
    if not is_racing(car) or (car == hazard.owner and here.round_time < hazard.armed_at):
        return
    here.despawn(thing)
    if pocket.shielded_until > here.round_time:
        pocket.shielded_until = here.round_time
        here.play_sound("pop", car)
    else:
        boost(car, *KNOCK)
        here.get(car, Motor).bumps += 1


def place_of(entity: int) -> Vector:
    return Vector(*world().get(entity, Position))


def car_ahead(place: Vector, direction: Vector, reach: float, but: int) -> int | None:
    """The nearest within 45 degrees of that direction."""
    found = []
    for car, (_, position) in esper.get_components(Pocket, Position):
        way = position - place
        is_ahead = abs(direction.angle_to(way)) < math.pi / 4 and way.dot(direction) < reach
        if is_ahead and car != but and is_racing(car):
            found.append((way.length, car))
    return min(found)[1] if found else None


def use_items(dt: float) -> None:
    for car, (pocket, stick) in esper.get_components(Pocket, Input):
        if pocket.item and is_racing(car):
            is_bot = world().has(car, Bot)
            if bot_wants(car, pocket.item) if is_bot else stick.buttons & BUTTON:
                use(car, pocket.item)
        if pocket.shielded_until:
            show_shield(car, pocket)


def bot_wants(car: int, item: str) -> bool:
    """A rocket is for a straight, a fireball for a car in front, and a cone for one behind."""
    if (world().tick + car) % (TICK_RATE // 4):
        return False
    if item == ROCKET:
        return abs(world().get(car, Input).x) < 0.2
    forward = Vector.from_angle(world().get(car, Heading).angle)
    looks = {FIREBALL: forward, CONE: -forward}.get(item)
    if looks and car_ahead(place_of(car), looks, 450, but=car):
        return True
    return world().random.random() < 0.08


def show_shield(car: int, pocket: Pocket) -> None:
    seconds_left = pocket.shielded_until - world().round_time
    if seconds_left > 0:
        world().add(car, Ring(26, 0x7FE3FF, round(min(1, seconds_left / 2), 1)))
        return
    pocket.shielded_until = 0
    world().remove(car, Ring)
    if pocket.other_ring:
        world().add(car, pocket.other_ring)
        pocket.other_ring = None


def steer_fireballs(dt: float) -> None:
    """Each flies along the middle of the road, until it sees a car."""
    if world().tick % THINK_TICKS:
        return
    for ball, (chaser, hazard, velocity) in esper.get_components(Chaser, Hazard, Velocity):
        place = place_of(ball)
        direction = place.direction_to(point_down_the_road(place, chaser))
        if car := car_ahead(place, direction, FIREBALL_SIGHT, but=hazard.owner):
            direction = place.direction_to(place_of(car))
        velocity.set(direction * FIREBALL_SPEED)


def point_down_the_road(place: Vector, chaser: Chaser) -> Position:
    for _ in range(50):
        if place.distance_to(track_point(chaser.laps)) > 220:
            break
        chaser.laps += 0.003
    return track_point(chaser.laps)


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_button("hud.item", mode="race")
    mod.on(RoundStart, lay_boxes, mode="race")
    mod.on(Spawn, give_pocket, mode="race")
    mod.add_system(use_items, mode="race")
    mod.add_system(steer_fireballs, mode="race", phase="control")
    on_touch(mod, Pocket, ItemBox, open_item_box, mode="race")
    on_touch(mod, Pocket, Hazard, hit_hazard, mode="race")
