#!/usr/bin/env bash
# Usage: fuzz.sh BUILD_DIR NAME [OPTIONS]. `./dev fuzz` builds first. The options go to libFuzzer.
# The corpus grows from run to run in BUILD_DIR/corpus, and an input that fails is saved in BUILD_DIR.
set -euo pipefail
tests=$(dirname "$(readlink -f "$0")")/..
build_dir=$1 name=$2 corpus=$1/corpus/$2
mkdir -p "$corpus"

case $name in
expression)
    length=1100
    # shellcheck disable=SC2016 # The docs quote their examples in backticks.
    grep -o '`[^`]*`' "$tests/../docs/expressions.md" | tr -d '`' | split --lines 1 --suffix-length 3 - "$corpus/docs-"
    ;;
table)
    length=8000
    cp "$tests"/cases/{basic,reading}/* "$tests"/io/files/*.{gz,xlsx} "$corpus"
    printf '2 2 1\n0 1\n1\n1 1\n0\n' >"$corpus/fann"
    printf '\0\0\10\2\0\0\0\2\0\0\0\2abcd' >"$corpus/idx"
    ;;
project)
    length=30000
    cp --backup=numbered "$tests"/io/files/*.lehr "$tests"/released/*/*.lehr "$corpus"
    ;;
esac
exec "$build_dir/bin/fuzz_$name" "$corpus" -max_total_time=600 -max_len="$length" -timeout=20 -malloc_limit_mb=512 \
    -print_final_stats=1 -artifact_prefix="$build_dir/$name-" "${@:3}"
