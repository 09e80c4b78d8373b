"""The engine, the game modes and the desktop client. Only `api` and `components` are public."""

import os
import sys

# `python -m game` and `-m server` put the working folder first on the path, where a pupil's
# random.py would hide Python's own. It goes last, before anything imports one.
if sys.argv[:1] == ["-m"] and sys.path[0] == os.getcwd():  # noqa: PTH109 (pathlib imports more)
    sys.path.append(sys.path.pop(0))
