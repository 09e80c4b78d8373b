"""Wrong room codes over HTTP, from a hall that shares one address."""

import itertools
import urllib.error
import urllib.request

from support.native import NativePlayer


def status(server, path):
    try:
        with urllib.request.urlopen(server.url + path) as answer:
            return answer.status
    except urllib.error.HTTPError as error:
        return error.code


def test_guessing_is_limited_and_tells_nothing_while_the_hall_plays_on(start_server):
    server = start_server()
    with NativePlayer(server, "Ann") as ann, NativePlayer(server, "Bo") as bo:
        ours, empty = [], []
        for player, codes in (ann, ours), (bo, empty):
            player.say("create-room", mode="paint")
            codes.append(player.hear("place", lambda place: place["room"])["room"]["code"])
        bo.say("leave-room")
        bo.hear("place", lambda place: not place["room"])
        assert status(server, f"/rooms/{empty[0]}") == 200

        paths = itertools.cycle(["/rooms/A{}", "/qr/A{}.svg"])
        answers = [status(server, next(paths).format(n)) for n in range(200)]
        assert set(answers[:100]) == {404} and answers[100:].count(429) > 80

        for known in f"/rooms/{ours[0]}", f"/qr/{ours[0]}.svg", "/rooms/pipeline-of-richer-pay":
            assert status(server, known) == 200
        # One wrong code comes back each second, so a right guess may just get through.
        guesses = [status(server, f"/rooms/{code}") for code in ["AAAA", empty[0]] * 3]
        assert guesses.count(429) >= 4
