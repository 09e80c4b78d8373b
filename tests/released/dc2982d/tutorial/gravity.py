# gravity.py
import esper

from game.components import Bullet, Velocity


class Gravity(esper.Processor):
    def process(self, dt):
        for _, (velocity, _bullet) in esper.get_components(Velocity, Bullet):
            velocity.y += 30 * dt  # y points down


def setup(mod):
    mod.add_system(Gravity, mode="eraser")
