"""The orders of a whole match, which a browser's worker and this Python can both be given."""

import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from benchmarks.load import CIRCLING
from netcode.basics import TICK_RATE
from netcode.compiled import kernel, machine_code
from netcode.protocol import inputs, worker
from server.studio.playing import compiling
from server.worker.compiling import RemoteCompiler
from server.worker.runner import Runner

PERIOD, ALL_EARLIER = 4, 0xFFFFFFFF
# Gives each list of orders to a new sandbox, and waits for its report.
IN_A_PAGE = """async () => {
  const { Sandbox } = await import("/web/sandbox/sandbox.js");
  const { files } = await (await fetch("/studio/state")).json();
  let answer;
  window.notes = [];
  const sandbox = new Sandbox(files, (kind, value) => {
    if (kind === "note" || kind === "end") notes.push(value);
    if (kind === "report") answer(new TextDecoder().decode(value));
    if (kind === "end") answer("");
  });
  const ask = (orders) => new Promise((done) => {
    answer = done;
    sandbox.post(new TextEncoder().encode(orders));
  });
  window.replay = async (lists) => {
    const [reports, began] = [[], performance.now()];
    for (const orders of lists) if (!sandbox.hasEnded) reports.push(await ask(orders));
    return [reports, (performance.now() - began) / 1000];
  };
}"""


class Replayed(NamedTuple):
    reports: list[worker.Report]
    seconds: float  # of all but the first second's steps
    modules: int = 0  # of WebAssembly, which a sandbox asks for only once


def load_of(folder: Path) -> worker.Load:
    files = [path for path in sorted(folder.iterdir()) if path.is_file()]
    texts = {p.name: p.read_text("utf-8") for p in files if p.suffix in (".py", ".txt", ".csv")}
    return worker.Load(texts, [path.name for path in files if path.name not in texts])


def match_orders(number: int, players: int, seconds: int, seed: int) -> list[list[worker.Order]]:
    """Each player runs in circles, aims where they go, and holds the button half of the time."""
    ids = range(1, players + 1)
    seats = [worker.SeatFacts(n, f"player{n}", False, "", None, False, False) for n in ids]
    watching: list[worker.Action] = [worker.Watch(n, n, 0) for n in ids]
    first = worker.Step(number, watching, 0, False, False, [], [])
    lists: list[list[worker.Order]] = [[worker.Begin(number, {}, None, seed, PERIOD, seats), first]]
    for step in range(seconds * TICK_RATE // PERIOD):
        tick, actions = 1 + step * PERIOD, list[worker.Action]()
        for n in ids:
            turn = (n * 97 + step * (1 + n % 3)) % len(CIRCLING)
            stick = inputs.pack(*CIRCLING[turn], (step // 30 + n) % 2, turn / 40) * PERIOD
            head = inputs.HEADER.pack(1, step + 1, tick, ALL_EARLIER, tick + PERIOD)
            actions.append(worker.Steer(n, head + stick + inputs.END))
        lists.append([worker.Step(number, actions, PERIOD, False, False, [], [])])
    return [*lists, [worker.Close(number)]]


def replay_here(load: worker.Load, lists: list[list[worker.Order]]) -> Replayed:
    """With machine code, as a server has."""
    texts = [msgspec.json.encode(each) for each in lists]
    with tempfile.TemporaryDirectory() as folder:
        runner = Runner(Path(folder), RemoteCompiler(lambda module: None))
        runner.handle(msgspec.json.encode([load]))
        kernel.compile_all_soon()
        machine_code.finish()
        reports = list(map(runner.handle, texts[: TICK_RATE // PERIOD]))
        began = time.perf_counter()
        reports += map(runner.handle, texts[TICK_RATE // PERIOD :])
        seconds = time.perf_counter() - began
    return Replayed([msgspec.json.decode(each, type=worker.Report) for each in reports], seconds)


def replay_in(page: Any, load: worker.Load, lists: list[list[worker.Order]]) -> Replayed:
    """The page has run IN_A_PAGE. The time includes passing the messages."""

    def give(some: list[list[worker.Order]]) -> Replayed:
        texts = [msgspec.json.encode(each).decode() for each in some]
        answers, seconds = page.evaluate("(lists) => replay(lists)", texts)
        if "" in answers:
            raise RuntimeError(page.evaluate("notes"))
        return Replayed(
            [msgspec.json.decode(each, type=worker.Report) for each in answers], seconds
        )

    wanted = give([[load]]).reports[0].wanted
    modules = {name: compiling.compile_soon(name).result() for name in wanted}
    if not all(modules.values()):
        raise RuntimeError("not all was compiled")
    give([[worker.Compiled(*each) for each in modules.items()]])
    opening, rest = give(lists[: TICK_RATE // PERIOD]), give(lists[TICK_RATE // PERIOD :])
    return Replayed(opening.reports + rest.reports, rest.seconds, len(modules))
