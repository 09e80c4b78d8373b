"""`python -m server.studio FOLDER` fetches the Studio's files, for a host that has no internet."""

import argparse
import sys
from pathlib import Path

from server.studio.runtime.fetching import FetchError, gather


def main() -> int:
    parser = argparse.ArgumentParser("python -m server.studio", description=__doc__)
    parser.add_argument("folder", type=Path, help="give it to the server with --studio-files")
    try:
        gather(parser.parse_args().folder, True, lambda done, of: None)
    except FetchError as error:
        print(f"Cannot fetch {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
