# berries.py
import esper

from game.api import Component, Death, Settings, touching, world
from game.components import Look, Player, Position, Shape, State, Status


class BerrySettings(Settings):
    count: int = 200
    shrink: float = 2.0


class Berry(Component):
    pass


class Belly(Component):
    berries: int = 0


def plant(x, y):
    world().spawn(Berry(), Position(x, y), Look(Shape.SQUARE, size=7, colour=0xB06BFF))


class Growing(esper.Processor):
    def process(self, dt):
        here = world()
        for _ in range(here.settings(BerrySettings).count - len(here.rows(Berry))):
            x, y = here.random.random(2)
            plant(x * here.backdrop.width, y * here.backdrop.height)


class Eating(esper.Processor):
    def process(self, dt):
        here = world()
        players, berries = touching(here.rows(Player, Position, Look), here.rows(Berry))
        for player, berry in zip(here.entities(players), here.entities(berries), strict=True):
            if here.has(berry, Berry) and here.get(player, Status).state != State.DEAD:
                here.despawn(berry)
                if not here.has(player, Belly):
                    here.add(player, Belly())
                look, belly = here.get(player, Look), here.get(player, Belly)
                look.size = max(4, look.size - here.settings(BerrySettings).shrink)
                belly.berries += 1
                here.set_hud("berries.eaten", belly.berries, player)


def leave_a_berry(death):
    position = world().get(death.entity, Position)
    plant(position.x, position.y)


def setup(mod):
    mod.add_settings(BerrySettings)
    mod.add_system(Growing, mode="eraser")
    mod.add_system(Eating, mode="eraser")
    mod.on(Death, leave_a_berry, mode="eraser")
    mod.add_translations("en", {"berries.eaten": "Berries"})
    mod.add_translations("zh-TW", {"berries.eaten": "莓果"})
