"""Wrong room codes over HTTP, from a hall that shares one address."""

import functools
import itertools
import urllib.error
import urllib.request

import pytest
from support.native import NativePlayer

FROM_THE_HALL = {"X-Forwarded-For": "192.0.2.7"}


def status(server, path):
    try:
        request = urllib.request.Request(server.url + path, headers=FROM_THE_HALL)
        with urllib.request.urlopen(request) as answer:
            return answer.status
    except urllib.error.HTTPError as error:
        return error.code


@pytest.mark.parametrize("is_a_hall", [True, False], ids=["a hall", "a tunnel"])
def test_guessing_is_limited_and_tells_nothing_while_the_hall_plays_on(start_server, is_a_hall):
    server = start_server(settings='trusted_proxies = ["127.0.0.1"]' if is_a_hall else "")
    player = functools.partial(NativePlayer, server, additional_headers=FROM_THE_HALL)
    with player("Ann") as ann, player("Bo") as bo:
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

        assert status(server, "/rooms/pipeline-of-richer-pay") == 200
        known = [status(server, f"/rooms/{ours[0]}"), status(server, f"/qr/{ours[0]}.svg")]
        known += [status(server, f"/rooms/{ours[0]}") for _ in range(4)]
        assert (429 not in known) == is_a_hall, "a tunnel's visitors vouch for nobody"
        # One wrong code comes back each second, so a right guess may just get through.
        guesses = [status(server, f"/rooms/{code}") for code in ["AAAA", empty[0]] * 3]
        assert guesses.count(429) >= 4
