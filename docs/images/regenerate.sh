#!/usr/bin/env bash
# Takes train.png from the real program, late in its second run of the example it opens on.
# Needs `./dev build` and the Debian packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

if [[ ${1:-} != --on-display ]]; then
    exec xvfb-run --auto-servernum --server-args '-screen 0 1440x900x24' "$0" --on-display
fi

QT_QPA_PLATFORM=xcb "$here/../../build/release/bin/lehr" &
trap 'kill $!' EXIT
window=$(timeout 60 xdotool search --sync --onlyvisible --name 'cars.*Lehr')
xdotool windowfocus --sync "$window" mousemove 1439 899 sleep 2 key ctrl+r sleep 13 key ctrl+r sleep 9
import -window root -depth 8 -strip "$here/train.png"
