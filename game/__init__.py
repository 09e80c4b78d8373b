"""The engine, the game modes and the desktop client. Only `api` and `components` are public."""

import os
import sys

# `python -m game` and `-m server` put the working folder first on the path, where a pupil's
# random.py would hide Python's own. Unless it is the checkout, it goes last. pathlib would come
# too late, since it imports more.
if sys.argv[:1] == ["-m"] and sys.path[0] == os.getcwd() != os.path.dirname(__path__[0]):  # noqa: PTH109, PTH120
    sys.path.append(sys.path.pop(0))
