#!/usr/bin/env bash
# pibench check, on simulated cards and on the CPU.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

CHECK=(check --duration 0.1 --points 1e5)

# statuses FILE prints how many rows of each status each device has.
statuses() { cells "$1" device status | uniq -c | xargs; }

test_it_finds_the_bad_card() {
    use_fake
    export FAKE_CARDS=3
    local check=(check --duration 0.2 --points 1e6)
    exits 0 pibench "${check[@]}" --expect 3 -o healthy.csv
    has out 0000:12:00.0 'interconnect were not tested'
    exits 4 env FAKE_SLOW=1 "$PIBENCH" "${check[@]}" -o slow.csv
    equal "$(cells slow.csv device flags | grep slow | uniq)" 'gpu:1 slow'
    has err 'gpu:1 on' 0000:11:00.0 'slower than the others of its model'
    exits 0 env FAKE_SLOW=1 "$PIBENCH" "${check[@]}" --tolerance 25%
    exits 4 env FAKE_SLOW=all "$PIBENCH" "${check[@]}" --against healthy.csv
    has err 'slower than the known results'
    exits 3 env FAKE_WRONG=2 FAKE_SLOW=1 "$PIBENCH" check --duration 1 --points 1e4
    has err 'gpu:2 on' 'wrong count 1 time '
    exits 1 env FAKE_FAULT='cudaStreamSynchronize 700 12 0' "$PIBENCH" "${check[@]}"
    has out FAILED
    exits 1 pibench "${check[@]}" --device gpu:0,gpu:0,gpu:1 --expect 3
    exits 0 pibench "${check[@]}" --device gpu:0
    has out 'counts ok' 'The speed of 1 device was not judged'
    exits 2 pibench check --points 2e6 --against healthy.csv
    has err 'healthy.csv has no rows of Fake card'
}

test_a_stopped_check_still_reports_a_wrong_count() {
    use_fake
    exits 3 env FAKE_WRONG=0 timeout --preserve-status 1.5 "$PIBENCH" check --points 1e3 --duration 60 -o c.csv
    has c.csv ,wrong
}

test_a_broken_driver_or_no_card_is_a_failed_node() {
    use_fake
    local code
    for code in 802 803 999 100 35; do
        exits 1 env FAKE_FAULT="cudaGetDeviceCount $code" "$PIBENCH" "${CHECK[@]}" -o "$code.csv"
        has out FAILED
        has err 'To check the CPU, give --device cpu'
        equal "$(statuses "$code.csv")" '6 gpu:0 failed'
    done
    exits 0 env FAKE_FAULT='cudaGetDeviceCount 999' "$PIBENCH" "${CHECK[@]}" --device cpu -o cpu.csv
    equal "$(statuses cpu.csv)" '6 cpu ok'
}

test_a_broken_driver_on_one_rank_fails_that_rank_alone() {
    PIBENCH=$BUILT/tests/pibench-mpi-fake
    needs mpirun
    needs "$PIBENCH"
    allow_mpi
    # Its arguments are the rank, the error code and the command.
    local on_one_rank='[ "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}" != "$1" ] || export FAKE_FAULT="cudaGetDeviceCount $2"
        shift 2; exec "$@"'
    local rank code wanted
    while read -r rank code wanted; do
        FAKE_CARDS=2 exits 1 timeout 100 mpirun -n 2 sh -c "$on_one_rank" - "$rank" "$code" \
            "$PIBENCH" "${CHECK[@]}" -o "$code.csv" </dev/null
        equal "$(statuses "$code.csv")" "$wanted"
    done <<'CASES'
0 802 6 gpu:0 failed 6 gpu:1 ok
0 803 6 gpu:0 failed 6 gpu:1 ok
1 999 6 gpu:0 ok 6 gpu:0 failed
CASES
}

test_a_card_that_cannot_be_opened_is_named_and_the_rest_are_judged() {
    use_fake
    exits 1 env FAKE_CARDS=3 FAKE_FAULT='cudaSetDevice 46 0 1' FAKE_SLOW=2 "$PIBENCH" "${CHECK[@]}" -o c.csv
    has err 'gpu:1 on' '0000:11:00.0: the card is in exclusive use' '0000:12:00.0: 19.'
    equal "$(statuses c.csv)" '6 gpu:0 ok 6 gpu:1 failed 6 gpu:2 ok'
}

test_a_card_that_hangs_is_named_and_the_rest_are_judged() {
    use_fake
    exits 1 env FAKE_CARDS=3 FAKE_FAULT='cudaStreamSynchronize -1 12 1' timeout 100 "$PIBENCH" "${CHECK[@]}" -o c.csv
    has err '0000:11:00.0: it hung under load'
    has out '0 ok' '1 FAILED' '2 ok'
    equal "$(statuses c.csv)" '6 gpu:0 ok 6 gpu:1 failed 6 gpu:2 ok'
}

test_each_pair_is_judged_by_itself() {
    use_fake
    export FAKE_CARDS=3 FAKE_SLOW=1
    local philox_float=4 all_doubles=42
    exits 4 env FAKE_SLOW_PAIRS="$philox_float" "$PIBENCH" "${CHECK[@]}"
    has err 'gpu:1 on' 'in philox float, with 1 of the 6 pairs'
    exits 4 env FAKE_SLOW_PAIRS="$all_doubles" FAKE_SLOW_BY=9 "$PIBENCH" "${CHECK[@]}"
    has err 'gpu:1 on' 'double, with 3 of the 6 pairs'
    exits 0 env FAKE_SLOW_BY=3 "$PIBENCH" "${CHECK[@]}"
    lacks out -0.0%
}

test_an_emergency_brake_is_a_fault_with_nothing_to_compare_with() {
    use_fake
    export LD_LIBRARY_PATH="$BUILT/tests/nvml-new:${LD_LIBRARY_PATH-}"
    exits 4 env FAKE_THROTTLE=0x80 "$PIBENCH" "${CHECK[@]}"
    has err 'power brake came on'
    exits 4 env FAKE_THROTTLE=0x8 "$PIBENCH" "${CHECK[@]}"
    has err 'hardware slowdown'
    exits 0 env FAKE_THROTTLE=0x4 "$PIBENCH" "${CHECK[@]}" # at its power limit
}

test_all_cards_are_loaded_at_once_whatever_openmp_allows() {
    use_fake
    exits 0 env FAKE_CARDS=3 FAKE_LOCKSTEP=1 OMP_THREAD_LIMIT=1 timeout 100 "$PIBENCH" "${CHECK[@]}"
    has out '0 ok' '1 ok' '2 ok'
}

test_a_slow_cpu_gets_a_cpus_remedy() {
    pibench "${CHECK[@]}" --device cpu -o - 2>err | sed 's/, /_comma_/g' >own.csv # which a CPU's name may have
    edited own.csv '$c["time_s"] = $c["time_low_s"] = $c["time_high_s"] = 1e-7; $c["points_per_s"] = 1e12' |
        sed 's/_comma_/, /g' >fast.csv
    exits 4 pibench "${CHECK[@]}" --device cpu --against fast.csv
    has err 'look for other load on its cores'
    lacks err cooling
    lacks err nvidia-smi
}

test_slow_or_shared_rows_are_no_yardstick() {
    use_fake
    pibench "${CHECK[@]}" -o - >own.csv 2>err
    exits 0 pibench "${CHECK[@]}" --against own.csv
    local flag
    for flag in slow shared; do
        edited own.csv '$c["flags"] = "'"$flag"'"' >flagged.csv
        exits 2 pibench "${CHECK[@]}" --against flagged.csv
        has err 'leaving out slow and shared ones'
    done
}

test_a_card_that_against_does_not_cover_is_inconclusive() {
    use_fake
    pibench "${CHECK[@]}" --device cpu -o - >own.csv 2>err
    exits 5 pibench "${CHECK[@]}" --device cpu,gpu --against own.csv --tolerance 99.99%
    has err 'gpu:0 on' 'its speed was not judged'
}

run_tests
