#!/usr/bin/env bash
# Runs the unit tests and the command-line tests, or those of the files named, and sums them up.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
export BUILD=${BUILD:-build}
log=$(mktemp)
trap 'rm -f "$log"' EXIT
status=0

for file in tests/unit/*.c tests/cli/*.sh; do
    name=$(basename "${file%.*}")
    [[ $# == 0 || " $* " == *" $name "* ]] || continue
    program=$file
    [[ $file == *.sh ]] || program=$BUILD/tests/$name
    started=$SECONDS
    if output=$(CMOCKA_MESSAGE_OUTPUT=TAP "$program" 2>&1); then verdict=ok; else verdict=FAILED status=1; fi
    grep -E '^(not )?ok [0-9]' <<<"$output" >>"$log"
    printf '%-12s %s (%d s)\n' "$name" "$verdict" $((SECONDS - started))
    if [[ $verdict == ok ]]; then
        sed -n 's/^\(not \)\?ok [0-9]* .*# SKIP */    skipped: /p' <<<"$output"
    else
        grep -v '^ok ' <<<"$output"
    fi
done

skipped=$(grep -c '# SKIP' "$log")
echo "$(grep -v '# SKIP' "$log" | grep -c '^ok') passed, $(grep -v '# SKIP' "$log" | grep -c '^not ok') failed, $skipped skipped"
[[ -s $log ]] && exit "$status"
