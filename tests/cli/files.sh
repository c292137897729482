#!/usr/bin/env bash
# Results files: nothing measured is lost.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

MANY=(sweep --device cpu --threads 1 --grid 1 --points 2e4 --seed 1:400)

whole_rows_only() { equal "$(cells "$1" status | sort -u)" ok; }

test_an_existing_file_is_kept_unless_forced() {
    echo precious >old.csv
    exits 2 pibench sweep --device cpu --points 100 -o old.csv
    exits 2 pibench sweep --device cpu --points 100 -o old.csv --resume
    exits 2 pibench sweep --device cpu --points 0 -o old.csv --force
    equal "$(cat old.csv)" precious
    exits 0 pibench sweep --device cpu --points 100 -o old.csv --force
    whole_rows_only old.csv
}

test_an_unwritable_path_is_refused_before_measuring() {
    exits 2 timeout 20 "$PIBENCH" sweep --device cpu --points 1e15 -o missing/x.csv
    has err 'cannot be written'
}

test_a_dry_run_lists_and_writes_nothing() {
    exits 0 pibench sweep --device cpu --rng xorwow,philox --seed 1:3 --dry-run -o x.csv
    has out '6 configurations, in about'
    [[ ! -e x.csv ]]
}

test_100_kills_lose_and_double_no_row() {
    local sweep=(sweep --device cpu --threads 1 --grid 1 --points 3e5 --seed 1:3000 -o k.csv --resume) before
    RANDOM=1
    : >kept
    for _ in {1..100}; do
        "$PIBENCH" "${sweep[@]}" 2>/dev/null &
        sleep "0.0$((RANDOM % 7))$((RANDOM % 10))"
        kill -9 $! 2>/dev/null || true
        wait $! 2>/dev/null || true
        [[ -s k.csv ]] || continue
        before=$(wc -c <kept)
        cmp -n "$before" kept k.csv || fail 'a finished row was lost'
        head -n "$(wc -l <k.csv)" k.csv >kept
    done
    exits 0 pibench "${sweep[@]}"
    equal "$(cells k.csv seed | sort -u | wc -l) $(wc -l <k.csv)" '3000 3001'
    whole_rows_only k.csv
}

test_signals_stop_a_sweep_and_say_how_to_go_on() {
    set -m # so that a background job does not ignore SIGINT
    for signal in INT TERM; do
        "$PIBENCH" sweep --device cpu --points 1e15 --seed random -o "$signal.csv" --force 2>err &
        wait_for has_lines "$signal.csv" 1
        kill -s "$signal" $!
        status=0
        wait $! || status=$?
        equal "$(kill -l "$status")" "$signal"
        has err "--seed $(sed -n 's/.*the seed is //p' err) -o $signal.csv --resume"
    done
}

test_a_full_disk_leaves_whole_rows() {
    exits 1 bash -c 'ulimit -f 4; exec "$@"' - "$PIBENCH" "${MANY[@]}" -o full.csv
    has err 'cannot write full.csv' --resume
    whole_rows_only full.csv
    exits 0 pibench "${MANY[@]}" -o full.csv --resume
    equal "$(wc -l <full.csv)" 401
    exits 1 pibench sweep --device cpu --points 100 -o /dev/full
}

test_resume_drops_a_torn_row_and_keeps_the_label() {
    pibench sweep --device cpu --points 100 --seed 1:3 --label desk | head -c -20 >torn.csv
    exits 0 pibench sweep --device cpu --points 100 --seed 1:4 -o torn.csv --resume
    equal "$(cells torn.csv label seed | sort | xargs)" 'desk 0x1 desk 0x2 desk 0x3 desk 0x4'
}

test_resume_refuses_another_device_or_format() {
    pibench sweep --device cpu --points 100 >own.csv
    edited own.csv '$c["device_name"] = "Other chip"' >other.csv
    edited own.csv '$c["format"] = 3' >newer.csv
    cp other.csv copy.csv
    exits 2 pibench sweep --device cpu --points 200 -o other.csv --resume
    has err "the file's cpu is 'Other chip'"
    cmp other.csv copy.csv
    exits 2 pibench sweep --device cpu --points 200 -o newer.csv --resume
    has err 'format 3 is unknown'
}

test_resume_refuses_another_label() {
    local sweep=(sweep --device cpu --points 100)
    pibench "${sweep[@]}" --label desk | tee before.csv >desk.csv
    exits 2 pibench "${sweep[@]}" --seed 7 -o desk.csv --resume --label laptop
    has err "labelled 'desk', not 'laptop'"
    cmp before.csv desk.csv
    exits 0 pibench "${sweep[@]}" --seed 7 -o desk.csv --resume --label desk
    pibench "${sweep[@]}" >plain.csv
    exits 2 pibench "${sweep[@]}" --seed 7 -o plain.csv --resume --label laptop
    has err 'rows with no label'
}

test_a_short_sweep_gauges_drift_at_its_end() {
    exits 0 pibench sweep --device cpu --kernel scalar --threads 1 --points 2e7
    [[ $(cells out drift) =~ ^[0-9]+\.[0-9]+$ ]] || fail 'the only gauge was the first'
}

test_two_sweeps_never_share_a_file() {
    "$PIBENCH" sweep --device cpu --threads 1 --points 1e15 -o one.csv 2>/dev/null &
    trap 'kill $!' EXIT
    wait_for has_lines one.csv 1
    exits 2 pibench sweep --device cpu --points 100 -o one.csv --force
    has err 'being written by another pibench'
}

test_a_closed_pipe_is_quiet() {
    pibench "${MANY[@]}" 2>err | head -n 1 >out
    equal "$(grep -v "flagged 'shared'" err)" ''
}

test_a_short_budget_keeps_the_core_and_says_so() {
    exits 0 pibench sweep --device cpu --preset standard --budget 1ms
    has err 'left out to keep to the time'
    equal "$(cells out experiment | grep -c bars) $(wc -l <out)" '12 13'
}

test_resume_keeps_a_whole_row_that_lacks_its_line_break() {
    pibench sweep --device cpu --points 100 --seed 1,2 | head -c -1 >n.csv
    exits 0 pibench sweep --device cpu --points 100 --seed 2,3 -o n.csv --resume --dry-run
    has out '1 configuration, in'
    exits 0 pibench sweep --device cpu,cpu --points 100 --seed 3 -o n.csv --resume
    equal "$(cells n.csv seed | sort | xargs)" '0x1 0x2 0x3'
}

test_a_job_too_long_for_the_budget_leaves_the_time_to_others() {
    exits 0 pibench sweep --device cpu --points 1e3,1e15,2e3,3e3 --budget 60
    equal "$(cells out points | sort | xargs)" '1000 2000 3000'
    exits 1 pibench sweep --device cpu --preset quick --rng xorwow --precision float --points 1e15 --budget 0.5
    has err 'no configuration could be measured'
}

test_a_sweep_notices_two_counts_for_one_job() {
    pibench sweep --device cpu --points 1e5 | sed 's/,78484,/,78485,/' >off.csv
    exits 3 pibench sweep --device cpu --points 1e5 --kernel scalar -o off.csv --resume
    has err 'one job has two counts'
}

run_tests
