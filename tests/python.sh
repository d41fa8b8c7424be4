#!/usr/bin/env bash
# Runs Python with the packages of requirements.txt, which the first call installs into the user's cache.
set -euo pipefail
requirements=$(dirname "$(readlink -f "$0")")/requirements.txt
environment=${XDG_CACHE_HOME:-$HOME/.cache}/lehr-tests/python
mkdir -p "$environment"
(
    flock 9 # Tests run side by side.
    if ! cmp -s "$requirements" "$environment/installed.txt"; then
        python3 -m venv "$environment"
        "$environment/bin/pip" install --quiet --no-compile --requirement "$requirements"
        cp "$requirements" "$environment/installed.txt"
    fi
) 9>"$environment/lock" >&2
exec "$environment/bin/python" "$@"
