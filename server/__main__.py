"""`python -m server`: flags in, server out."""

import argparse
import gc
import logging
import sys
from pathlib import Path

from game.common.command_line import Parser, program_name, start_logging


def make_parser() -> Parser:
    parser = Parser(
        prog=program_name("server"),
        description="Host Eraser. Flags win over the settings file.",
        argument_default=argparse.SUPPRESS,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--host", help="the address to listen on (default: all)")
    add("--port", type=int, help="for TCP and UDP (default: 20000; 0 picks a free one)")
    add(
        "--public-url", metavar="URL", help="the link to hand out (default: this machine's address)"
    )
    add("--data", metavar="DIR", help="where records are kept (default: your data folder)")
    add("--config", metavar="FILE", type=Path, help="a TOML settings file")
    add("--seed", type=int, help="makes the game's randomness repeatable")
    add("--mode", help="the arena's game (default: eraser)")
    add("--bots", metavar="N", type=int, help="computer players (default: 0)")
    add("--bullets", metavar="N", type=int, help="bullets in Eraser (default: 500)")
    add("--mods", metavar="PATH", action="append", help="a mod or a folder of mods; repeatable")
    add("--games", metavar="DIR", action="append", help="a folder with a folder for each pupil")
    add("--event", metavar="FILE", dest="events", action="append", help="an event; repeatable")
    add("--watch-mods", action="store_true", help="reload a mod when its file is saved")
    add("--open-console", action="store_true", help="open the console in a browser at once")
    add("--studio-files", metavar="DIR", help="take the Studio's files from here, and fetch none")
    add("--redis", metavar="URL", help="join other servers, as in redis://localhost")
    add("--udp-host", metavar="IP", help="where UDP reaches this server, if not at its proxy")
    add(
        "--trusted-proxy",
        metavar="IP",
        dest="trusted_proxies",
        action="append",
        help="believe its X-Forwarded-For; repeatable",
    )
    add("--solo-child", action="store_true", help=argparse.SUPPRESS)  # internal
    add("--child", action="store_true", help=argparse.SUPPRESS)  # internal
    return parser


def main() -> int:
    parser = make_parser()
    flags = vars(parser.parse_args())
    gc.disable()  # Loading makes little garbage, and looking for it takes a tenth of the start.
    import asyncio

    from game.common.files import SettingsError
    from server import settings
    from server.serve import serve
    from server.storage.database import DatabaseError
    from server.transport.sockets import PortError

    config, solo = flags.pop("config", None), flags.pop("solo_child", False)
    child = flags.pop("child", False) or solo
    opens_console = flags.pop("open_console", False)
    start_logging(logging.INFO, "server: " if child else "")
    if "bullets" in flags:
        flags["eraser"] = {"bullets": flags.pop("bullets")}
    try:
        configuration = settings.configure(settings.read_file(config) if config else {}, flags)
        asyncio.run(serve(configuration, solo, child, opens_console))
    except (SettingsError, PortError, DatabaseError) as error:
        print(f"{parser.prog}: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
