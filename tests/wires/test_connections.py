import pytest
from support.games import arena, shoot, where

from game.client.net.channel import Kind
from game.client.problem import Problem
from game.components import Input, Player
from netcode.protocol import commands, inputs, messages
from netcode.transport import auth
from netcode.transport.conditioner import Conditions
from server.transport.memory import NativeMemoryChannel


def wire_of(client):
    return client.session.link_report().wire


def moves(game, client):
    before = where(client)
    client.steer(1 if before.real < 1800 else -1, 0)
    game.run(0.5)
    client.steer(0, 0)
    game.run(0.3)
    return abs(where(client) - before) > 100


def answer_to(game, hello):
    wire = NativeMemoryChannel(game.server, ("127.0.0.1", 1))
    wire.send(messages.encode(hello))
    return messages.decode_notice(next(a.data for a in wire.inbox if a.kind is Kind.MESSAGE))


def hijack(game, client):
    """Stops the client, and returns a maker of its datagrams that hold the stick to the right."""
    game.freeze(client)
    game.run(1.5)

    def datagram(number):
        packet = inputs.Packet(1, number, 0, 0, game.world.tick + 1, inputs.pack(1, 0, 0))
        return client.session.fallback.datagram_for(0, packet.encode())

    return datagram


def test_a_press_and_its_release_both_count_when_their_datagrams_come_together():
    with arena() as game:
        player = game.join()
        game.freeze(player)
        game.run(1.5)
        packets = (
            inputs.Packet(1, 9000 + n, 0, 0, game.world.tick, inputs.pack(0, 0, buttons))
            for n, buttons in enumerate((1, 0))
        )
        seal = player.session.fallback.datagram_for
        game.server.receive([(seal(0, each.encode()), player.channel.address) for each in packets])
        game.run(ticks=1)
        assert player.get(Input).buttons == 1


def test_play_moves_to_the_websocket_within_two_seconds_and_back_to_udp_later():
    with arena() as game:
        player = game.join(lag=50)
        assert wire_of(player) == "UDP"
        player.channel.udp_blocked = True
        game.run_until(lambda: wire_of(player) == "WebSocket", seconds=2)
        assert moves(game, player)
        player.channel.udp_blocked = False
        game.run_until(lambda: wire_of(player) == "UDP", seconds=12)


def test_a_change_of_source_port_is_survived_on_udp():
    with arena() as game:
        player = game.join(lag=50)
        game.change_port(player, 9)
        game.run(2)
        assert wire_of(player) == "UDP"
        assert moves(game, player)


def test_forged_replayed_and_stale_datagrams_are_dropped():
    with arena() as game:
        player = game.join()
        datagram, address, start = hijack(game, player), player.channel.address, where(player)
        stale, fresh = datagram(9001), datagram(9000)
        game.server.receive([(auth.Key(bytes(32)).seal(fresh[:-8]), address)])
        game.run(0.1)
        assert where(player) == start
        game.server.receive([(fresh, address)])
        game.run(1)
        assert where(player) != start
        stopped = where(player)
        for old in (fresh, stale):
            game.server.receive([(old, address)])
        game.run(0.1)
        assert where(player) == stopped
        game.thaw(player)


def test_nothing_is_streamed_to_an_address_that_is_not_answering():
    with arena() as game:
        player, other = game.join(), game.join()
        game.freeze(other)
        datagram = hijack(game, player)(9000)
        for client in (player, other):
            client.channel.inbox.clear()
        game.server.receive([(datagram, other.channel.address)])
        game.run(1)
        sent = [a.data for c in (player, other) for a in c.channel.inbox if a.kind is Kind.DATAGRAM]
        assert [each[:1] for each in sent] == [auth.CHALLENGE]
        assert len(sent[0]) < len(datagram)
        game.thaw(player)
        game.thaw(other)


def test_ten_reconnects_leave_one_player_in_the_same_life():
    with arena() as game:
        player = game.join(lag=30)
        life = player.entity
        for _ in range(10):
            player.channel.drop()
            game.run(0.5)
        assert game.world.entities(game.world.rows(Player)) == [life]
        assert moves(game, player)


def test_a_link_that_goes_silent_is_taken_up_again():
    with arena() as game:
        player = game.join()
        player.channel.unplugged = True
        game.run(5)
        assert player.session.reconnecting
        player.channel.unplugged = False
        game.run_until(lambda: not player.session.reconnecting, seconds=8)
        assert moves(game, player)


def test_dropping_out_is_no_way_to_stay_alive():
    with arena(protection_seconds=0) as game:
        player = game.join()
        player.channel.unplugged = True
        player.channel.drop()
        shoot(game, where(player) - 100, 200)
        game.run(1)
        player.channel.unplugged = False
        game.run_until(lambda: player.session.shown.death)


def test_a_seat_is_kept_for_sixty_seconds():
    with arena() as game:
        player = game.join()
        game.freeze(player)
        player.channel.drop()
        game.run(59.9)
        assert len(game.world.rows(Player)) == 1
        game.run(0.2)
        assert len(game.world.rows(Player)) == 0
        game.thaw(player)
        game.run(1)
        assert (player.session.stage, player.session.refusals[0].key) == (
            "rooms",
            "ERR_SEAT_NOT_FOUND",
        )


def test_a_wrong_token_changes_nothing():
    with arena() as game:
        player = game.join("Ann")
        refusal = answer_to(game, commands.Hello(messages.VERSION, "Ann", "guess"))
        assert refusal.reason_key == "ERR_SEAT_NOT_FOUND"
        assert len(game.world.rows(Player)) == 1
        assert moves(game, player)


def test_a_version_mismatch_names_both_versions():
    with arena() as game:
        refusal = answer_to(game, commands.Hello(99, "Ann"))
        assert (refusal.reason_key, refusal.details) == ("ERR_VERSION", {"server": 2, "client": 99})


def test_a_classic_client_without_udp_is_told_so():
    with arena() as game, pytest.raises(Problem, match="no_udp"):
        game.connect("Ann", Conditions(), classic=True).channel.udp_blocked = True
        game.run(6)


def test_udp_that_is_blocked_only_upstream_is_given_up():
    with arena() as game:
        player = game.join(lag=50)
        player.channel.send_datagram = lambda datagram, to: None
        game.run_until(lambda: wire_of(player) == "WebSocket", seconds=2)
        assert moves(game, player)


def test_a_command_given_while_reconnecting_arrives():
    with arena(protection_seconds=0) as game:
        player = game.join(lag=100)
        shoot(game, where(player))
        game.run_until(lambda: player.session.shown.death)
        player.channel.drop()
        game.run_until(lambda: player.session.reconnecting)
        player.restart()
        life = player.entity
        game.run_until(lambda: player.entity != life, seconds=3)
