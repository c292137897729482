#!/usr/bin/env bash
# Healthy samplers, from the file to the exported program.
# shellcheck disable=SC2016,SC2317 source=tests/support/samplers.sh
source tests/support/samplers.sh

test_run_prints_the_estimate_and_its_error() {
    exits 0 pibench run --sampler "$EXAMPLES/euler.c" --grid 3 --block 33 --points 10007
    has out 'euler.c, xorwow float' 'estimate 2.72709 +- 0.00886' 'verified exact' 'vs one core'
}

test_speed_sums_up_a_samplers_ratios() {
    exits 0 pibench speed --device cpu --sampler "$EXAMPLES/euler.c"
    has out 'euler.c: tuned, M/s' 'euler.c: ratio' 'On one core, tuned counts' 'The lowest ratio is'
}

test_the_whole_language_works_on_the_cpu() {
    exits 0 briefly --sampler "$FIXTURES/language.c" --device cpu --kernel scalar,tuned --precision float,double -o s.csv
    equal "$(cells s.csv status estimate | uniq -c | xargs)" '4 ok 1'
    lacks err 'double arithmetic'
}

test_each_lane_has_its_own_local_array() {
    sampler model.c 'real a[8]; for (int i = 0; i < 8; i++) a[i] = uniform(r) * (i + 1); return a[bits(r) % 8];'
    local compiler
    for compiler in gcc clang; do
        needs "$compiler"
        CC=$compiler exits 0 briefly --sampler model.c --device cpu --kernel tuned -o "$compiler.csv"
        equal "$(cells "$compiler.csv" status)" ok
    done
}

test_the_whole_language_works_on_a_card() {
    use_any_card
    exits 0 briefly --sampler "$FIXTURES/language.c" --device gpu --kernel curand,tuned --precision float,double -o s.csv
    equal "$(cells s.csv status estimate | uniq -c | xargs)" '4 ok 1'
}

test_every_example_compiles_for_a_card() {
    use_any_card
    local examples=("$EXAMPLES"/*.c)
    exits 0 briefly --sampler "$(IFS=, && echo "${examples[*]}")" --device gpu -o s.csv
    equal "$(cells s.csv status format | uniq -c | xargs)" "${#examples[@]} ok 2"
}

test_spills_are_reported() {
    use_any_card
    sampler wide.c 'real x[300], sum = 0;
        _Pragma("unroll") for (int i = 0; i < 300; i++) x[i] = uniform(r);
        while (uniform(r) < (real)0.5) { _Pragma("unroll") for (int i = 0; i < 300; i++) x[i] *= x[(i + 1) % 300]; }
        _Pragma("unroll") for (int i = 0; i < 300; i++) sum += x[i];
        return sum;'
    exits 0 briefly --sampler "$EXAMPLES/euler.c,wide.c" --device gpu -o s.csv
    equal "$(cells s.csv sampler spill_bytes | sort | sed 's/ [1-9][0-9]*$/ some/' | xargs)" 'euler.c 0 wide.c some'
}

# A cap that pibench added unasked would be missing from an exported program, which then could not launch.
test_curand_gets_no_cap_on_registers() {
    use_any_card
    sampler wide.c 'real x[96], sum = 0;
        _Pragma("unroll") for (int i = 0; i < 96; i++) x[i] = uniform(r);
        _Pragma("unroll") for (int i = 0; i < 96; i++) sum += x[i] * x[95 - i] * uniform(r);
        return sum;'
    local job=(--sampler wide.c --device gpu --rng xorwow --precision float --grid 1 --block '32,1024' --points 1024)
    exits 0 pibench sweep "${job[@]}" --kernel curand,tuned -o s.csv
    cells s.csv kernel block compiled_with >rows
    has rows 'tuned 1024 unroll=8 registers=64' 'curand 32 unroll=1'
    lacks rows 'curand 1024 unroll=1 registers'
}

test_a_file_as_windows_saves_it_is_the_same_sampler() {
    local folder="my \"own\" it's \$(touch run) \\ é"
    mkdir "$folder"
    for name in language.c tables.h; do
        printf '\xef\xbb\xbf%s' "$(sed 's/$/\r/' "$FIXTURES/$name")" >"$folder/$name"
    done
    exits 0 briefly --sampler "$FIXTURES/language.c" --device cpu -o clean.csv
    exits 0 briefly --sampler "$folder/language.c" --device cpu -o saved.csv
    equal "$(cells saved.csv sampler sampler_hash estimate)" "$(cells clean.csv sampler sampler_hash estimate)"
    [[ ! -e run ]]
}

test_a_definition_reaches_the_compiler_as_typed() {
    sampler text.c 'return sizeof(TEXT) + ON;'
    exits 0 briefly --sampler text.c --device cpu --define 'TEXT="$(touch run); `touch run`"' --define ON -o s.csv
    equal "$(cells s.csv estimate)" 27
    has s.csv 'ON=1 TEXT='
    [[ ! -e run ]]
}

test_double_arithmetic_by_accident_gets_a_notice() {
    sampler slip.c $'const real rate = 0.2, x = uniform(r);\nreturn rate + 0.2 * x;'
    exits 0 briefly --sampler slip.c --device cpu
    has err 'slip.c:3: the float sampler does double arithmetic'
    lacks err slip.c:2
}

test_resume_refuses_a_changed_sampler_and_compare_explains_it() {
    sampler model.c 'return uniform(r);'
    exits 0 briefly --sampler model.c --device cpu -o before.csv
    exits 0 briefly --sampler model.c --device cpu -o before.csv --seed 1234,5 --resume
    equal "$(cells before.csv status | xargs)" 'ok ok'
    cp before.csv kept.csv
    sampler model.c 'return (real)0.25 + uniform(r) / 2;'
    exits 2 briefly --sampler model.c --device cpu -o before.csv --resume
    has err 'model.c has changed'
    cmp before.csv kept.csv
    exits 0 briefly --sampler model.c --device cpu -o after.csv
    exits 0 pibench compare before.csv after.csv
    has out 'differs' 'agree'
}

test_any_number_of_ranks_gives_the_same_bits() {
    needs mpirun
    needs "$BUILT/pibench-mpi"
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=^openib,ofi,uct
    local jobs=(sweep --sampler "$FIXTURES/varying.c" --device cpu --grid '1,999' --block 2 --points 100003 --budget 60)
    exits 0 pibench "${jobs[@]}" -o alone.csv
    ASAN_OPTIONS=detect_leaks=0 exits 0 timeout 100 mpirun -n 3 "$BUILT/pibench-mpi" "${jobs[@]}" --ranks 2,3 -o ranks.csv </dev/null
    equal "$(cells ranks.csv status | xargs)" 'ok ok ok ok'
    equal "$(cells ranks.csv grid estimate std_error | sort -u)" "$(cells alone.csv grid estimate std_error | sort)"
}

# Nothing that it opens may lie in the checkout, so a copy of the program alone must do.
test_the_program_needs_nothing_beside_it() {
    use_any_card
    cp "$PIBENCH" "$EXAMPLES/slab.c" .
    PIBENCH=./$(basename "$PIBENCH")
    exits 0 briefly --sampler slab.c --device gpu,cpu -o s.csv
    equal "$(cells s.csv device status | sort | xargs)" 'cpu ok gpu:0 ok'
}

# Builds program.cu by the line in its heading, and on a real card holds it to pibench's own estimate.
check_exported() {
    local build
    exits 0 pibench tune "$@" --grid 1sm,2sm --block 128 --budget 2 --export cu -o rows.csv
    mv out program.cu
    read -ra build < <(sed -n 's/^ \* *\(nvcc .*\)/\1/p' program.cu)
    exits 0 "${build[@]}"
    lacks err warning
    [[ $PIBENCH != "$FAKE" ]] || return 0
    exits 0 ./program
    local given launch
    given=$(sed -n 's/^estimate \([^,]*\),.*/\1/p' out)
    launch=$(sed -n 's/.*GRID = \([0-9]*\), BLOCK = \([0-9]*\),.*/--grid \1 --block \2/p' program.cu)
    # shellcheck disable=SC2086
    exits 0 pibench run "$@" $launch --device gpu -o run.csv
    cells run.csv estimate pi | awk -v given="$given" '{ exit (given - $1) ^ 2 > (1e-7 * $1) ^ 2 }' ||
        fail "the program's estimate is $given, and pibench's is $(cells run.csv estimate pi)"
}

# Each takes seconds, nearly all of it in nvcc.
test_exported_programs_build_with_nvcc_alone() {
    use_any_card
    needs nvcc
    local builds=() number=0 options
    while read -ra options; do
        mkdir $((++number))
        ln -s "$EXAMPLES"/*.c "$FIXTURES"/{language.c,tables.h} "$number"
        (cd "$number" && check_exported --points 1e6 "${options[@]}") &
        builds+=($!)
    done < <(exported_cases)
    for build in "${builds[@]}"; do wait "$build"; done
}
exported_cases() {
    echo '--rng philox --precision float'
    echo '--sampler language.c --rng xorwow --precision float --math fast'
    [[ $PIBENCH != "$FAKE" || -n ${EVERY_COUNT-} ]] || return 0
    echo '--rng mrg32k3a --precision double'
    echo '--sampler european.c --rng philox --precision double'
    echo '--sampler slab.c --rng mrg32k3a --precision float'
    echo '--sampler gauss8.c --rng xorwow --precision float --kernel curand'
}

test_a_preset_measures_both_math_modes_and_concludes() {
    use_any_card
    exits 0 pibench bench --sampler "$EXAMPLES/slab.c" --preset quick --budget 600 --device gpu --kernel tuned --rng philox --points 5e3
    has out 'Conclusion for slab.c' 'float saves' 'fast math saves' 'registers'
    cells results/*.csv math precision experiment grid block >rows
    equal "$(grep '^fast float block' rows | cut -d' ' -f3- | sort)" "$(grep '^default float block' rows | cut -d' ' -f3- | sort)"
    has rows 'fast float block' 'fast float best' 'default float best' 'default double best'
}

test_tune_ends_with_advice_and_names_its_sampler() {
    use_any_card
    local small=(--sampler "$EXAMPLES/european.c" --rng philox --points 1e6 --grid '1sm,2sm' --block 128)
    exits 0 pibench tune "${small[@]}" --precision float --math default
    has out "curand's time" 'use philox with' 'registers' 'spills' 'Occupancy'
    exits 0 pibench tune "${small[@]}" --precision float --math default --kernel curand --export c
    has out 'For the sampler "european.c"' '#define PIBENCH_PHILOX_FLOAT_BLOCK 128'
    exits 2 pibench tune "${small[@]}" --export cu
    has err 'needs one --precision'
}

run_tests
