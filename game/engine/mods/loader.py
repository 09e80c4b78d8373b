"""Turns mod files into a catalog. A mod that fails changes nothing, and gets one message."""

import logging
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from game.engine.ecs.component import Component
from game.engine.ecs.ruleset import HandlerEntry, is_built_in
from game.engine.ecs.template import Template, recording
from game.engine.media.mod_file import ModFile
from game.engine.mods.catalog import Catalog, ClassGame, Edit
from game.engine.mods.class_games import discover_games
from game.engine.mods.mod import Mod
from game.engine.mods.review import check_file_name, review
from game.engine.mods.sources import Source, discover, modules_of
from game.engine.world.hints import hint_for
from netcode.protocol.snapshot import LARGEST_STATE

log = logging.getLogger(__name__)


class ModError(Exception):
    """Something is wrong with a mod as a whole, and not with one of its lines."""


@dataclass(frozen=True)
class _Loaded:
    version: str
    folder: Path
    setup: Callable[[Mod], object]
    components: tuple[type[Component], ...]
    modules: dict[str, ModuleType]
    about: str  # the first line of its docstring
    templates: dict[str, Template]  # what it gave to esper at its import, and in its first setup


class Loader:
    def __init__(
        self,
        components: ModuleType,
        built_in: Mapping[str, ModuleType],
        read_file: Callable[[Path], ModFile],
        paths: Iterable[Path],
        installed: bool,
        options_on: bool = False,
        games: Iterable[Path] = (),
    ) -> None:
        """`built_in` are the mods that come first, by name. With `options_on`, the user's optional
        mods start on. Each folder of `games` has a folder for each pupil."""
        self._options_on, self._read_file = options_on, read_file
        self.paths, self.game_folders = list(paths), list(games)
        self._components, self._built_in = components, built_in
        self.problems: dict[Source, str] = {}
        self._installed = installed
        self._working: dict[Source, _Loaded] = {}
        self.catalog = self._build(lambda catalog: None)
        self._check_modes()

    def reload(self, check: Callable[[Catalog], object] = lambda catalog: None) -> bool:
        """Loads the mods that changed, and says whether any did. A new version that fails, or
        makes `check` raise, leaves the old one running."""
        catalog = self._build(check)
        new, old = ((each.versions, each.files) for each in (catalog, self.catalog))
        if new == old:
            return False
        self.catalog = catalog
        self._check_modes()
        return True

    def _check_modes(self) -> None:
        catalog = self.catalog
        named = {edit.mode for edit in catalog.edits} | {entry.mode for entry in catalog.handlers}
        for mode in named - {None, *catalog.modes}:
            log.warning("A mod is written for the mode %r, which does not exist", mode)

    def _build(self, check: Callable[[Catalog], object]) -> Catalog:
        catalog = Catalog()
        _declare(catalog, _components_in(vars(self._components).values()))
        for name, module in self._built_in.items():
            _declare(catalog, _components_in(vars(module).values()))
            module.setup(Mod(name, catalog, Path(), self._read_file))
        sources = [
            replace(each, name=f"my_{each.name}") if each.name in self._built_in else each
            for each in discover(self.paths, self._installed)
        ]
        catalog = self._with_mods(catalog, [*sources, *discover_games(self.game_folders)], check)
        catalog.optional = {
            mod: self._options_on and mod in catalog.versions for mod in catalog.optional
        }
        return catalog

    def _with_mods(
        self, catalog: Catalog, sources: list[Source], check: Callable[[Catalog], object]
    ) -> Catalog:
        for source in sources:
            old = self._working.get(source)
            try:
                if source.name in catalog.versions:
                    raise ModError(f"there is already a mod named {source.name}: rename this one")
                loaded = _load(source, old, catalog)
                extended = self._apply(catalog, source, loaded)
                if loaded is not old:
                    check(extended)
                    review(source, {kind.__name__ for kind in extended.components.values()})
                    log.info("Loaded the mod %s (%s)", source.name, loaded.version)
                catalog, self._working[source] = extended, loaded
                self.problems.pop(source, None)
            except (Exception, SystemExit) as error:
                kept = old and self._apply_if_possible(catalog, source, old)
                self._report(source, error, "Keeping the old version" if kept else "Skipping it")
                catalog = kept or catalog
        return catalog

    def _apply(self, catalog: Catalog, source: Source, loaded: _Loaded) -> Catalog:
        extended = catalog.copy()
        extended.versions[source.name] = loaded.version
        extended.paths[source.name] = [str(each.__file__) for each in loaded.modules.values()]
        if source.author is not None:
            extended.class_games[source.name] = ClassGame(source.author, loaded.about)
        _declare(extended, loaded.components)
        with recording(source.name) as at_setup:
            loaded.setup(Mod(source.name, extended, loaded.folder, self._read_file))
        if source.author is not None:
            _check_keeps_to_itself(extended, source.name)
        loaded.templates.setdefault("setup", at_setup)  # or saving another mod would restart these
        extended.templates += (each for each in loaded.templates.values() if each.parts)
        extended.modules |= loaded.modules
        return extended

    def _apply_if_possible(
        self, catalog: Catalog, source: Source, loaded: _Loaded
    ) -> Catalog | None:
        try:
            return self._apply(catalog, source, loaded)
        except (Exception, SystemExit):
            return None  # it depended on another mod that has changed

    def _report(self, source: Source, error: BaseException, outcome: str) -> None:
        problem = _describe(source, error)
        if self.problems.get(source) != problem:
            log.error("%s. %s.", problem.rstrip("."), outcome)
        self.problems[source] = problem


def _load(source: Source, old: _Loaded | None, catalog: Catalog) -> _Loaded:
    version = source.version()
    # A mod that imported another's component must run again when that one has been reloaded.
    current = {(kind.__module__, kind.__name__): kind for kind in catalog.components.values()}
    if (
        old
        and old.version == version
        and all(current.get((k.__module__, k.__name__), k) is k for k in old.components)
    ):
        return old
    check_file_name(source.path)
    with recording(source.name) as at_import:
        module = source.load()
    setup = getattr(module, (source.target or "").partition(":")[2] or "setup", None)
    if not callable(setup):
        raise ModError("no setup(mod) function")
    modules = {each.__name__: each for each in modules_of(module)}
    found = (value for each in modules.values() for value in vars(each).values())
    about = (module.__doc__ or "").strip().partition("\n")[0]
    components = _components_in(found)
    return _Loaded(
        version, source.folder(), setup, components, modules, about, {"import": at_import}
    )


def _check_keeps_to_itself(catalog: Catalog, mod: str) -> None:
    if not (own := catalog.modes_of(mod)):
        raise ModError("this is no game, since its setup never calls mod.add_mode")
    parts: list[Edit | HandlerEntry] = [*catalog.edits, *catalog.handlers]
    for other in {each.mode for each in parts if each.mod == mod}.difference([None, *own]):
        raise ModError(f'a game of the class cannot change another. Leave out mode="{other}"')


def _components_in(values: Iterable[object]) -> tuple[type[Component], ...]:
    kinds = (v for v in values if isinstance(v, type) and issubclass(v, Component))
    return tuple(dict.fromkeys(kind for kind in kinds if kind is not Component))


def _declare(catalog: Catalog, kinds: Collection[type[Component]]) -> None:
    for kind in kinds:
        catalog.components[f"{kind.__module__}.{kind.__name__}"] = kind
    layouts = (kind._layout for kind in kinds if kind._layout and not is_built_in(kind))
    if sum(layout.largest_size for layout in layouts) > LARGEST_STATE:
        raise ModError(f"a mod's replicated components together must fit {LARGEST_STATE} bytes")


def _describe(source: Source, error: BaseException) -> str:
    """`file, line N: cause`, naming the last line of the mod's own that ran."""
    if isinstance(error, SyntaxError) and error.filename:
        return f"{error.filename}, line {error.lineno}: {type(error).__name__}: {error.msg}"
    where = str(source.path or source.target)
    root = str(source.path or str(source.target).partition(":")[0].partition(".")[0])
    frames = [f for f in traceback.extract_tb(error.__traceback__) if root in f.filename]
    if not frames:
        return f"{where}: {error}"
    cause = f"{type(error).__name__}: {error}{hint_for(error)}"
    return f"{frames[-1].filename}, line {frames[-1].lineno}: {cause}"
