"""Items for Race: drive through a box, and press the button. Those behind have better luck."""

import cmath

import esper

from game.api import TICK_RATE, Component, Mod, RoundStart, Spawn, on_touch, world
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
TEXTS = {
    "choice.items": ("Items", "道具"),
    "hud.item": ("Item", "道具"),
    ROCKET: ("Rocket", "火箭"),
    FIREBALL: ("Fireball", "火球"),
    CONE: ("Cone", "路錐"),
    SHIELD: ("Shield", "護盾"),
}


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
    rivals = [each for each in here.entities(here.rows(Pocket, Motor)) if each != car]
    behind = sum(progress(each) > progress(car) for each in rivals) / max(len(rivals), 1)
    luck = [a + (b - a) * behind for a, b in zip(LEADERS_LUCK, LAST_ONES_LUCK, strict=True)]
    hold(car, ITEMS[here.random.choice(len(ITEMS), p=luck)])
    here.play_sound("spawn", car)


def hold(car: int, item: str) -> None:
    world().get(car, Pocket).item = item
    world().set_hud("hud.item", item or None, car)


def use(car: int, item: str) -> None:
    here = world()
    place, way = place_of(car), cmath.rect(1, here.get(car, Heading).angle)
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
        here.spawn(hazard, Position(at.real, at.imag), look, Lifetime(40))
    else:
        at, look = place + 30 * way, Look(Shape.SPARK, 11, 0xFF7A3C)
        parts = Hazard(car, here.round_time + 9), Chaser(progress(car)), Velocity()
        here.spawn(*parts, Position(at.real, at.imag), look, Lifetime(3))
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


def place_of(entity: int) -> complex:
    at = world().get(entity, Position)
    return complex(at.x, at.y)


def car_ahead(place: complex, way: complex, reach: float, but: int) -> int | None:
    """The nearest within 45 degrees of that way."""
    here = world()
    cars = (each for each in here.entities(here.rows(Pocket, Position)) if each != but)
    seen = {car: (place_of(car) - place) / way for car in cars if is_racing(car)}
    ahead = [car for car, at in seen.items() if abs(at.imag) < at.real < reach]
    return min(ahead, key=lambda car: abs(seen[car]), default=None)


class ItemUse(esper.Processor):
    def process(self, dt: float) -> None:
        here = world()
        for car, (pocket, stick) in esper.get_components(Pocket, Input):
            if pocket.item and is_racing(car):
                is_bot = here.has(car, Bot)
                if self._bot_wants(car, pocket.item) if is_bot else stick.buttons & BUTTON:
                    use(car, pocket.item)
            if pocket.shielded_until:
                self._show_shield(car, pocket)

    def _bot_wants(self, car: int, item: str) -> bool:
        here = world()
        if (here.tick + car) % (TICK_RATE // 4):
            return False
        way = cmath.rect(1, here.get(car, Heading).angle)
        if item == ROCKET:
            return abs(here.get(car, Input).x) < 0.2
        looks = {FIREBALL: way, CONE: -way}.get(item)
        return (
            bool(looks and car_ahead(place_of(car), looks, 450, car)) or here.random.random() < 0.08
        )

    def _show_shield(self, car: int, pocket: Pocket) -> None:
        here = world()
        if (left := pocket.shielded_until - here.round_time) > 0:
            here.add(car, Ring(26, 0x7FE3FF, round(min(1, left / 2), 1)))
        else:
            pocket.shielded_until = 0
            here.remove(car, Ring)
            if pocket.other_ring:
                here.add(car, pocket.other_ring)
                pocket.other_ring = None


class FireballFlight(esper.Processor):
    """Along the middle of the road, until it sees a car."""

    def process(self, dt: float) -> None:
        if world().tick % THINK_TICKS:
            return
        for ball, (chaser, hazard, velocity) in esper.get_components(Chaser, Hazard, Velocity):
            place = place_of(ball)
            for _ in range(50):
                point = track_point(chaser.laps)
                if abs(way := complex(point.x, point.y) - place) > 220:
                    break
                chaser.laps += 0.003
            if car := car_ahead(place, way / abs(way), FIREBALL_SIGHT, hazard.owner):
                way = place_of(car) - place
            way *= FIREBALL_SPEED / abs(way)
            velocity.x, velocity.y = way.real, way.imag


def setup(mod: Mod) -> None:
    mod.make_optional()
    mod.add_button("hud.item", mode="race")
    for column, language in enumerate(("en", "zh-TW")):
        mod.add_translations(language, {key: texts[column] for key, texts in TEXTS.items()})
    mod.on(RoundStart, lay_boxes, mode="race")
    mod.on(Spawn, give_pocket, mode="race")
    mod.add_system(ItemUse, mode="race")
    mod.add_system(FireballFlight, mode="race", phase="control")
    on_touch(mod, Pocket, ItemBox, open_item_box, mode="race")
    on_touch(mod, Pocket, Hazard, hit_hazard, mode="race")
