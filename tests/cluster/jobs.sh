#!/usr/bin/env bash
# Jobs on two nodes, with simulated cards. run.sh provides the cluster.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

# Ranks on two nodes talk over TCP. They far outnumber the real cores, so none may spin.
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_mpi_yield_when_idle=1 OMP_WAIT_POLICY=passive
export ASAN_OPTIONS=detect_leaks=0:${ASAN_OPTIONS-} # MPI's own
export FAKE_ON_RANKS=$BUILT/tests/pibench-mpi-fake
PIBENCH=$FAKE

TWO_NODES=(--nodes=2 --ntasks-per-node=2 --gpus-per-task=1 --cpus-per-task=3)
SMALL=(--points 1e5)
ENDLESS=(--points 1e15)

# Makes build/pibench-mpi, as the manual's script names it. Each task sees the one card that Slurm gave it, and
# leaves its process id and its share of the CPUs in files. The card of the rank SLOW_RANK is slow.
install_program() {
    mkdir build
    cat >build/pibench-mpi <<'SCRIPT'
#!/bin/sh
echo $$ >"pid.$SLURM_PROCID"
echo "${SLURM_CPUS_PER_TASK-}" >"cpus.$SLURM_PROCID"
export TMPDIR="$NODE_LOCAL" FAKE_SERIAL=$((8 * SLURM_NODEID + CUDA_VISIBLE_DEVICES))
[ "$SLURM_PROCID" != "${SLOW_RANK-}" ] || export FAKE_SLOW=0
exec "$FAKE_ON_RANKS" "$@"
SCRIPT
    chmod +x build/pibench-mpi
    trap 'scancel --user root' EXIT
}

on_two_nodes() { timeout 200 srun "${TWO_NODES[@]}" --mpi=pmix --kill-on-bad-exit "$@"; }

# submit SBATCH_ARGUMENT... sets `job`. The job's output goes to the files out and err.
submit() { job=$(sbatch --parsable "${TWO_NODES[@]}" --output out --error err "$@"); }
job_state() { squeue --noheader --states all --jobs "$job" --format %T; }

# job_ends STATE SECONDS
job_ends() {
    local -ri deadline=$((SECONDS + $2))
    while [[ $(job_state) =~ PENDING|RUNNING|COMPLETING ]]; do
        ((SECONDS < deadline)) || fail "the job is still $(job_state) after $2 s"
        sleep 0.5
    done
    equal "$(job_state)" "$1"
}

test_the_manuals_script_checks_and_scales() {
    install_program
    submit "$ROOT/docs/slurm.sh" "${SMALL[@]}"
    job_ends COMPLETED 200
    equal "$(cells "check-$job.csv" host uuid status | sort -u | cut -d ' ' -f 1,3 | xargs)" \
        'node1 ok node1 ok node2 ok node2 ok'
    equal "$(cells "scaling-$job.csv" ranks nodes status | sort -u | xargs)" '1 1 ok 2 1 ok 4 2 ok'
    equal "$(cat cpus.* | xargs)" '3 3 3 3'
    lacks err 'share a card'
}

test_two_nodes_give_one_machines_count() {
    install_program
    local jobs=(sweep --rng 'xorwow,philox,mrg32k3a' --grid '1,999' --block 3 --points 100003 --verify full)
    pibench "${jobs[@]}" --device cpu -o alone.csv >out 2>err
    for device in gpu cpu; do
        exits 0 on_two_nodes build/pibench-mpi "${jobs[@]}" --device "$device" -o "$device.csv"
        equal "$(cells "$device.csv" rng grid hits | sort)" "$(cells alone.csv rng grid hits | sort)"
        equal "$(cells "$device.csv" ranks nodes status | sort -u)" '4 2 ok'
    done
}

test_a_sampler_that_only_the_first_node_has_gives_one_machines_estimate() {
    install_program
    srun --nodelist node1 cp "$ROOT/examples/asian.c" "$NODE_LOCAL"
    exits 1 srun --nodelist node2 test -e "$NODE_LOCAL/asian.c"
    local sweep=(sweep --rng philox --grid 37 --block 3 --points 5003)
    for device in gpu cpu; do
        exits 0 pibench "${sweep[@]}" --device "$device" --sampler "$ROOT/examples/asian.c" -o alone.csv --force
        exits 0 on_two_nodes build/pibench-mpi "${sweep[@]}" --device "$device" \
            --sampler "$NODE_LOCAL/asian.c" -o "$device.csv"
        equal "$(cells "$device.csv" nodes status sampler_hash estimate std_error)" \
            "2 ok $(cells alone.csv sampler_hash estimate std_error)"
    done
}

test_check_names_the_slow_cards_host() {
    install_program
    SLOW_RANK=3 exits 4 on_two_nodes build/pibench-mpi check --duration 1 "${SMALL[@]}" -o check.csv
    has err 'on node2' 'slower than the others of its model'
    equal "$(cells check.csv host flags | grep slow | sort -u)" 'node2 slow'
}

test_a_killed_rank_ends_the_job() {
    install_program
    for rank in 0 3; do
        submit "$ROOT/docs/slurm.sh" "${ENDLESS[@]}"
        wait_for test -e "check-$job.csv"
        kill -KILL "$(cat "pid.$rank")"
        job_ends FAILED 60
    done
}

test_a_time_limit_leaves_a_file_that_resumes() {
    install_program
    local sweep=(build/pibench-mpi sweep --device gpu --points 1e7 -o s.csv --resume)
    submit --wrap "srun --mpi=pmix --kill-on-bad-exit ${sweep[*]} --seed 1:9999"
    wait_for has_lines s.csv 3
    scontrol update JobId="$job" EndTime=now+1
    job_ends TIMEOUT 120
    has err --resume
    cp s.csv first.csv
    # Of one seed that was measured and one that was not, only the second is added.
    exits 0 on_two_nodes "${sweep[@]}" --seed "$(cells first.csv seed | head -n 1),0x10000"
    equal "$(head -n -1 s.csv)" "$(cat first.csv)"
    equal "$(cells s.csv seed | tail -n 1) $(cells s.csv nodes status | sort -u)" '0x10000 2 ok'
}

test_srun_without_an_mpi_type_measures_nothing() {
    install_program
    # Open MPI 4 aborts by itself. Other libraries start each task alone, which pibench refuses.
    ! timeout 100 srun "${TWO_NODES[@]}" build/pibench-mpi sweep "${SMALL[@]}" -o s.csv >out 2>err || fail 'it ran'
    grep -qE 'MPI sees only one|direct launched' err || fail 'the cause is not named'
    [[ ! -e s.csv ]] || fail 'a file was written'
}

test_plain_pibench_works_in_an_interactive_job_alone() {
    export HISTFILE=/dev/null
    mkfifo keyboard
    exec 3<>keyboard
    echo "'$PIBENCH' run --device cpu ${SMALL[*]} -o typed.csv; exit" >&3
    # `script` provides the terminal.
    exits 0 timeout 100 script --quiet --return --command 'srun -n 8 --pty bash --norc' /dev/null <&3
    equal "$(cells typed.csv status | sort -u)" ok
    exits 2 srun -n 2 "$PIBENCH" run --device cpu "${SMALL[@]}"
    has err 'start pibench-mpi'
}

run_tests
