"""Doodle, as its players and its host meet it."""

import pytest
from fontTools.ttLib import TTFont
from support.events import Page

import assets
from game.modes.doodle.words import plain, words_by_language, words_in
from server.host.preferences import HostPreferences
from server.host.word_filter import WordFilter
from server.testing.harness import Harness

WORDS = {"doodle": {"words": ["Crème brûlée/pudding"], "round_seconds": 120}}


@pytest.fixture
def table():
    """The artist has picked the word, and comes first."""
    with Harness(mode="doodle", endless=False, settings=WORDS) as game:
        pages = [Page(game, name, game.room.code) for name in ("Ann", "Bo", "Cy")]
        game.room.start()
        game.run(0.5)
        pages.sort(key=lambda page: not question(page)["answers"])
        pages[0].ask("answer", question=question(pages[0])["number"], index=0)
        yield game, *pages


def question(page):
    return page.last("hud").get("question")


def guess(page, text):
    return page.ask("type-answer", question=question(page)["number"], text=text)


def points(game):
    return {row.name: row.score for row in game.match.standings(exact=True)}


@pytest.mark.parametrize(
    "typed", ["creme brulee", " CRÈME-BRÛLÉE! ", "ｃｒｅｍｅｂｒｕｌｅｅ", "A pudding"]
)
def test_a_guess_counts_whatever_its_case_accents_or_spaces(table, typed):
    game, artist, quick, slow = table
    guess(quick, typed)
    game.run(35)
    guess(slow, "tree"), guess(slow, typed)
    scores = [points(game)[page.place["name"]] for page in (quick, slow, artist)]
    assert scores == pytest.approx([99, 74, 87], abs=1)


def test_the_word_reaches_nobody_but_the_artist_until_guessing_is_over(table):
    game, artist, near, other = table
    projector, sent = Page.of_host(game), []
    projector.ask("watch-room", code=game.room.code)
    for page in other, projector:
        page.send = lambda *messages, send=page.send: sent.extend(messages) or send(*messages)
    for typed in "my creme brulee", "creme brule", "banana", "creme brulee":
        guess(near, typed)
    snapshots = b"".join(each for each in sent if isinstance(each, bytes))
    assert b"banana" in snapshots and b"creme" not in snapshots
    assert artist.has_heard("brûlée") and question(artist) is None
    assert not any(page.has_heard("brûlée") for page in (near, other, projector))
    game.run(70)
    assert projector.has_heard("brûlée")


def test_the_host_wipes_a_drawing_and_skips_its_artist_who_earns_nothing(table):
    game, artist, bo, _ = table
    artist.ask("draw", sheet=artist.last("drawing")["sheet"], stroke=1, points=[[1, 1]])
    assert bo.last("drawing")["pieces"]
    guess(bo, "pudding")
    host = Page.of_host(game)
    host.ask("watch-room", code=game.room.code)
    host.ask("skip", turn=host.last("hud")["turn"]["number"], settle=1.5)
    assert bo.last("drawing")["pieces"] == [] and points(game)[artist.place["name"]] == 0
    assert bo.last("hud")["turn"]["name"] != artist.place["name"]


def test_a_round_goes_on_past_a_leaver_and_an_idler_and_ends_in_time(table):
    game, artist, bo, _ = table
    artist.ask("leave-room")
    game.run_until(lambda: game.results, 120)
    turns = {each["turn"]["name"] for each in bo.heard if each.get("turn")}
    assert turns == {"Ann", "Bo", "Cy"} and len(game.results) == 3


def test_a_latecomer_sees_the_blanks_and_gets_no_field_to_type_in(table):
    game, _, guesser, _ = table
    late = Page(game, "Late", game.room.code)
    game.run(0.5)
    assert question(late) == question(guesser) | {"typed": False}


def test_a_room_starts_with_its_makers_language():
    with Harness() as game:
        ann = Page(game, "Ann")
        ann.ask("create-room", mode="doodle", language="zh-TW")
        assert (ann.room["choices"], ann.room["missing"]) == ({"language": "zh-TW"}, 2)


def test_every_word_can_be_shown_typed_and_told_from_the_others():
    glyphs = TTFont(assets.FOLDER / "fonts" / "EraserSans.otf").getBestCmap()
    word_filter = WordFilter(HostPreferences().words)
    for words in words_by_language().values():
        spellings = [spelling for word in words for spelling in word.spellings]
        assert len(words) > 200 and len(set(map(plain, spellings))) == len(spellings)
        assert not list(filter(word_filter.objects_to_text, spellings))
        assert not [each for each in "".join(spellings) if ord(each) not in glyphs]
    assert any(word.is_guessed_by("飞机") for word in words_by_language()["zh-TW"])
    assert not words_in(["ant"])[0].is_given_away_by("elephant")
    assert words_in([" hot  dog / ", "", "?"])[0].blanks == "_ _ _ / _ _ _"
