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

# Usage: need_venv TARGET [FOLDER]. It installs again only when pyproject.toml has changed.
need_venv() {
    python=$(find_python)
    "$python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    "$python" scripts/environment.py "$@"
}

need_node_modules() {
    command -v npm >/dev/null || need_packages nodejs npm
    if ! cmp -s package.json node_modules/.installed; then
        npm install --silent --no-package-lock --no-audit --no-fund
        cp package.json node_modules/.installed
    fi
}

find_python() {
    for python in ${PYTHON:-python3 python3.15 python3.14 python3.13 python3.12 python3.11}; do
        if "$python" scripts/environment.py 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo "Eraser needs a 64-bit Python, 3.11 or newer. Install one, or name it in PYTHON." >&2
    return 1
}

GRAPHICS="libgl1 libgl1-mesa-dri libglu1-mesa libfontconfig1 libfreetype6"
