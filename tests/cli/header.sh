#!/usr/bin/env bash
# The seeding header, include/pibench/curand.cuh.
# shellcheck disable=SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

declare -r HEADER=$ROOT/include/pibench/curand.cuh
NVCC=$(sed -n 's/^NVCC := //p' "$BUILT/settings.txt")
declare -r NVCC

needs_toolkit() { [[ -n $NVCC ]] || skip 'no CUDA toolkit'; }

# The values of one of nvcc's settings that follow a flag, such as the folders after -I in INCLUDES.
toolkit_folders() {
    "$NVCC" --dryrun -c none.cu 2>&1 | sed -n "s/^.. $1=//p" | tail -n 1 | grep -oP -- "\"$2\\K[^\"]+"
}

build_example() {
    exits 0 make -C "$ROOT" -o "$BUILD/pibench" -o "$BUILD/pibench-mpi" BUILD="$BUILD" install PREFIX="$PWD/prefix"
    exits 0 "$NVCC" -I prefix/include -Werror all-warnings -Wno-deprecated-gpu-targets "$@"
}

test_tables_are_what_the_recurrences_give() {
    exits 0 cmp "$HEADER" "$BUILT/tests/header/curand.cuh"
}

test_all_but_the_interface_is_c11_without_cuda() {
    exits 0 cc -std=c11 -pedantic -Wall -Wextra -Werror -fsyntax-only -x c "$HEADER"
}

test_states_equal_curands_on_the_host() {
    needs_toolkit
    exits 0 "$BUILT/tests/header/host"
}

test_states_equal_curands_on_a_card() {
    needs_toolkit
    needs_gpu
    exits 0 "$BUILT/tests/header/card"
}

test_example_builds_against_the_installed_header() {
    needs_toolkit
    build_example "$ROOT/examples/seeding.cu" -o seeding
}

test_example_gives_what_curand_init_gives() {
    needs_toolkit
    needs_gpu
    sed 's/pibench_curand_init/curand_init/' "$ROOT/examples/seeding.cu" >before.cu
    build_example -arch=native before.cu -o before
    build_example -arch=native "$ROOT/examples/seeding.cu" -o after
    exits 0 ./after
    has out 'pi is about 3.141'
    equal "$(cat out)" "$(./before)"
}

test_device_function_compiles_under_nvrtc() {
    needs_toolkit
    local includes libraries
    includes=$(toolkit_folders INCLUDES -I | head -n 1)
    libraries=$(toolkit_folders LIBRARIES -L | grep -v /stubs | head -n 1)
    [[ -e $includes/nvrtc.h ]] || skip 'no NVRTC'
    exits 0 "$NVCC" -std=c++17 "$ROOT/tests/header/nvrtc.cpp" -lnvrtc -o nvrtc
    exits 0 env LD_LIBRARY_PATH="$libraries" ./nvrtc -arch=sm_80 -I"$ROOT/include" -I"$includes" -I"$includes/cccl"
    equal "$(cat err)" ''
}

run_tests
