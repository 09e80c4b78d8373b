"""`python -m game`: flags in, window out."""

import argparse
import logging
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlsplit

from game.client.connection import Connection, Options
from game.client.net.address import parse_address, split_name
from game.client.preferences import PreferencesFile
from game.client.problem import Problem
from game.client.translations import Translations, best_language, system_language
from game.common import admin
from game.common.command_line import Parser, program_name, start_logging
from game.common.folders import data_folder
from game.common.languages import read_languages
from game.engine.mods.problems import ModProblems
from game.engine.mods.watchdog import Watchdog
from game.loading import load_mods
from game.new_mod import write_new_mod
from game.views.launch import run_window
from netcode.transport.conditioner import Conditions

NO_WINDOW = 3  # With this exit code, the launchers for Windows start a server instead.


def _up_to(most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 <= (value := float(text.strip().removesuffix("%").removesuffix("ms"))) <= most:
            raise argparse.ArgumentTypeError(f"{text} is not between 0 and {most}")
        return value

    return number


def _socket_url(text: str) -> str:
    url = text.strip() if "://" in text else f"ws://{text.strip()}"
    parts = urlsplit(url)
    if parts.scheme not in ("ws", "wss") or not parts.hostname or parts.port == 0:
        raise argparse.ArgumentTypeError(f"{text} is not like ws://localhost:8765")
    return url


def make_parser() -> Parser:
    parser = Parser(prog=program_name("game"), description="Play Eraser.", allow_abbrev=False)
    add = parser.add_argument
    add("address", nargs="*", metavar="NAME@HOST:PORT", help="join at once")
    add("--solo", nargs="?", const="", metavar="MODE", help="play against bots")
    add("--mods", type=Path, action="append", metavar="PATH", help="a mod or a folder; repeatable")
    add("--new-mod", metavar="NAME", help="write a small game and its test, to make your own")
    add("--lang", metavar="CODE", help="the language, such as de or zh-TW")
    add("--lag", type=_up_to(1000), default=0, metavar="MS", help="add this much round trip")
    add("--loss", type=_up_to(90), default=0, metavar="PERCENT", help="lose packets, each way")
    add("--controller", type=_socket_url, metavar="URL", help="an external controller's WebSocket")
    return parser


def main() -> int:
    parser = make_parser()
    flags = parser.parse_args()
    typed = " ".join(flags.address)  # a name with a space needs no quotes
    if typed and flags.solo is not None:
        parser.error("give an address or --solo, not both")
    if flags.new_mod is not None:
        try:
            print(write_new_mod(flags.new_mod, Path(), parser.prog))
        except (ValueError, OSError) as error:
            parser.exit(1, f"{parser.prog}: {error}\n")
        return 0
    start_logging(logging.INFO)
    admin_password = admin.take_chosen_password()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    file = PreferencesFile()
    languages = read_languages(data_folder())
    if flags.lang and not best_language(flags.lang, languages):
        parser.error(f"there is no language {flags.lang} (there are: {', '.join(languages)})")
    say = Translations(flags.lang or file.values.language or system_language(), languages)
    conditions = Conditions(flags.lag, loss=flags.loss) if flags.lag or flags.loss else None
    try:
        with ModProblems() as problems, Watchdog():
            loader = load_mods(flags.mods or ())
            options = Options(
                loader,
                conditions,
                controller=flags.controller,
                problems=problems,
                admin_password=admin_password,
            )
            connection = None
            if flags.solo is not None:
                name = split_name(file.values.address)[0] or say("start.you")
                connection = Connection.alone(name, options, flags.solo)
            elif typed:
                connection = Connection(parse_address(typed), options)
                connection.wait_for_answer()
            run_window(options, file, say, connection, typed or file.values.address)
    except Problem as problem:
        print(f"{parser.prog}: {say.explain(problem)}", file=sys.stderr)
        return NO_WINDOW if problem.key.startswith("window.") else 1
    except KeyboardInterrupt:
        pass
    return 0


if __name__ == "__main__":
    sys.exit(main())
