#!/usr/bin/env bash
# Bad samplers, missing tools and faulty cards: each gets its cause, and never a rate.
# shellcheck disable=SC2016,SC2317 source=tests/support/samplers.sh
source tests/support/samplers.sh

# refused FILE TEXT...: it is bad input, and the output file is left alone.
refused() {
    echo precious >kept.csv
    exits 2 pibench run --sampler "$1" --points 1e4 -o kept.csv --force
    has err "${@:2}"
    equal "$(cat kept.csv out)" precious
}

test_a_file_that_is_no_sampler_is_refused() {
    refused missing.c 'missing.c' 'No such file'
    mkdir folder.c
    refused folder.c 'folder.c'
    echo '/* real sample(rng *r) { return 1; } */' >comment.c
    refused comment.c 'no function `real sample(rng *r)`'
    printf '\xff\xfer\0e\0a\0l\0' >utf16.c
    refused utf16.c 'save it as UTF-8'
    mkdir other
    refused a.c,other/a.c 'twice'
}

test_a_compile_error_has_the_users_file_and_line() {
    sampler 'my model.c' $'real x = uniform(r);\nreturn x * strike;'
    refused 'my model.c' 'my model.c:3:' 'strike'
    printf '\n\n\nreal twice(real x) { return 2 * y; }\n' >beside.h
    printf '#include "beside.h"\nreal sample(rng *r) { return z; }\n' >includes.c
    refused includes.c 'beside.h:4:' 'includes.c:2:'
}

test_c_that_is_not_cxx_is_refused_for_a_card() {
    use_any_card
    sampler keyword.c $'real class = uniform(r);\nreturn class;'
    refused keyword.c 'keyword.c(2): error' 'C++'
}

test_a_bad_definition_is_refused() {
    sampler model.c 'return STEPS;'
    for definition in '1A=2' '=2' $'STEPS=1\n#include "x"' '-o=x'; do
        exits 2 pibench run --sampler model.c --define "$definition"
        has err 'write NAME=VALUE'
    done
    exits 2 pibench run --sampler model.c --define STEPS=1 --define STEPS=2
    has err 'twice'
    printf '#define STEPS 3\nreal sample(rng *r) { return STEPS; }\n' >own.c
    exits 2 pibench run --sampler own.c --define STEPS=5 --define STPES=5
    has err 'would undo --define' 'own.c:1' '#ifndef' 'own.c does not mention STPES'
    lacks err 'mention STEPS'
}

test_a_variable_that_threads_would_share_is_refused() {
    sampler scratch.c 'static real x[2]; x[0] = uniform(r); x[1] = uniform(r); return x[bits(r) & 1];'
    refused scratch.c 'changes a static or global variable'
}

not_finite_is_named() {
    sampler model.c 'return bits(r) >> 14 == 12345 ? log((real)0) : uniform(r);'
    sampler root.c 'return sqrt(uniform(r) - (real)1e-5);'
    exits 1 pibench run --sampler model.c --device "$1" --grid 2 --block 32 --points 1e7
    has err 'model.c: sample ' ' of stream ' 'is infinite'
    lacks out ' G/s'
    lacks out ' M/s'
    exits 1 pibench run --sampler root.c --device "$1" --math fast --grid 1 --block 1 --points 1e6
    has err 'root.c: sample ' ' of stream 0 ' 'is NaN'
}
test_a_sample_that_is_not_finite_is_named_on_the_cpu() { not_finite_is_named cpu; }
test_a_sample_that_is_not_finite_is_named_on_a_card() {
    use_any_card
    not_finite_is_named gpu
}

# Of a million samples, some take the branch. The first few thousand, which pibench tries beforehand, do not.
SELDOM='if (bits(r) >> 14 != 12345) return 1;'
CRASHES='return *(volatile real *)(uintptr_t)(bits(r) >> 31);'
NEVER_ENDS='for (volatile int turning = 1; turning;) continue; return 0;'

# late_fault DEVICE CODE TEXT: a small job is measured, and then a large one meets the fault.
late_fault() {
    sampler model.c "$SELDOM $2"
    exits 1 timeout -s KILL 30 "$PIBENCH" run --sampler model.c --device "$1" --grid 2 --block 32 --points 100,1e7 \
        --sample-timeout 0.2 -o s.csv --force
    has err "$3"
    equal "$(cells s.csv points status points_per_s | sed 's/ok .*/ok/' | xargs)" '100 ok 10000000 failed'
}

test_a_crash_on_the_cpu_loses_no_row() {
    late_fault cpu "$CRASHES" 'crashed on the CPU'
    sampler divides.c 'return 7 / (int)(bits(r) >> 31) + *(volatile real *)0;'
    exits 1 pibench run --sampler divides.c
    has err 'divides.c' 'crashed on the CPU'
}

test_an_endless_loop_on_the_cpu_loses_no_row() { late_fault cpu "$NEVER_ENDS" 'look for an endless loop'; }

test_a_crash_or_an_endless_loop_on_the_gpu_loses_no_row() {
    needs_gpu
    late_fault gpu "$CRASHES" 'crashed'
    late_fault gpu "$NEVER_ENDS" 'endless loop'
}

test_a_crash_or_an_endless_loop_on_a_simulated_card() {
    use_fake
    FAKE_FAULT='cudaStreamQuery 600' exits 1 briefly --sampler "$EXAMPLES/euler.c" --device gpu --sample-timeout 0.1
    has err 'endless loop'
    FAKE_FAULT='cudaStreamQuery 700' exits 1 briefly --sampler "$EXAMPLES/euler.c" --device gpu
    has err 'crashed'
}

# Were it not heard, the test would end only at its timeout.
ctrl_c_is_heard() {
    sampler model.c "$SELDOM $NEVER_ENDS"
    set -m
    timeout -s KILL 30 "$PIBENCH" run --sampler model.c --device "$1" --grid 2 --block 32 --points 100,1e7 --sample-timeout 1000 \
        -o s.csv >out 2>err &
    wait_for has_lines s.csv 2
    sleep 0.5
    kill -INT $!
    local status=0
    wait $! || status=$?
    equal "$status $(cells s.csv points status)" '130 100 ok'
}
test_ctrl_c_ends_an_endless_sample_on_the_cpu() { ctrl_c_is_heard cpu; }
test_ctrl_c_ends_an_endless_sample_on_the_gpu() {
    needs_gpu
    ctrl_c_is_heard gpu
}

test_a_missing_tool_is_named_and_pi_needs_none() {
    CC=no-such-compiler exits 1 pibench run --sampler "$EXAMPLES/euler.c"
    has err 'needs a C compiler' 'apt-get install gcc'
    use_any_card
    CC=no-such-compiler CUDA_HOME=$PWD exits 0 briefly --device gpu,cpu
    CUDA_HOME=$PWD exits 1 briefly --sampler "$EXAMPLES/euler.c" --device gpu --kernel curand
    has err "cuRAND's headers" 'libcurand-dev'
    mkdir lib64
    for major in {11..20}; do touch "lib64/libnvrtc.so.$major"; done
    CUDA_HOME=$PWD exits 1 briefly --sampler "$EXAMPLES/euler.c" --device gpu
    has err 'needs NVRTC' 'cuda-nvrtc'
}

# A chaotic sampler hides faults best, since only its estimates can be compared.
test_each_planted_bug_is_caught() {
    use_fake
    for bug in shared-stream dropped-warp wrong-jump lost-spare; do
        FAKE_BUG=$bug exits 3 pibench run --sampler "$FIXTURES/chaotic.c" --device gpu --grid 32 --points 1e5 -o "$bug.csv"
        equal "$(cells "$bug.csv" status points_per_s | xargs)" wrong
        lacks out ' G/s'
        lacks out ' M/s'
    done
}

run_tests
