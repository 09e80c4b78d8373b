"""What both commands share: one-line errors, and the form of the log."""

import argparse
import logging
import sys
from pathlib import Path
from typing import NoReturn


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def program_name(package: str) -> str:
    """As it was typed."""
    name = Path(sys.argv[0]).stem
    return name if name.startswith("eraser") else f"python -m {package}"


def start_logging(level: int, label: str = "") -> None:
    logging.basicConfig(level=level, format=f"%(asctime)s {label}%(message)s", datefmt="%H:%M:%S")
    logging.getLogger("watchfiles").setLevel(logging.WARNING)
    # aiohttp logs a traceback for every stranger who speaks another protocol, or hangs up.
    logging.getLogger("aiohttp.server").addFilter(_is_not_bad_http)


def _is_not_bad_http(record: logging.LogRecord) -> bool:
    error = record.exc_info and record.exc_info[0]
    return not (
        error
        and (error.__module__ == "aiohttp.http_exceptions" or issubclass(error, ConnectionError))
    )
