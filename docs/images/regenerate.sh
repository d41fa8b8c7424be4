#!/usr/bin/env bash
# Takes the guide's pictures from the real program, on its own examples.
# Needs `./dev build` and the Debian packages xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")

if [[ ${1:-} != --on-display ]]; then
    exec xvfb-run --auto-servernum --server-args '-screen 0 1448x940x24' "$0" --on-display
fi

settings=$(mktemp -d)
program=
trap 'kill $program; rm -rf "$settings"' EXIT

start() { # TITLE [FILE]
    [[ -z $program ]] || kill "$program"
    XDG_CONFIG_HOME=$(mktemp -d -p "$settings") QT_QPA_PLATFORM=xcb "$here/../../build/release/bin/lehr" "${@:2}" &
    program=$!
    sleep 3
    window=$(timeout 60 xdotool search --sync --onlyvisible --name "$1")
    xdotool windowfocus --sync "$window" sleep 1
}

fill_in() { # X Y TEXT
    xdotool mousemove "$1" "$2" click 1 key ctrl+a type "$3"
}

take() { # NAME
    xdotool mousemove 1447 939 sleep 0.3
    import -window "$window" +dither -colors 255 -strip "png8:$here/$1.png"
}

start Import "$here/../../resources/examples/penguins.csv"
take import

start cars
xdotool key ctrl+r sleep 14 key ctrl+3 sleep 2
take results

start cars
xdotool key alt+x sleep 0.5 key Down Down Down Return sleep 1
fill_in 200 826 60
xdotool key ctrl+r sleep 57
take train

study=$(mktemp -d)/sinc.lehr
"$here/../../build/release/bin/lehr-cli" compare --example sinc --original-seven --regularise off --steps 2000 \
    --population 4 --devices host -o "$study"
start sinc "$study"
rm -r "${study%/*}"
xdotool key ctrl+2 sleep 2
take compare
