"""The host's settings: defaults, under a TOML file, under flags."""

import ipaddress
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from game.common.files import BACKSLASH_ADVICE, SettingsError, explain, read_toml
from game.engine.ecs.ruleset import Settings
from game.engine.mods.catalog import Catalog
from netcode.basics import DEFAULT_PORT

Origin = Annotated[str, Meta(pattern=r"^https?://[^/?#@\s]+/?$", max_length=150)]
SNAPSHOT_RATES = 10, 15, 20, 30, 40, 60


class ServerSettings(msgspec.Struct, forbid_unknown_fields=True, frozen=True):
    version: Literal[1] = 1
    host: str = ""  # every interface
    port: Annotated[int, Meta(ge=0, le=0xFFFF)] = DEFAULT_PORT
    public_url: Origin | None = None
    data: str | None = None
    seed: Annotated[int, Meta(ge=0)] | None = None
    mode: str = "eraser"
    bots: Annotated[int, Meta(ge=0, le=1000)] = 0
    max_players: Annotated[int, Meta(ge=1, le=30_000)] = 2000
    max_rooms: Annotated[int, Meta(ge=0, le=30_000)] = 2000
    snapshot_rate: int = 30
    mods: tuple[str, ...] = ()
    games: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    watch_mods: bool = False
    studio_files: str | None = None
    redis: str | None = None
    udp_host: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    drain_seconds: Annotated[float, Meta(ge=0, le=86_400)] = 180

    def __post_init__(self) -> None:
        try:
            for proxy in self.trusted_proxies:
                ipaddress.ip_network(proxy.strip(), strict=False)
        except ValueError as error:
            raise ValueError(f"trusted_proxies: {error}") from None
        try:
            ipaddress.ip_address(self.udp_host or 0)
        except ValueError as error:
            raise ValueError(f"udp_host: {error}") from None
        if self.snapshot_rate not in SNAPSHOT_RATES:
            raise ValueError(f"snapshot_rate: choose from {', '.join(map(str, SNAPSHOT_RATES))}")


class Configuration(msgspec.Struct, frozen=True):
    server: ServerSettings
    tables: dict[str, dict[str, Any]]  # of modes and mods, as the host wrote them

    def for_mods(self, catalog: Catalog) -> dict[str, Settings]:
        tables = _respell(self.tables, catalog.settings)
        for mod in tables.keys() & catalog.settings.keys():
            tables[mod] = _respell(tables[mod], catalog.settings[mod].__struct_fields__)
        return catalog.configure(tables)

    def check_names(self, catalog: Catalog, broken_mods: Collection[str]) -> None:
        """A mod that did not load keeps its table: the server is to start without it."""
        known = [*catalog.settings, *broken_mods]
        for name in _respell(self.tables, known):
            if name not in known:
                raise SettingsError(f"unknown table [{name}] (there are: {', '.join(known)})")
        if catalog.find_mode(self.server.mode) not in catalog.playable():
            modes = ", ".join(catalog.playable())
            raise SettingsError(f"mode: there is no {self.server.mode!r} (there are: {modes})")


def configure(*layers: Mapping[str, Any]) -> Configuration:
    """Later layers win, key by key."""
    own: dict[str, Any] = {}
    tables: dict[str, dict[str, Any]] = {}
    for layer in layers:
        for key, value in _respell(layer, [*ServerSettings.__struct_fields__, *tables]).items():
            if isinstance(value, dict) and key not in ServerSettings.__struct_fields__:
                old = _respell(tables.get(key, {}), value)
                tables[key] = old | value
            else:
                own[key] = value
    for key in ("host", "mode", "public_url", "udp_host"):
        if isinstance(own.get(key), str):
            own[key] = own[key].strip().lower()
    try:
        return Configuration(msgspec.convert(own, ServerSettings), tables)
    except msgspec.ValidationError as error:
        raise SettingsError(explain(error)) from None


def read_file(path: Path) -> dict[str, Any]:
    """Paths in the file are relative to its folder."""
    values = _respell(read_toml(path), ("data", "studio_files", "mods", "games", "events"))

    def beside(name: object) -> object:
        if isinstance(name, str) and re.search(r"[\x00-\x1f]", name.strip(" ")):
            raise SettingsError(f"{path}: {name!r} is no path, since {BACKSLASH_ADVICE}")
        return str(path.parent / Path(name.strip()).expanduser()) if isinstance(name, str) else name

    for key in values.keys() & {"data", "studio_files"}:
        values[key] = beside(values[key])
    for key in ("mods", "games", "events"):
        if isinstance(values.get(key), list):
            values[key] = [beside(name) for name in values[key]]
    return values


def _respell(values: Mapping[str, Any], known: Iterable[str]) -> dict[str, Any]:
    """The same values, with each key spelled as the known name that it differs from in case."""
    spellings = {name.casefold(): name for name in known}
    respelled: dict[str, Any] = {}
    for key, value in values.items():
        name = spellings.get(key.strip().casefold(), key)
        if name in respelled:
            raise SettingsError(f"{name} is set twice")
        respelled[name] = value
    return respelled
