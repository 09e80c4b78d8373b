"""Finding mods, telling their versions apart, and importing them."""

import codecs
import contextlib
import hashlib
import importlib.machinery
import importlib.metadata
import importlib.util
import logging
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from game.engine.advice import note_loading

log = logging.getLogger(__name__)
ENTRY_POINT_GROUP = "eraser.mods"
_OURS = "__eraser_mod__"  # marks the modules that were run from here


@dataclass(frozen=True)
class Source:
    """A file or a package's folder. An installed mod has its entry point's target instead."""

    name: str
    path: Path | None = None
    target: str | None = None
    author: str | None = None  # of a game from --games

    def files(self) -> list[Path]:
        path = self._root()
        return sorted(path.rglob("[!.]*.py")) if path.is_dir() else [path]

    def folder(self) -> Path:
        return path if (path := self._root()).is_dir() else path.parent

    def _root(self) -> Path:
        path = self.path
        if self.target:
            spec = importlib.util.find_spec(self.target.partition(":")[0])
            path = Path(spec.origin) if spec and spec.origin else None
        if path is None or not path.exists():
            raise FileNotFoundError("there is no such file, folder or module")
        return path.parent if path.name == "__init__.py" else path

    def version(self) -> str:
        """A digest of the code, the same whatever line ends and BOM an editor gave it."""
        digest = hashlib.sha256()
        for file in self.files():
            digest.update(b"\n".join(file.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()))
        return digest.hexdigest()[:8]

    def load(self) -> ModuleType:
        note_loading(self.files())
        if self.path is None:
            return importlib.import_module(str(self.target).partition(":")[0])
        file = self.path / "__init__.py" if self.path.is_dir() else self.path
        if self.author:  # so that a note can name a line of a file that the game imports
            note_loading(self.path.parent.glob("*.py"))
        name = self.name
        for known in list(sys.modules.values()):
            facts = getattr(known, "__dict__", {})
            if facts.get("__file__") == str(file) and _OURS not in facts:
                return known  # a test imported it, and will ask for these very classes
        if (other := sys.modules.get(name)) and not hasattr(other, _OURS):
            name = f"_mod_{name}"
        elif not name.isidentifier() or (not other and _belongs_to_another(name, file)):
            name = f"_mod_{name.replace('.', '_')}"
        # Bytecode is checked by whole seconds, so a cached copy could hide a quick second save.
        for each in self.files():
            with contextlib.suppress(OSError):
                Path(importlib.util.cache_from_source(str(each))).unlink()
        # Last, so that the files beside a mod can be imported and can hide nothing.
        sys.path.append(str(self.path.parent))
        before = set(sys.modules)
        try:
            return _run(name, file)
        finally:
            if self.author is not None:
                _forget_helpers(set(sys.modules) - before, name, self.path.parent)
            sys.path.remove(str(self.path.parent))


def discover(paths: Iterable[Path], installed: bool = True) -> list[Source]:
    """Installed mods by name, then each path in the order given; a folder's mods by name."""
    points = importlib.metadata.entry_points(group=ENTRY_POINT_GROUP) if installed else ()
    sources = [Source(p.name, target=p.value) for p in sorted(points, key=lambda p: p.name)]
    for given in paths:
        path = given.expanduser().resolve()
        if path.is_dir() and not (path / "__init__.py").exists():
            found = sorted(filter(is_mod, path.iterdir()), key=lambda p: p.name.casefold())
            if not found:
                log.warning("%s holds no mod. If each pupil has a folder in it, use --games", path)
        else:
            found = [path.parent if path.name == "__init__.py" else path]
        sources += [Source(each.stem, each) for each in found]
    return list(dict.fromkeys(sources))


def modules_of(module: ModuleType) -> list[ModuleType]:
    """A module and, if it is a package, those of its modules that have been imported."""
    inner = [each for name, each in sys.modules.items() if name.startswith(f"{module.__name__}.")]
    return [module, *inner]


def is_mod(path: Path) -> bool:
    if path.name.startswith((".", "_", "test_", "conftest")):
        return False
    return path.suffix.lower() == ".py" or (path / "__init__.py").exists()


def _forget_helpers(imported: set[str], mod: str, folder: Path) -> None:
    """Or the next pupil who has a file of the same name would get this one's."""
    helpers = []
    for name, module in [(each, sys.modules[each]) for each in imported]:
        facts = getattr(module, "__dict__", {})
        places = [facts.get("__file__"), *facts.get("__path__", ())]  # a folder may have no file
        is_beside = any(Path(each).is_relative_to(folder) for each in places if each)
        if is_beside and name.partition(".")[0] != mod:
            helpers.append(name)
    for name in helpers:
        del sys.modules[name]


def _belongs_to_another(name: str, file: Path) -> bool:
    """Whether this name is a library's: a mod called random.py must not hide the real one."""
    spec = importlib.util.find_spec(name)
    return bool(spec and spec.origin and Path(spec.origin).resolve() != file)


def _run(name: str, file: Path) -> ModuleType:
    for stale in [each for each in sys.modules if each.startswith(f"{name}.")]:
        del sys.modules[stale]
    loader = importlib.machinery.SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    vars(module)[_OURS] = True
    importlib.invalidate_caches()
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module
