# Shared by scripts/play and scripts/test, which source it from the project's folder.

# Usage: need_packages PACKAGE... Installs Debian packages as root, and otherwise names them.
need_packages() {
    if ! command -v dpkg-query >/dev/null; then
        echo "Not on Debian, so this cannot check for the equivalents of: $*" >&2
        return
    fi
    missing=""
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    if [ "$(id -u)" != 0 ]; then
        echo "Some packages are missing. Install them with: sudo apt-get install$missing" >&2
        return
    fi
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# Usage: need_venv TARGET. Installs into .venv, and again only when pyproject.toml has changed.
need_venv() {
    if [ ! -x .venv/bin/pip ]; then
        python=$(find_python)
        "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
        "$python" -m venv --clear .venv
    fi
    stamp=".venv/installed$(echo "$1" | tr -cd a-z)"
    if ! cmp -s pyproject.toml "$stamp"; then
        echo "Installing into .venv, which takes a minute the first time" >&2
        .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$1"
        cp pyproject.toml "$stamp"
    fi
}

need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    if ! cmp -s package.json node_modules/.installed; then
        npm install --silent --no-package-lock --no-audit --no-fund
        cp package.json node_modules/.installed
    fi
}

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null
        then
            echo "$python"
            return
        fi
    done
    echo "Eraser needs Python 3.11, 3.12 or 3.13. Install one, or name it in PYTHON." >&2
    return 1
}

GRAPHICS="libgl1 libgl1-mesa-dri libglu1-mesa libfontconfig1 libfreetype6"
