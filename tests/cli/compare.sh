#!/usr/bin/env bash
# pibench compare.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

SLOWER='$c["time_s"] *= 1.2; $c["time_low_s"] *= 1.2; $c["time_high_s"] *= 1.2'

test_a_file_equals_itself_in_any_order() {
    (head -n 1 "$SAMPLE" && tail -n +2 "$SAMPLE" | tac) >after.csv
    exits 0 pibench compare "$SAMPLE" after.csv --fail-if-slower 5%
    has out '8 matched, of which 0 faster, 0 slower' '1.000x' 'Geometric means'
}

test_one_slower_pair_fails_the_limit_by_name() {
    edited "$SAMPLE" 'if ($c["kernel"] $c["rng"] $c["precision"] == "curandxorwowdouble") { '"$SLOWER"' }' >after.csv
    exits 4 pibench compare "$SAMPLE" after.csv --fail-if-slower 5%
    has err 'after gpu:0 is 16.7% slower' 'curand xorwow double'
    exits 0 pibench compare "$SAMPLE" after.csv --fail-if-slower 20%
    exits 0 pibench compare after.csv "$SAMPLE" --fail-if-slower 5%
    has out '1.200x' faster
    exits 2 pibench compare "$SAMPLE" after.csv --fail-if-slower 0.05
}

test_different_cards_compare_by_best_launch_and_price() {
    edited "$SAMPLE" '$c["device_name"] = "Other"; $c["label"] = "b"; $c["grid"] *= 2; '"$SLOWER" | grep -v ',cpu,' >b.csv
    exits 0 pibench compare "$SAMPLE" b.csv --price format-1=2000 --price b=1000
    has out 'b gpu:0 (Other) over' '0.833x' '1.67x' 'not memory, tensor cores' 'cpu (Intel' 'has no counterpart' 'M/s per price'
    exits 0 pibench compare "$SAMPLE" b.csv --format csv
    equal "$(cells out kind kernel precision ratio verdict | grep mean | head -n 2 | xargs)" 'mean curand float 0.833333 slower mean curand double 0.833333 slower'
    exits 0 pibench compare "$SAMPLE" b.csv --format markdown
    has out '| kernel | generator |'
    exits 2 pibench compare "$SAMPLE" b.csv --price c=5
}

test_unmatched_rows_are_counted_and_listed() {
    sed 2,3d "$SAMPLE" >part.csv
    exits 0 pibench compare "$SAMPLE" part.csv
    has out '2 rows unmatched'
    exits 0 pibench compare "$SAMPLE" part.csv --unmatched --format csv
    equal "$(grep -c ^unmatched out)" 2
}

test_nothing_in_common_is_an_error() {
    edited "$SAMPLE" '$c["points"] += 1' >other.csv
    exits 2 pibench compare "$SAMPLE" other.csv --fail-if-slower 5%
    has err 'in common'
}

test_different_counts_exit_3_and_rounded_ones_2() {
    edited "$SAMPLE" 'if (NR == 2) $c["hits"] += 1' >off.csv
    exits 3 pibench compare "$SAMPLE" off.csv
    has err 785405578 785405579
    edited "$SAMPLE" 'if (NR == 2) $c["status"] = "wrong"' >wrong.csv
    exits 3 pibench compare "$SAMPLE" wrong.csv
    sed 's/,785405578,/,7.85406E+08,/' "$SAMPLE" >rounded.csv
    exits 2 pibench compare "$SAMPLE" rounded.csv
    has err 'rounded.csv, row 2: column hits'
}

test_a_spreadsheets_copy_and_joined_files_compare_the_same() {
    mkdir clean saved
    edited "$SAMPLE" '$c["label"] = "a"' >clean/a.csv
    edited "$SAMPLE" '$c["label"] = "b"; '"$SLOWER" >clean/b.csv
    for name in a b; do
        (printf '\357\273\277Runs\r\n' && sed -E 's/,/;/g; s/(;[0-9]+)\.([0-9]+(e-[0-9]+)?;)/\1,\2/g; s/$/\r/' "clean/$name.csv") >"saved/$name.csv"
    done
    pibench compare clean/a.csv clean/b.csv --format csv >wanted
    pibench compare saved/a.csv saved/b.csv --format csv | cmp - wanted
    cat clean/a.csv saved/b.csv | pibench compare - --format csv | cmp - wanted
}

test_labels_stay_text() {
    pibench sweep --device cpu --points 100 --label '=cmd|<b>*x*' >a.csv
    has a.csv ",'=cmd|"
    exits 0 pibench compare a.csv a.csv --format csv
    has out ",'=cmd|"
    exits 0 pibench compare a.csv a.csv --format markdown
    has out '=cmd\|\<b\>\*x\*'
    sed $'s/cmd/\e[2J/' a.csv >b.csv
    exits 0 pibench compare a.csv b.csv
    lacks out $'\e'
}

test_a_gpu_that_failed_or_has_gone_never_passes_a_limit() {
    grep -v ',gpu:0,' "$SAMPLE" >cpu.csv
    grep -v ',cpu,' "$SAMPLE" >gpu.csv
    edited "$SAMPLE" 'if (NR == 3) $c["status"] = "failed"' >failed.csv
    exits 1 pibench compare "$SAMPLE" cpu.csv --fail-if-slower 5%
    has err 'no GPU to be compared with'
    exits 1 pibench compare "$SAMPLE" failed.csv --fail-if-slower 5%
    exits 0 pibench compare "$SAMPLE" cpu.csv
    exits 0 pibench compare "$SAMPLE" gpu.csv --fail-if-slower 5%
    exits 2 pibench compare "$SAMPLE" --fail-if-slower 5%
}

run_tests
