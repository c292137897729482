#!/usr/bin/env bash
# What pibench makes of its surroundings: the driver, NVML, OpenMP's variables and launchers.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

SMALL=(--points 1e5)

test_each_fault_of_the_system_has_its_own_remedy() {
    use_fake
    local code wanted
    while read -r code wanted; do
        FAKE_FAULT="cudaGetDeviceCount $code" exits 1 pibench run "${SMALL[@]}"
        has err "$wanted"
    done <<'CASES'
802 start Fabric Manager
804 take the compat folder out
805 CUDA_MPS_PIPE_DIRECTORY
806 restart MPS
807 the MPS server is not ready
808 no room for another client
809 CUDA_DEVICE_MAX_CONNECTIONS
810 the MPS server ended this process
CASES
}

test_a_card_with_no_code_is_told_its_own_number() {
    use_fake
    export FAKE_FAULT='cudaFuncGetAttributes 209'
    FAKE_ARCHITECTURE=87 exits 1 pibench run "${SMALL[@]}"
    has err 'run make CUDA_ARCH=87 ('
    FAKE_ARCHITECTURE=70 exits 1 pibench run "${SMALL[@]}"
    has err 'run make CUDA_ARCH=70 with a CUDA 12 toolkit'
}

# sensed DRIVER COLUMN prints what the simulated NVML, old or new, makes of that column for the hot card.
sensed() {
    FAKE_CARDS=2 LD_LIBRARY_PATH="$BUILT/tests/nvml-$1:${LD_LIBRARY_PATH-}" pibench sweep --device gpu:1 "${SMALL[@]}" >out 2>err
    cells out "$2"
}

test_unknown_throttle_bits_are_reported() {
    use_fake
    equal "$(FAKE_THROTTLE=0x200 sensed new throttle)" other
    equal "$(FAKE_THROTTLE=0x404 sensed new throttle)" 'power other'
    equal "$(FAKE_THROTTLE=0x103 sensed new throttle)" none
}

test_either_call_gives_the_temperature() {
    use_fake
    equal "$(sensed old temperature_c) $(sensed new temperature_c)" '91 91'
}

test_other_mig_slices_are_not_sharing() {
    use_fake
    equal "$(sensed new flags)" shared
    equal "$(FAKE_MIG=1 sensed new flags)|$(cells out status)" '|ok'
    equal "$(FAKE_MIG=0 sensed new flags)|$(cells out status)" '|ok'
    equal "$(FAKE_MIG=2 sensed new flags)" shared
}

threads_used() {
    pibench sweep "${SMALL[@]}" "$@" >out 2>err
    cells out threads
}

test_omp_num_threads_sets_the_default_threads() {
    equal "$(OMP_NUM_THREADS=1 threads_used --device cpu)" 1
    equal "$(OMP_NUM_THREADS=3,2 threads_used --device cpu)" 3
    equal "$(OMP_NUM_THREADS=1 threads_used --device cpu --threads 2)" 2
    equal "$(OMP_NUM_THREADS=6 threads_used --device cpu+cpu)" 3
    local unset_default nonsense
    unset_default=$(unset OMP_NUM_THREADS && threads_used --device cpu)
    for nonsense in '' 0 -2 many; do
        equal "$(OMP_NUM_THREADS=$nonsense threads_used --device cpu)" "$unset_default"
    done
}

test_bound_members_of_a_team_do_not_share_cores() {
    local -a cores
    mapfile -t cores < <(awk -F '[\t,-]' '/^Cpus_allowed_list/ { print $2; print $NF }' /proc/self/status)
    ((cores[0] != cores[1])) || skip 'one core'
    # Two places on each core stand for four cores. OpenMP prints each thread's level, member and core.
    OMP_PLACES="{${cores[0]}},{${cores[0]}},{${cores[1]}},{${cores[1]}}" OMP_PROC_BIND=close OMP_NUM_THREADS=4 \
        OMP_DISPLAY_AFFINITY=true OMP_AFFINITY_FORMAT='bound %L %a %A' \
        exits 0 pibench sweep --device cpu+cpu "${SMALL[@]}" -o s.csv
    equal "$(cat out err | sed -n 's/^bound 2 //p' | sort -u | xargs)" "0 ${cores[0]} 1 ${cores[1]}"
}

# Whether a thread of the process, other than its first, may use every core that this shell may.
has_unbound_thread() {
    grep -lxF "$(grep '^Cpus_allowed_list' /proc/self/status)" /proc/"$1"/task/*/status | grep -v "/task/$1/"
}

test_binding_leaves_the_threads_of_a_check_every_core() {
    use_fake
    (($(nproc) > 1)) || skip 'one core'
    # A card that hangs on being opened keeps its thread there to be looked at.
    OMP_PROC_BIND=close FAKE_FAULT='cudaSetDevice -1' "$PIBENCH" check >out 2>err &
    wait_for has_unbound_thread $!
    kill -KILL $!
}

# On SMB, a locked file cannot be read through a second descriptor.
test_resume_opens_its_file_once() {
    needs strace
    strace true 2>/dev/null || skip 'strace is refused'
    local sweep=("$PIBENCH" sweep --device cpu "${SMALL[@]}" -o s.csv --resume)
    exits 0 "${sweep[@]}" --seed 1
    # The search for leaks cannot run under a tracer.
    ASAN_OPTIONS=detect_leaks=0 exits 0 strace -f -o calls -e trace=/^open,flock "${sweep[@]}" --seed 1,2
    equal "$(grep -oE 's\.csv|flock' calls | xargs)" 's.csv flock'
    equal "$(cells s.csv seed | xargs)" '0x1 0x2'
}

test_one_of_several_tasks_is_refused() {
    local variable
    for variable in OMPI_COMM_WORLD_SIZE PMI_SIZE SLURM_STEP_NUM_TASKS; do
        exits 2 env "$variable=8" "$PIBENCH" run --device cpu "${SMALL[@]}"
        has err "$variable=8" 'start pibench-mpi'
    done
    exits 0 env SLURM_STEP_NUM_TASKS=8 OMPI_COMM_WORLD_SIZE=1 "$PIBENCH" --version
}

test_the_shell_of_an_interactive_job_is_one_task() {
    export SLURM_STEP_NUM_TASKS=8 SLURM_PTY_PORT=40000 SLURM_PROCID=0
    exits 0 pibench run --device cpu "${SMALL[@]}"
    PMI_SIZE=8 PMI_RANK=0 exits 0 pibench --version
    SLURM_PROCID=1 exits 2 pibench --version
    OMPI_COMM_WORLD_SIZE=2 OMPI_COMM_WORLD_RANK=1 exits 2 pibench --version
}

run_tests
