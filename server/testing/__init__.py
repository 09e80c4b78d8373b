"""A test kit for mods: the real server and clients, in memory, on a clock that you step.

with Sandbox(mods=["wind.py"]) as game:
    ann = game.join("Ann")
    ann.steer(1, 0)
    game.run(seconds=2)
    assert ann.get(Position).x > 0
"""

from server.testing.sandbox import Client, Sandbox

__all__ = ["Client", "Sandbox"]
