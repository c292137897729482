#!/usr/bin/env bash
# pibench compare --fail-if-slower.
# shellcheck disable=SC2016,SC2317 source=tests/support/compare.sh
source tests/support/compare.sh

# gate STATUS ARGUMENT... also checks the verdict, which is the last line even with stderr mixed in.
gate() {
    local verdicts=(PASS FAIL '' FAIL FAIL INCONCLUSIVE)
    exits "$1" pibench compare "${@:2}" --fail-if-slower "${LIMIT:-5%}"
    equal "$(cat err)" ''
    equal "$(tail -n 1 out | cut -d : -f 1)" "${verdicts[$1]}"
    (($1 == 5)) || lacks out INCONCLUSIVE
    fits_100_columns out
}
# gate_edit STATUS CODE [ARGUMENT...] sets an edited copy against the reference.
gate_edit() {
    make_base
    edited base.csv "$2" >after.csv
    gate "$1" base.csv after.csv "${@:3}"
}
verdict_is() { equal "$(tail -n 1 out)" "$1"; }

TUNED_XORWOW='$c["kernel"] $c["rng"] $c["precision"] == "tunedxorwowfloat"'
SKIP='$c["status"] = "skipped"; $c["reason"] = "too many registers"'

test_equal_faster_and_slightly_slower_runs_pass() {
    gate_edit 0 ''
    gate_edit 0 "$(slow 0.5)"
    gate_edit 0 "$(slow 1.02)" --device gpu
    gate 0 reference:h100 reference:h200 --device gpu
    gate 0 reference:h200 reference:h100 --device gpu
    # Under one name, the two cards are two real runs of one model, and are compared row by row.
    sed 's/NVIDIA H200/NVIDIA H100 80GB HBM3/' "$ROOT/results/reference/h200.csv" >twin.csv
    gate 0 reference:h100 twin.csv --device gpu
    gate 0 twin.csv reference:h100 --device gpu
}

test_the_whole_job_counts_too() {
    gate_edit 4 "$(lengthen total '2 * $c["setup_s"]') $(scale setup 3)"
    has out 'curand xorwow float (whole job'
    gate_edit 4 "if ($ON_GPU) { $(lengthen total 0.002) }"
    gate_edit 4 "if ($ON_GPU) { $(lengthen total 0.00005) }"
}

test_a_few_microseconds_of_latency_are_no_slowdown() {
    gate_edit 0 "if ($ON_GPU) { $(lengthen total 0.000012) $(lengthen time 0.0000005) }"
}

test_a_slower_path_or_fewer_threads_are_judged() {
    gate_edit 4 "if ($ON_GPU"' && $c["kernel"] == "tuned") { $c["isa"] = "integer"; '"$(slow 2) }"
    has out 'instruction set: from fp64 to integer'
    gate_edit 0 "if ($ON_GPU"' && $c["kernel"] == "tuned") $c["isa"] = "integer"'
    gate_edit 4 "if ($ON_CPU"' && $c["threads"] > 2) { $c["threads"] = 2; '"$(slow 1.3) }"
    has out 'threads: from'
}

test_a_real_run_on_one_core_does_not_pass() {
    needs taskset
    local sweep=(sweep --device cpu --points 1e8)
    pibench "${sweep[@]}" >all.csv
    (($(cells all.csv threads) > 1)) || skip 'one core'
    taskset -c "$(first_core)" "$PIBENCH" "${sweep[@]}" >real.csv
    # The rows are real, and the times are set, so that a busy machine cannot move the verdict.
    local steady='$c["flags"] = ""; $c["time_s"] = $c["time_low_s"] = $c["time_high_s"] = 1 / $c["threads"]
        $c["total_s"] = $c["total_low_s"] = $c["total_high_s"] = $c["time_s"]
        $c["points_per_s"] = $c["points"] / $c["time_s"]'
    edited all.csv "$steady" >base.csv
    edited real.csv "$steady" >after.csv
    gate 4 base.csv after.csv
}

test_tiny_jobs_do_not_blur_one_slow_pair() {
    gate_edit 4 "if ($ON_GPU && $TUNED_XORWOW) { $(slow 1.07) }"
    has out 'past the limit for tuned xorwow float (6.5% slower).'
    LIMIT=10% gate 0 base.csv after.csv
    gate 0 base.csv after.csv --kernel curand
    gate 0 base.csv after.csv --rng philox
    gate 0 base.csv after.csv --precision double
    gate 0 base.csv after.csv --device cpu
}

test_a_mean_does_not_hide_one_collapsed_launch() {
    gate_edit 4 "if ($ON_GPU && $TUNED_XORWOW"' && $c["experiment"] ~ /bars/ && $c["points"] == 1e9) {
        $c["samples"] = 9; '"$(slow 1.5) }"
    has out 'tuned xorwow float (33.3% slower for 1e9 points on 1056 x 256)'
}

test_drift_excuses_no_slowdown() {
    local drift
    for drift in 1.1 0.9; do
        gate_edit 4 "if ($ON_GPU) { $(slow 1.09)"' if (!marked++) $c["drift"] = '"$drift }"
        gate_edit 4 "if ($ON_GPU) { $(slow 1.09)"' if (NR % 2) $c["drift"] = '"$drift }"
    done
    gate_edit 5 "if ($ON_CPU) { $(slow 1.41)"' if (!marked++) $c["drift"] = 1.75 }'
    gate_edit 5 "if ($ON_CPU) { $(slow 1.7)"' if (!marked++) $c["drift"] = 1.75 }'
}

test_missing_work_exits_1() {
    gate_edit 1 'if (NR > 7) next'
    verdict_is 'FAIL: missing work'
    gate_edit 1 'if ($c["rng"] == "philox") next'
    has out "after gpu:0 lacks the baseline's jobs for" 'curand philox double'
    gate 0 base.csv after.csv --rng xorwow,mrg32k3a
    gate_edit 1 'if ($c["kernel"] == "tuned") next'
    has out 'all of tuned'
    gate_edit 1 "if ($ON_GPU) next"
    gate 1 base.csv after.csv --device gpu
    gate 1 base.csv base.csv after.csv
    has out 'base gpu:0 has no counterpart in after'
    gate_edit 1 "if ($ON_CPU) next"
    gate 0 base.csv after.csv --device gpu
    gate 0 after.csv base.csv
}

test_a_row_that_was_ok_must_not_be_skipped_or_fail() {
    gate_edit 1 "if (NR == 500) { $SKIP }"
    has out 'skipped 1 row that the baseline measured: too many registers'
    gate 0 after.csv after.csv
    gate 0 after.csv base.csv
    gate_edit 1 'if (NR == 500) $c["status"] = "failed"'
    verdict_is 'FAIL: failed rows'
}

test_a_baseline_that_failed_proves_nothing() {
    make_base
    edited base.csv 'if ($c["kernel"] == "naive") $c["status"] = "failed"' >broken.csv
    gate 5 broken.csv base.csv
    edited base.csv "$SKIP" >empty.csv
    exits 2 pibench compare empty.csv base.csv
    gate 1 empty.csv base.csv
}

test_thinned_rows_are_neither_missing_nor_slower() {
    local seed
    for seed in 1 2 3; do
        gate_edit 0 "dropped = (NR * 7 + $seed * 3) % 10 < 7;"' if ($c["experiment"] !~ /bars/ && dropped) next'
        gate 0 after.csv base.csv
    done
    # Only the worst launches are left, also of another card.
    local worst='if ($c["grid"] != 32 || $c["block"] != 1024) next'
    gate_edit 0 "$worst" --device gpu --kernel curand,tuned
    edited after.csv '$c["device_name"] = "Other"' >other.csv
    gate 0 base.csv other.csv --device gpu --kernel curand,tuned
    gate_edit 0 "if ($ON_CPU"' && $c["threads"] > 1) next' --device cpu --rng xorwow --precision float
}

test_each_card_of_a_rack_is_judged() {
    rack 3 old >base.csv
    rack 3 old "if (card == 1) { $(slow 1.25) }" >after.csv
    gate 4 base.csv after.csv
    has out '(0000:11:00.0) is past the limit'
    rack 3 old 'if (card == 1) next' >after.csv
    gate 1 base.csv after.csv
    has out '(0000:11:00.0) has no counterpart'
    rack 3 new >after.csv
    gate 0 base.csv after.csv
    rack 2 new >after.csv
    gate 1 base.csv after.csv
    rack 4 new "if (card == 3) { $(slow 1.25) }" >after.csv
    gate 4 base.csv after.csv
    make_base
    gate 4 base.csv after.csv --device gpu --kernel curand
}

test_what_cannot_be_told_from_noise_is_inconclusive() {
    local naive='$c["kernel"] == "naive"' wide='$c["samples"] = 25; $c["time_low_s"] = $c["time_s"] * 0.8
        $c["time_high_s"] = $c["time_s"] * 1.25; $c["total_low_s"] = $c["total_s"] * 0.8
        $c["total_high_s"] = $c["total_s"] * 1.25;'
    gate_edit 5 "if ($naive) { $wide $(slow 1.08) }"
    verdict_is 'INCONCLUSIVE: too much noise'
    gate_edit 5 "if ($naive) { $wide }"
    LIMIT=25% gate 0 base.csv after.csv
}

test_a_cpus_neighbours_do_not_fail_it_but_a_slow_kernel_does() {
    gate_edit 5 "if ($ON_CPU) { $(slow 1.45) }"
    has out 'other users can take'
    gate_edit 5 'if ($c["kernel"] $c["rng"] == "scalarphilox") { '"$(slow 1.45) }"
    gate_edit 4 "if ($ON_CPU && $TUNED_XORWOW) { $(slow 1.2) }"
    gate_edit 4 "if ($ON_CPU) { $(slow 2.5) }"
}

test_a_shared_run_never_passes() {
    LIMIT=50%
    gate_edit 5 "if ($ON_CPU"' && NR % 5 == 0) $c["flags"] = "shared"'
    verdict_is 'INCONCLUSIVE: shared device'
    gate 5 after.csv base.csv
    gate 5 after.csv after.csv
    gate_edit 5 "if ($ON_CPU) { $(slow 4)"' $c["flags"] = "shared" }'
    gate 5 after.csv base.csv
    gate_edit 5 "if ($ON_GPU"' && !marked++) $c["flags"] = "shared"'
}

test_a_real_run_beside_a_busy_process_does_not_pass() {
    needs taskset
    awk '{ exit !$3 }' /proc/self/schedstat 2>/dev/null || skip 'the kernel does not count waiting'
    local sweep=(taskset -c "$(first_core)" "$PIBENCH" sweep --device cpu --points 1e4 --seed 1:5)
    "${sweep[@]}" >first.csv 2>err
    edited first.csv '$c["flags"] = ""' >base.csv
    taskset -c "$(first_core)" timeout 60 sh -c 'while :; do :; done' &
    trap 'kill $!' EXIT
    "${sweep[@]}" >after.csv 2>err
    equal "$(cells after.csv flags | grep -c shared)" 5
    LIMIT=99.99% gate 5 base.csv after.csv
    has out 'after cpu was shared'
}

test_every_reason_is_given_and_the_gravest_decides() {
    local unsure slower
    unsure="if ($ON_CPU) { $(slow 1.3) }"
    slower="if ($ON_GPU) { $(slow 1.2) }"
    local missing='if ($c["kernel"] == "naive") next;' wrong='if (NR == 500) $c["status"] = "wrong";'
    gate_edit 4 "$unsure $slower"
    gate_edit 1 "$missing $unsure $slower"
    gate_edit 3 "$wrong $missing $unsure $slower"
    verdict_is 'FAIL: wrong results; missing work; over 5% slower; too much noise'
    gate_edit 3 'if (NR == 500) $c["hits"] += 1'
    has out 'one job has two counts'
}

test_every_later_file_is_judged() {
    gate_edit 4 "if ($ON_GPU) { $(slow 1.2) }"
    gate 4 base.csv base.csv after.csv
    gate 4 base.csv base.csv base.csv base.csv base.csv base.csv after.csv base.csv
    has out 'after gpu:0 is past the limit'
}

test_what_differs_in_the_machine_is_named() {
    gate_edit 0 "if ($ON_GPU)"' { $c["driver"] = "999.1"; $c["toolkit"] = "CUDA 99"; $c["version"] = "9.9"
        $c["power_limit_w"] = 123; $c["multiprocessors"] = 77 }'
    has out 'driver: from' 'to 999.1' 'to CUDA 99' 'pibench version: from' 'to 9.9' 'to 123 W' 'to 77'
}

test_with_csv_the_verdict_is_on_stderr() {
    gate_edit 4 "if ($ON_GPU) { $(slow 1.2)"' $c["driver"] = "999.1" }'
    exits 4 pibench compare base.csv after.csv --fail-if-slower 5% --format csv
    equal "$(tail -n 1 err)" 'FAIL: over 5% slower'
    has err 'to 999.1'
    pibench compare base.csv after.csv --format csv | cmp - out
    pibench compare base.csv base.csv --fail-if-slower 5% --format csv >both 2>&1
    equal "$(tail -n 1 both | cut -d : -f 1)" PASS
}

test_each_model_of_the_baseline_must_be_there() {
    make_base
    sampler base.csv >asian.csv
    sampler base.csv '$c["math"] = "fast"' >fast.csv
    sampler base.csv '$c["defines"] = "STEPS=4"' >steps.csv
    cat base.csv asian.csv >both.csv
    gate 0 both.csv both.csv
    gate 0 base.csv both.csv
    gate 1 both.csv base.csv
    has out 'asian.c has no counterpart'
    gate 0 both.csv base.csv --sampler pi
    gate 1 asian.csv fast.csv
    gate 1 asian.csv steps.csv
}

test_an_edited_sampler_is_held_to_its_time_for_a_given_error() {
    make_base
    local edit='$c["sampler_hash"] = "0xbbbb";'
    sampler base.csv >before.csv
    sampler base.csv "$edit $(slow 1.5)"' $c["std_error"] /= 2' >after.csv
    gate 0 before.csv after.csv --device gpu
    sampler base.csv "$edit"' $c["std_error"] *= 2' >after.csv
    gate 4 before.csv after.csv --device gpu
    has out 'reaches a given error too slowly'
    sampler base.csv "$edit $(slow 0.5)"' $c["estimate"] += 1' >after.csv
    gate 5 before.csv after.csv --device gpu
    verdict_is 'INCONCLUSIVE: new estimate'
}

test_a_gate_needs_two_machines_and_a_clear_limit() {
    exits 2 pibench compare "$SAMPLE" --fail-if-slower 5%
    exits 2 pibench compare "$SAMPLE" "$SAMPLE" --fail-if-slower 0.05
}

run_tests
