"""Makes this folder's data. Run in a checkout of fe1e069: PYTHONPATH=.:tests python make.py FOLDER"""

import json
import sys
from pathlib import Path

from support.boomcar import Driver
from support.driving import drive, race
from support.events import Page

from server.host.preferences import HostFile
from server.storage.database import Database
from server.storage.replays import Replays
from server.testing.harness import Harness

folder = Path(sys.argv[1])
database = Database(folder)


def make_event(host, code, format_, rounds):
    plan = {"code": code, "name": code.title(), "format": format_, "rounds": rounds}
    assert host.ask("create-event", plan=plan) is None


def play(game, host, start):
    assert host.ask(start) is None
    game.run(9)
    host.ask("end-round")
    game.run(2)


def describe(host, code):
    host.ask("follow-event", code=code)
    host.ask("get-results", code=code)
    return {"event": host.event, "csv": host.last("results")["csv"]}


with Harness(settings={"race": {"laps": 1}}) as game:
    services = game.server.services
    services.records._save = database.save
    services.replays = Replays((), database.save)
    (driver,) = race(game, "Ann")
    drive(game, [driver], 60, until=lambda: "hud.finished" in driver.hud)
    game.leave(driver)
    for name, seconds in ("Ann", 4), ("王小明", 2):
        page = Page(game, name, "arena")
        game.run(seconds)
        page.ask("leave")

    host = Page(game, features=["cups"])
    host.ask("set-admin", password=game.password)
    races = [{"mode": "race", "groups": 2}]
    make_event(host, "done", "knockout", races * 3)
    winner = Page(game, "Winner", "done")
    host.ask("fill-event", players=6)
    play(game, host, "game-start")
    host.ask("finish-event")

    make_event(host, "cup", "cup", [*races, {"mode": "eraser"}, {"mode": "paint"}])
    names = ["Ann", "王小明", "Removed", "Leaver", "Robbed", "New phone", "Offered"]
    pages = {name: Page(game, name, "cup") for name in names}
    Driver(game, "Program", "cup")
    host.ask("fill-event", players=10)
    play(game, host, "game-start")
    play(game, host, "game-rise")
    host.ask("kick-entrant", id=3)
    pages["Leaver"].ask("leave-room")
    pages["Robbed"].ask("leave-room")
    pages["thief"] = Page(game, "Robbed", "cup")
    pages["old phone"] = pages["New phone"]
    for name, id_ in ("New phone", 6), ("Offered", 7):
        pages[name].vanish()
        host.ask("release-entrant", id=id_)
    pages["New phone"] = Page(game, "New phone", "cup")
    host.ask("lock-event", locked=True)

    facts = {
        "events": {code: describe(host, code) for code in ("done", "cup")},
        "tokens": {name: page.token for name, page in (pages | {"Winner": winner}).items()},
        "records": {
            board: [[row.place, row.id, row.name, row.score] for row in services.records.standings(board)]
            for board in ("eraser", "race/track=meadow")
        },
        "hostPass": host.overview["hostPass"],
    }
    for code, state in game.stored_events.items():
        database.save_event(code, state)
    file = HostFile(folder / "host.json")
    file.values = game.server.controls.preferences
    file.values.join_password, file.values.filter_names = "Blue Fox", True
    file.values.words.append("teacher")
    file.save()
    file.close()
database.close()
(folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False), "utf-8")
