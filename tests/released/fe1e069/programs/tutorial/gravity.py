# gravity.py
from game.components import Bullet, Velocity


def fall(bullet: Bullet, velocity: Velocity, dt):
    velocity.y += 30 * dt  # y points down, and dt is the seconds of one tick


def setup(mod):
    mod.add_rule(fall, mode="eraser")
