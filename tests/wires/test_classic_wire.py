from support.games import arena, connect, where
from support.programs import ClassicPlayer, wait_for

from game.client.net.channel import Kind
from game.components import State, Status
from netcode.legacy import classic

DEADLY = "[eraser]\nwidth = 200\nheight = 200\nbullets = 300\nprotection_seconds = 1.2"


def lines_for(client):
    return [arrival.data for arrival in client.channel.inbox if arrival.kind is Kind.MESSAGE]


def test_a_whole_visit_over_real_sockets(start_server):
    server = start_server(settings=DEADLY)
    with ClassicPlayer(server, "  小 明 ") as player:
        assert (player.id, player.hear("size")) == (1, ["200", "200"])
        assert player.hear("list") == ["1", "1", "小 明"]
        assert player.own()["status"] == State.PROTECTED
        player.udp.sendto(classic.CONTROL.pack(1, -1, 0), ("127.0.0.1", server.port))
        wait_for(lambda: player.own()["x"] == 0, step=lambda: None)
        player.hear("die")
        player.say("full\r")
        assert player.hear("full")[:3] == ["1", "1", "小 明"]
        player.say("restart")
        wait_for(lambda: player.hear("list") == ["1", "1", "小 明"])
    wait_for(lambda: "小 明 left" in server.log)


def test_a_control_counts_only_from_the_port_that_was_named():
    with arena() as game:
        player = connect(game, classic=True)
        game.freeze(player)
        start = where(player)
        game.server.receive([(classic.CONTROL.pack(1, 1, 0), ("127.0.0.1", 9))])
        game.server.receive([(classic.CONTROL.pack(1, float("nan"), 0), player.channel.address)])
        game.run(0.1)
        assert where(player) == start
        game.thaw(player)


def test_bad_and_taken_names_are_made_usable():
    with arena() as game:
        players = [connect(game, name, classic=True) for name in ("Ann", "ann", "\x1b\u202e")]
        game.run(0.1)
        assert [row.name for row in players[0].ranking] == ["Ann", "ann 2", "Player"]


def test_a_client_that_is_not_reading_gets_only_the_newest_list():
    with arena() as game:
        reader = connect(game, "away", classic=True)
        game.freeze(reader)
        reader.channel.inbox.clear()
        reader.channel.pipe.congested = True
        reader.get(Status).state = State.DEAD
        for name in "abc":
            game.join(name)
        assert lines_for(reader) == []
        reader.channel.pipe.congested = False
        game.run(0.1)
        assert lines_for(reader) == [b"die", b"list\t3\t2\ta\t3\tb\t4\tc"]
        game.thaw(reader)
