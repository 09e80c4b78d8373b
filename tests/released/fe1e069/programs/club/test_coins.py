import coins as my_mod

from game.components import Look, Position, Score
from server.testing import Sandbox


def test_a_coin_is_a_point():
    with Sandbox(mods=[my_mod], mode="coins") as sandbox:
        ann = sandbox.join("Ann")
        sandbox.world.add(ann.entity, Position(600, 100))
        coin = sandbox.world.spawn(my_mod.Coin(), Position(650, 100), Look())
        ann.steer(1, 0)
        sandbox.run(seconds=0.3)
        assert not sandbox.world.has(coin, my_mod.Coin)
        assert ann.get(Score).points > 0
