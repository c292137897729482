#!/usr/bin/env bash
# Help, run, and bad input.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

CLASSIC=(--rng xorwow --precision float --seed 42 --grid 1 --block 256 --points-per-thread 2e6)

test_every_command_has_help_with_examples() {
    exits 0 pibench --version
    has out 'pibench 0.'
    for command in info run sweep bench report compare tune check speed help; do
        exits 0 pibench --help
        has out " $command "
        exits 0 pibench "$command" --help
        has out "Examples: pibench $command"
    done
}

test_completion_offers_commands_options_and_values() {
    # shellcheck disable=SC1090
    source <(pibench help completion)
    offers() {
        COMP_WORDS=(pibench "$@") COMP_CWORD=$#
        _pibench
        echo "${COMPREPLY[*]}"
    }
    equal "$(offers sw)" sweep
    equal "$(offers tune --ob)" --objective
    equal "$(offers run --rng xorwow,ph)" xorwow,philox
}

test_the_classic_experiment_on_the_cpu() {
    exits 0 pibench run --device cpu "${CLASSIC[@]}"
    has out 'hits 402126846' 'pi 3.141615984' 'expected error 7.3e-05' 'vs one core'
}

test_the_classic_experiment_on_the_gpu() {
    needs_gpu
    exits 0 pibench run --kernel naive,curand,tuned "${CLASSIC[@]}"
    has out 'hits 402126846 (all 4 counts agree)' 'vs CPU' 'can lose to a CPU core' '--grid 4sm'
}

test_counts_past_32_bits() {
    exits 0 pibench run --device cpu --seed "$(awk -F, '/^xorwow,float.*,8589934592,/ { print $3 }' "$ROOT/tests/data/curand-counts.csv")" \
        --grid 1024 --points 2^33
    has out "hits $(awk -F, '/^xorwow,float.*,8589934592,/ { print $7 }' "$ROOT/tests/data/curand-counts.csv")"
}

test_csv_on_stdout_is_alone_there_in_any_locale() {
    exits 0 env LC_ALL=de_DE.UTF-8 "$PIBENCH" run --device cpu --points 1000 --kernel scalar,tuned --seed random -o -
    equal "$(wc -l <out)" 3
    equal "$(cells out status points | sort -u)" 'ok 1000'
    has err 'the seed is' 'all 2 counts agree'
}

test_dev_stdout_is_as_clean_as_a_dash() {
    local line command
    for line in run sweep 'check --duration 0.05'; do
        read -ra command <<<"$line"
        exits 0 pibench "${command[@]}" --device cpu --points 1000 -o /dev/stdout
        equal "$(cells out status | sort -u)" ok
        pibench "${command[@]}" --device cpu --points 1000 -o /dev/stdout 2>err | cat >piped
        equal "$(cells piped status)" "$(cells out status)"
    done
    echo kept >log
    pibench sweep --device cpu --points 1000 -o /dev/stdout >>log
    equal "$(head -n 1 log) $(wc -l <log)" 'kept 3'
}

test_the_threads_that_really_ran_are_recorded() {
    exits 0 env OMP_THREAD_LIMIT=2 "$PIBENCH" sweep --device cpu --points 1e4 --threads 1,5
    equal "$(cells out threads | sort | xargs)" '1 2'
    exits 0 taskset -c "$(first_core)" "$PIBENCH" sweep --device cpu --points 1e4
    equal "$(cells out threads)" 1
}

test_bad_input_gets_one_line_and_touches_no_file() {
    local words wanted
    while IFS='|' read -r words wanted; do
        read -ra words <<<"$words"
        exits 2 pibench sweep --device cpu -o new.csv "${words[@]}"
        has err "$wanted"
        equal "$(wc -l <err)" 1
        [[ ! -e new.csv && ! -s out ]] || fail "${words[*]} left output"
    done <<'CASES'
--points 0|--points '0': 0 is out of range
--points -5|is negative
--points 1.5|not a whole number
--points 1e30|does not fit 64 bits
--points 10x|--points '10x'
--points 1,000,000|commas separate
--block=|a value is missing
--block 32,,64|a value is missing
--block 64:32|runs backwards
--block 1:8:x1|never end
--block 32 64|'64' is not an option
--points 10 --points-per-thread 10|give one
--points-per-thread 2^62|more than 2^62 points
--grid 2^50 --block 256|more than 2^51 streams
--rng philx|did you mean 'philox'?
--blok 3|did you mean '--block'?
--objective count|not an option of pibench sweep
--force=yes|takes no value
--label --force|--label needs a value
--points|--points needs a value
--rng mrg32k3a --seed 0xAAAAAAAA55555555|zeroes the state
--kernel curand|needs a GPU
--grid 4sm|needs a GPU
--device gpu:99|--device 'gpu:99'
--device tpu|not a device
--isa neon,avx2|is not on this CPU
--ranks 2|pibench-mpi
--budget soon|not a time
--seed 1:1e12|limit of 1,000,000
--seed 1:1000 --block 1:1000 --grid 1:1000|1000000000 configurations
--resume --force|give one
CASES
    exits 2 pibench swep
    has err "did you mean 'sweep'?"
}

test_a_build_without_mpi_refuses_to_be_one_of_several_ranks() {
    exits 2 env OMPI_COMM_WORLD_SIZE=2 "$PIBENCH" run
    has err 'make mpi'
}

test_with_no_gpu_it_says_why_and_never_swaps_one_that_was_named() {
    export CUDA_VISIBLE_DEVICES=''
    exits 0 pibench run --points 1e4
    has err 'using the CPU alone, because'
    exits 2 pibench run --device gpu
    exits 2 pibench tune
    exits 1 pibench check --duration 0.1 --points 1e4
    has err 'To check the CPU, give --device cpu'
    exits 1 pibench check --expect 1 --duration 0.1 --points 1e4
    has err '--expect 1, but only 0 GPUs'
}

test_speed_prints_the_cpus_ratios() {
    [[ -n ${EVERY_COUNT-} ]] || skip 'long; EVERY_COUNT=1 runs it'
    exits 0 pibench speed --device cpu
    has out 'one core' 'efficiency of' '256 streams over many'
}

test_neon_under_emulation() {
    needs qemu-aarch64
    [[ -x $BUILT/arm/tests/portable ]] || skip 'no Arm compiler'
    exits 0 env -C "$ROOT" qemu-aarch64 -L /usr/aarch64-linux-gnu "$BUILT/arm/tests/portable"
    has out 'neon: 54 known counts'
}

run_tests
