"""Pins the Studio's files to those in node_modules: python -m scripts.make_pins

Change a version in package.json or in WHEELS, run scripts/test once to install it, and then this.
"""

import hashlib
import json
import re
import tempfile
from pathlib import Path

from server.studio.runtime import fetching

MODULES = Path(__file__).parent.parent / "node_modules"
PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
EDITOR = "autocomplete", "commands", "lang-python", "language", "search", "state", "view"
WHEELS = "msgspec==0.23.0", "numpy==2.6.0"


def pin(package: str, path: str) -> dict[str, str]:
    version = json.loads((MODULES / package / "package.json").read_bytes())["version"]
    digest = hashlib.sha256((MODULES / package / path).read_bytes()).hexdigest()
    return {"package": package, "version": version, "path": path, "sha256": digest}


def module_of(package: str) -> str:
    exports = json.loads((MODULES / package / "package.json").read_bytes())["exports"]
    return str(exports.get(".", exports)["import"]).removeprefix("./")


def main() -> None:
    packages = [f"@codemirror/{name}" for name in EDITOR]
    for package in packages:  # which grows by what each imports
        code = (MODULES / package / module_of(package)).read_text("utf-8")
        imported = re.findall(fetching.IMPORT, code)
        packages += dict.fromkeys(name for _, name in imported if name not in packages)
    pins = [pin("pyodide", path) for path in PYODIDE]
    pins += (pin(package, module_of(package)) for package in sorted(packages))
    with tempfile.TemporaryDirectory() as folder:
        for requirement in WHEELS:
            fetching.download_wheel(requirement, Path(folder))
        for wheel in sorted(Path(folder).iterdir()):
            name, version, *_ = wheel.name.split("-")
            digest = hashlib.sha256(wheel.read_bytes()).hexdigest()
            pins.append({"package": name, "version": version, "path": wheel.name, "sha256": digest})
    lines = ",\n".join(f"  {json.dumps(each)}" for each in pins)
    fetching.PINS.write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    main()
