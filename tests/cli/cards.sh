#!/usr/bin/env bash
# The GPU host code against simulated cards, and against a real one where there is one.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

SMALL=(--points 1e5)

test_each_cuda_fault_gets_its_cause_and_no_rate() {
    use_fake
    local status fault driver wanted
    while IFS='|' read -r status fault driver wanted; do
        exits "$status" env FAKE_FAULT="$fault" ${driver:+FAKE_DRIVER=$driver} "$PIBENCH" run --device gpu "${SMALL[@]}"
        has err "$wanted"
        lacks out ' G/s'
        lacks out ' M/s'
    done <<'CASES'
2|cudaGetDeviceCount 35|0|no NVIDIA driver was found
2|cudaGetDeviceCount 35|11080|the driver serves CUDA 11.8
2|cudaGetDeviceCount 34||stub libcuda
1|cudaFuncGetAttributes 209||no code for the card; run make
1|cudaFuncGetAttributes 222||too old to compile
1|cudaSetDevice 46||exclusive use
1|cudaMalloc 2 2||out of memory
2|cudaLaunchKernel 701||lower --block
1|cudaStreamSynchronize 702 9||display watchdog
1|cudaStreamSynchronize 700 9||context was lost
CASES
    exits 2 env FAKE_CARDS=0 CUDA_VISIBLE_DEVICES= "$PIBENCH" run --device gpu
    has err 'CUDA_VISIBLE_DEVICES hides every GPU'
}

test_a_launch_the_card_cannot_take_is_skipped() {
    use_fake
    exits 0 pibench sweep --kernel naive --block 256,1024,2048 "${SMALL[@]}" -o s.csv
    equal "$(cells s.csv block status | sort -n | xargs)" '256 ok 1024 skipped 2048 skipped'
    has s.csv 'too many registers' "card's limit of 1024"
}

test_resume_goes_on_after_a_lost_context() {
    use_fake
    exits 1 env FAKE_FAULT='cudaStreamSynchronize 700 200' "$PIBENCH" sweep --seed 1:30 "${SMALL[@]}" -o s.csv
    has err 'context was lost' --resume
    equal "$(cells s.csv status points_per_s | tail -n 1)" 'failed '
    exits 0 pibench sweep --seed 1:30 "${SMALL[@]}" -o s.csv --resume
    equal "$(cells s.csv seed status | sort -u | grep -c ok) $(wc -l <s.csv)" '30 31'
}

test_a_wrong_count_is_a_wrong_row_and_exit_3() {
    use_fake
    exits 3 env FAKE_WRONG=0 "$PIBENCH" sweep --seed 1:9 "${SMALL[@]}" -o s.csv
    equal "$(cells s.csv status points_per_s | grep -v ^ok)" 'wrong '
}

test_long_streams_go_on_from_their_states_in_every_kernel() {
    use_fake
    exits 0 pibench run --kernel naive,curand,tuned --grid 1 --block 33 --points 3000001 --verify full
    has out 'all 4 counts agree' 'can lose to a CPU core'
}

test_a_team_gives_one_cards_count_and_names_a_dead_member() {
    use_fake
    export FAKE_CARDS=3
    exits 0 pibench run --device gpu:2,gpus,gpu:0+gpu:0,gpu:1+cpu --points 1e6
    has out 'all 4 counts agree' '3 of gpu:0+gpu:1+gpu:2' share
    exits 1 env FAKE_FAULT='cudaStreamSynchronize 700 4 1' "$PIBENCH" run --device gpus --points 1e6
    has err 'member 2, gpu:1'
}

test_a_card_with_slow_fp64_takes_the_integer_path() {
    use_fake
    exits 0 env FAKE_CARDS=2 "$PIBENCH" sweep --device gpu:0,gpu:1 "${SMALL[@]}"
    equal "$(cells out isa | xargs)" 'fp64 integer'
}

test_telemetry_finds_cards_by_bus_and_leaves_unknowns_empty() {
    use_fake
    export FAKE_CARDS=3
    local sweep=("$PIBENCH" sweep --device 'gpu:0,gpu:1,gpu:2' "${SMALL[@]}")
    exits 0 env LD_LIBRARY_PATH="$BUILT/tests/nvml-new:${LD_LIBRARY_PATH-}" "${sweep[@]}"
    equal "$(cells out clock_mhz temperature_c power_limit_w power_w throttle flags | tr '\n' '|')" '1500 50 300  none |900 91   power thermal shared|     |'
    has err 'another process is computing on gpu:1'
    lacks err 'computing on gpu:0'
    equal "$(cells out host uuid | sort -u)" ' '
    exits 0 env LD_LIBRARY_PATH="$BUILT/tests/nvml-new:${LD_LIBRARY_PATH-}" "$PIBENCH" sweep --device gpus "${SMALL[@]}"
    equal "$(cells out clock_mhz temperature_c throttle)" '900 91 power thermal'
    exits 0 env LD_LIBRARY_PATH="$BUILT/tests/nvml-old:${LD_LIBRARY_PATH-}" "${sweep[@]}"
    equal "$(cells out clock_mhz throttle | tr '\n' '|')" ' none| power thermal| |'
}

test_energy_is_measured_for_best_launches_alone_and_never_on_a_slice() {
    use_fake
    export LD_LIBRARY_PATH="$BUILT/tests/nvml-new:${LD_LIBRARY_PATH-}"
    local sweep=(sweep --preset standard --device gpu --kernel curand --rng philox --precision float --grid 8 --block 256
        --seed 1 "${SMALL[@]}")
    exits 0 pibench "${sweep[@]}"
    equal "$(cells out power_w experiment | awk '$1 + 0 > 0 { print $2, ($1 > 200 && $1 < 300) }')" 'best 1'
    exits 0 env FAKE_NAME='Fake card MIG 1g.10gb' "$PIBENCH" "${sweep[@]}"
    equal "$(cells out power_w energy_j | sort -u)" ' '
}

test_tune_recommends_explains_and_exports() {
    use_fake
    local tune=(tune --points 1e6 --precision float --objective count --block '64:1024:x2' --grid '3,1sm,2sm' --budget 20)
    exits 0 pibench "${tune[@]}" --rng xorwow -o search.csv
    has out 'curand kernel on Fake card, by counting alone' 'use --grid 4 --block 512' 'MaxPotentialBlockSize' 'over 1024 x 256' \
        '8 x 256' 'waves at 25% occupancy' 'seeding 2,048 streams'
    equal "$(wc -l <search.csv)" 17
    exits 0 pibench "${tune[@]}" --rng xorwow,philox --export c
    printf '#include "out"\n_Static_assert(PIBENCH_PHILOX_FLOAT_BLOCK * PIBENCH_XORWOW_FLOAT_GRID == 2048, "");\n' | cc -fsyntax-only -I. -x c -
    has out 'kernel curand, objective count, on "Fake card"'
    exits 0 pibench "${tune[@]}" --rng philox --export json
    has out '[ {"objective": "count",' '"grid": 4, "block": 512, "points_per_thread": 488, "points": 1000000,' '"status": "ok"} ]'
    exits 2 pibench tune --device cpu
    exits 2 pibench tune --block 2048
    needs gnuplot
    exits 0 pibench report search.csv -o r
    has r/search.svg 'use 4 x 512'
}

test_ctrl_c_gives_the_best_so_far() {
    use_fake
    exits 130 timeout --preserve-status -s INT 1.5 "$PIBENCH" tune --points 1e9 --rng philox --precision float --budget 100
    has out 'use --grid'
    has err 'best so far'
}

test_an_interrupted_tune_exports_nothing_as_verified() {
    use_fake
    local tune=(timeout --preserve-status -s INT 1.5 "$PIBENCH" tune --points 1e9 --rng philox --precision float --budget 100)
    exits 130 "${tune[@]}" --export json
    has out '"hits": null' '"reason": "stopped before it was verified", "status": "failed"'
    exits 130 "${tune[@]}" --export c
    has out 'stopped before this launch was verified'
}

test_the_cpu_stands_in_only_where_there_is_no_driver_or_no_card() {
    use_fake
    local code command
    for code in 802 803 999; do
        for command in run sweep bench speed; do
            exits 1 env FAKE_FAULT="cudaGetDeviceCount $code" "$PIBENCH" "$command" --points 1e4
            has err 'the GPU cannot be used' 'give --device cpu'
            equal "$(cat out)" ''
        done
        exits 0 env FAKE_FAULT="cudaGetDeviceCount $code" "$PIBENCH" sweep --device cpu --points 1e4
    done
    exits 2 env FAKE_FAULT='cudaGetDeviceCount 35' FAKE_DRIVER=11080 "$PIBENCH" sweep --points 1e4
    has err 'the driver serves CUDA 11.8' 'give --device cpu'
    exits 0 env FAKE_FAULT='cudaGetDeviceCount 35' FAKE_DRIVER=0 "$PIBENCH" sweep --points 1e4
    has err 'using the CPU alone, because no NVIDIA driver'
    exits 0 env FAKE_CARDS=0 "$PIBENCH" sweep --points 1e4
    equal "$(cells out device)" cpu
}

test_a_sweep_that_measures_no_row_fails() {
    use_fake
    exits 1 pibench sweep --block 2048 "${SMALL[@]}" -o s.csv
    has err 'no configuration could be measured on gpu:0' "card's limit of 1024"
    equal "$(cells s.csv status)" skipped
    exits 1 pibench sweep --block 2048 "${SMALL[@]}" -o s.csv --resume
    exits 1 pibench sweep --device gpu,cpu --block 2048 "${SMALL[@]}"
    equal "$(cells out device status | xargs)" 'gpu:0 skipped cpu ok'
}

test_a_team_with_the_cpu_in_it_runs_only_the_kernel_that_both_have() {
    use_fake
    exits 2 pibench sweep --device gpu:0+cpu --kernel curand "${SMALL[@]}"
    has err 'runs only tuned'
    exits 0 pibench sweep --device gpu:0,gpu:0+cpu --kernel curand,tuned --verify full "${SMALL[@]}"
    equal "$(cells out device kernel | sort | xargs)" 'gpu:0 curand gpu:0 tuned gpu:0+cpu tuned'
    equal "$(cells out hits | sort -u)" 78484
}

test_the_simulated_card_needs_the_jump_tables() {
    use_fake
    local rng
    for rng in xorwow mrg32k3a; do
        exits 0 pibench sweep --rng "$rng" "${SMALL[@]}"
        exits 3 env FAKE_LOST_UPLOAD=1 "$PIBENCH" sweep --rng "$rng" "${SMALL[@]}"
        lacks out ,ok
    done
}

test_resume_refuses_a_card_of_the_same_name_and_another_size() {
    use_fake
    pibench sweep "${SMALL[@]}" | tee before.csv >s.csv
    exits 2 env FAKE_MULTIPROCESSORS=2 "$PIBENCH" sweep "${SMALL[@]}" --seed 7 -o s.csv --resume
    has err 'has 4 multiprocessors, but this one has 2'
    cmp before.csv s.csv
}

test_resume_names_another_version_or_driver_and_the_report_shows_both() {
    use_fake
    FAKE_DRIVER=99010 pibench sweep "${SMALL[@]}" >first.csv
    edited first.csv '$c["version"] = "0.0.7"' >s.csv
    exits 0 env FAKE_DRIVER=99020 "$PIBENCH" sweep "${SMALL[@]}" --seed 7 -o s.csv --resume
    has err 'rows from pibench 0.0.7' 'the driver CUDA 99.1, and the new ones are from CUDA 99.2'
    needs gnuplot
    exits 0 pibench report s.csv -o r
    has r/report.md 0.0.7 "$(cells first.csv version)" 'CUDA 99.1' 'CUDA 99.2'
}

test_a_real_card_runs_tunes_and_checks() {
    needs_gpu
    exits 0 env CUDA_LAUNCH_BLOCKING=1 "$PIBENCH" run --device gpu,gpu:0+gpu:0,cpu --rng philox --points 2^33
    has out 'all 3 counts agree'
    exits 0 pibench tune --points 1e8 --rng xorwow --precision double --budget 1
    has out 'use --grid'
    exits 0 pibench check --duration 1 --points 1e8 --tolerance 90%
    exits 0 pibench sweep --block 1000,2048 --rng mrg32k3a --points 1e8 --verify full
    equal "$(cells out status | sort | xargs)" 'ok skipped'
}

test_a_resumed_preset_finds_a_new_winner() {
    use_fake
    local preset=(sweep --preset quick --device gpu --kernel curand --rng philox --precision float --seed 1 "${SMALL[@]}" -o w.csv --resume)
    for grid in 1 8 8; do exits 0 pibench "${preset[@]}" --grid "$grid" --block 256; done
    equal "$(cells w.csv experiment grid | grep ^best | xargs)" 'best 1 best 8'
    exits 0 pibench compare w.csv w.csv --format csv
    equal "$(cells out kind grid | grep best)" 'best 8'
}

run_tests
