#!/usr/bin/env bash
# Takes train.png from the real program, late in its second run on the spirals example.
# Needs `./dev build` and the Debian packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

if [[ ${1:-} != --on-display ]]; then
    exec xvfb-run --auto-servernum --server-args '-screen 0 1440x900x24' "$0" --on-display
fi

QT_QPA_PLATFORM=xcb "$here/../../build/release/bin/lehr" &
trap 'kill $!' EXIT
window=$(timeout 60 xdotool search --sync --onlyvisible --name cars)

fill_in() { # X Y TEXT
    xdotool mousemove "$1" "$2" click 1 key ctrl+a type "$3"
}

xdotool windowfocus --sync "$window" sleep 1 key alt+x sleep 0.5 key Down Down Down Return sleep 1
fill_in 200 826 10
xdotool key ctrl+r sleep 12
fill_in 200 485 'x / (1 + exp(-x))'
xdotool mousemove 765 300 click 1 mousemove 1439 899 key ctrl+r sleep 9
import -window root -depth 8 -strip "$here/train.png"
