#!/usr/bin/env bash
# pibench-mpi.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=^openib,ofi,uct
export ASAN_OPTIONS=detect_leaks=0:${ASAN_OPTIONS-} # MPI's own
PROGRAM=$BUILT/pibench-mpi

ranks() { timeout 100 mpirun -n "$1" "$PROGRAM" "${@:2}" </dev/null; }
needs_mpi() { needs mpirun && needs "$PROGRAM"; }

test_any_number_of_ranks_gives_the_same_count() {
    needs_mpi
    local jobs=(sweep --device cpu --rng 'philox,mrg32k3a' --grid '1,999' --block 3 --points 100003 --budget 60)
    pibench "${jobs[@]}" >alone.csv
    for count in 1 2 3 7 16; do
        exits 0 ranks "$count" "${jobs[@]}" -o "$count.csv"
        equal "$(cells "$count.csv" rng grid hits | sort)" "$(cells alone.csv rng grid hits | sort)"
        equal "$(cells "$count.csv" ranks nodes status | sort -u)" "$count 1 ok"
    done
}

test_any_number_of_ranks_gives_a_samplers_estimate() {
    needs_mpi
    local jobs=(sweep --device cpu --sampler "$ROOT/examples/asian.c,pi,$ROOT/examples/slab.c" --rng mrg32k3a
        --grid '1,999' --block 3 --points 20003 --verify full)
    local columns=(sampler grid status hits estimate std_error)
    exits 0 pibench "${jobs[@]}" -o alone.csv
    for count in 1 2 5; do
        exits 0 ranks "$count" "${jobs[@]}" -o "$count.csv"
        equal "$(cells "$count.csv" "${columns[@]}" | sort)" "$(cells alone.csv "${columns[@]}" | sort)"
    done
}

test_a_sampler_scales_over_cards() {
    PROGRAM=$BUILT/tests/pibench-mpi-fake
    needs_mpi
    local scaling=(sweep --device gpu --preset scaling --sampler "$ROOT/examples/european.c" --points 1e5 --grid 9 --block 32)
    FAKE_CARDS=3 exits 0 ranks 3 "${scaling[@]}" -o s.csv
    equal "$(cells s.csv ranks status | sort -u | xargs)" '1 ok 2 ok 3 ok'
    equal "$(cells s.csv points estimate | grep '^100000 ' | sort -u | wc -l)" 1
    FAKE_CARDS=3 FAKE_BUG=shared-stream exits 3 ranks 3 "${scaling[@]}"
}

# The last piece of this job has samples for the first streams alone, so some ranks only hand in their sums.
test_a_rank_with_nothing_left_to_draw_still_counts() {
    PROGRAM=$BUILT/tests/pibench-mpi-fake
    needs_mpi
    local sweep=(sweep --sampler "$ROOT/examples/heston.c" --points 1e4)
    exits 0 "$FAKE" "${sweep[@]}" --device gpu -o alone.csv
    FAKE_CARDS=3 exits 0 ranks 3 "${sweep[@]}" --device gpu -o ranks.csv
    equal "$(cells ranks.csv estimate std_error)" "$(cells alone.csv estimate std_error)"
}

test_a_rank_that_cannot_compile_is_named() {
    needs_mpi
    local run=("$PROGRAM" run --device cpu --sampler "$ROOT/examples/european.c" --points 1e4)
    exits 1 timeout 100 mpirun -n 1 "${run[@]}" : -n 1 env CC=absent "${run[@]}" </dev/null
    has err 'rank 1 on' 'a sampler needs a C compiler'
}

test_tasks_that_mpi_does_not_join_are_refused() {
    needs_mpi
    # The program starts alone, as under a launcher that its MPI does not understand.
    PMI_SIZE=2 PMI_RANK=1 exits 2 timeout 100 "$PROGRAM" sweep --device cpu --points 1e4 -o s.csv
    has err 'PMI_SIZE=2' 'srun --mpi=pmix'
    [[ ! -e s.csv ]] || fail 'a file was written'
    exits 0 timeout 100 "$PROGRAM" run --device cpu --points 1e4
}

test_omp_num_threads_is_each_ranks_own() {
    needs_mpi
    OMP_NUM_THREADS=3 exits 0 ranks 2 sweep --device cpu --points 1e5 -o s.csv
    equal "$(cells s.csv threads)" 3
}

test_scaling_is_drawn_with_efficiency() {
    needs_mpi
    exits 0 ranks 2 sweep --device cpu --preset scaling --points 1e5 -o s.csv
    equal "$(cells s.csv ranks points | sort | xargs)" '1 100000 2 100000 2 200000'
    needs gnuplot
    exits 0 pibench report s.csv -o r
    has r/strong.svg 'perfect scaling'
    has r/weak.svg 'perfect scaling'
}

test_ranks_take_cards_by_their_place_and_say_when_they_share() {
    PROGRAM=$BUILT/tests/pibench-mpi-fake
    needs_mpi
    FAKE_CARDS=2 exits 0 ranks 2 check --duration 0.2 --points 1e5 --expect 2
    has out 0000:10:00.0 0000:11:00.0
    lacks err share
    FAKE_CARDS=2 exits 0 ranks 3 run --points 1e5
    has err '2 of the 3 ranks share a card'
    FAKE_CARDS=2 FAKE_FAULT='cudaStreamSynchronize 700 6 1' exits 1 ranks 2 run --points 1e5
    has err 'rank 1 on' 'context was lost'
}

test_a_rank_that_dies_ends_the_job() {
    needs_mpi
    timeout 60 mpirun -n 2 sh -c 'echo $$ >"pid.${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"; exec "$@"' - "$PROGRAM" \
        sweep --device cpu --points 1e15 -o s.csv >out 2>err </dev/null &
    wait_for has_lines s.csv 1
    kill -9 "$(cat pid.1)"
    status=0
    wait $! || status=$?
    ((status != 0 && status != 124)) || fail "mpirun exited with $status"
}

run_tests
