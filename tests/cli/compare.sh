#!/usr/bin/env bash
# pibench compare.
# shellcheck disable=SC2016,SC2317 source=tests/support/compare.sh
source tests/support/compare.sh

SLOWER=$(slow 1.2)

# card NAME CODE writes NAME.csv: the reference machine with another card in it.
card() { edited base.csv "if ($ON_GPU)"' { $c["device_name"] = "Card '"$1"'"; '"$2 }" >"$1.csv"; }

test_a_file_equals_itself_in_any_order() {
    (head -n 1 "$SAMPLE" && tail -n +2 "$SAMPLE" | tac) >after.csv
    exits 0 pibench compare "$SAMPLE" after.csv --device gpu
    equal "$(head -n 1 out)" 'after is as fast as format-1. Of 8 comparisons, 8 are no different.'
}

test_changes_in_several_models_are_not_put_down_to_one() {
    edited "$ROOT/results/reference/h100-samplers.csv" '$c["label"] = $c["flags"] = ""; $c["drift"] = 1' >base.csv
    edited base.csv '$c["driver"] = "999.1"; if ($c["rng"] == "philox") { '"$SLOWER"' }
        if ($c["rng"] $c["sampler"] == "philoxasian.c") { '"$SLOWER }" >after.csv
    exits 0 pibench compare base.csv after.csv --device gpu
    has out 'all with philox. The worst is' 'on after gpu:0 asian.c, which is'
    grep -qx -e '- driver: from .* to 999.1, on after gpu:0' out
}

test_before_and_after_begins_with_what_changed_most() {
    make_base
    edited base.csv '$c["driver"] = "999.1"; if ($c["kernel"] $c["rng"] == "curandphilox") { '"$SLOWER"' }
        if ($c["kernel"] == "naive") { '"$(slow 0.8) }" >after.csv
    exits 0 pibench compare base.csv after.csv
    sed '/^$/,$d' out >answer
    has answer 'after is partly slower and partly faster than base' '16.7% slower' '25.0% faster' \
        '2 are slower, both with philox in the curand kernel on after gpu:0.' '6 are faster, all in the naive kernel'
    has out 'driver: from' '0.833x' '1.250x'
    lacks out 'tuned'
    has_at_most_lines out 30
    exits 0 pibench compare base.csv after.csv --all --unmatched
    has out 'tuned philox float, counting, row by row' 'Each side at its best launch'
    fits_100_columns out
}

test_a_wide_interval_is_not_called_no_difference() {
    edited "$SAMPLE" "$(slow 1.96)"' $c["time_low_s"] /= 4; $c["time_high_s"] *= 4' >after.csv
    exits 0 pibench compare "$SAMPLE" after.csv --format csv
    equal "$(cells out kind verdict | grep ^row | sort -u)" 'row uncertain'
}

test_four_cards_are_ranked_on_one_screen() {
    make_base
    card a ''
    card b "$(slow 1.005)"
    card c "$(slow 2)"
    card d 'if ($c["kernel"] $c["precision"] == "curanddouble") { '"$(slow 15) }; $(slow 0.5)"
    exits 0 pibench compare a.csv b.csv c.csv d.csv --price a=4 --price b=4 --price c=1 --price d=8
    has out 'd is the fastest in float, at 2.00 times the speed of a; a and b tie for the fastest in double' \
        'c gives the most for the money.'
    equal "$(awk '/Card/ { print $1, $2, $NF }' out | xargs)" '1 d 50% 2 a 50% 2 b 50% 4 c 100%'
    lacks out cpu
    lacks out 'your own code'
    has_at_most_lines out 30
    fits_100_columns out
    exits 0 pibench compare a.csv b.csv --format markdown
    has out 'a and b tie for the fastest in float and in double.' '| name | hardware |'
    exits 2 pibench compare a.csv b.csv --price e=5
    exits 2 pibench compare a.csv b.csv --price a=1,500
}

test_cards_are_ranked_by_counting() {
    make_base
    card a ''
    card b "$(lengthen total '9 * $c["setup_s"]') $(scale setup 10)"
    exits 0 pibench compare a.csv b.csv
    has out 'a and b tie'
}

test_tuned_double_ranks_no_card() {
    make_base
    card a ''
    card b "$SLOWER"
    exits 0 pibench compare a.csv b.csv --kernel tuned
    has out 'a is the fastest in float, at 1.20 times the speed of b.' 'does not show speed in double'
    equal "$(grep -c 'G/s.*G/s' out)" 0
    exits 0 pibench compare a.csv b.csv --kernel tuned --precision double
    has out 'does not show speed in double'
}

test_a_cards_price_is_not_its_hosts() {
    make_base
    card b "$SLOWER"
    local prices=(--price base=2000 --price b=1000 --format csv) columns=(device points_per_s_per_price)
    exits 0 pibench compare base.csv b.csv "${prices[@]}"
    equal "$(cells out "${columns[@]}" | awk 'NF == 2 { print $1 }' | sort -u)" gpu:0
    exits 0 pibench compare base.csv b.csv "${prices[@]}" --device cpu
    equal "$(cells out "${columns[@]}" | awk 'NF == 2')" ''
    edited base.csv "if ($ON_GPU) next" >host.csv
    exits 0 pibench compare base.csv host.csv --price base=2 --price host=1
    has out 'for the money' 'the whole job'
}

test_the_csv_keeps_its_columns_and_kinds() {
    edited "$SAMPLE" '$c["device_name"] = "Other"; $c["grid"] *= 2; '"$SLOWER" | grep -v ',cpu,' >b.csv
    exits 0 pibench compare "$SAMPLE" b.csv --format csv
    local side=label,device,seed,grid,block,threads,isa,ranks,points_per_s,points_per_joule,points_per_cycle
    side+=,points_per_s_per_price
    equal "$(head -n 1 out | cut -d , -f 1-34)" \
        "kind,kernel,rng,precision,points,rows,baseline_${side//,/,baseline_},$side,ratio,ratio_low,ratio_high,verdict"
    equal "$(cells out kind | uniq | xargs)" 'best workload mean whole_job'
    equal "$(cells out kind kernel precision ratio verdict | grep mean | head -n 2 | xargs)" \
        'mean curand float 0.833333 slower mean curand double 0.833333 slower'
}

test_a_time_with_seeding_is_never_set_against_one_without() {
    grep -v ',cpu,' "$SAMPLE" >card.csv
    local seeding_inside='$c["time_s"] = $c["total_s"]; $c["time_low_s"] = $c["total_low_s"]
        $c["time_high_s"] = $c["total_high_s"]; $c["setup_s"] = $c["setup_low_s"] = $c["setup_high_s"] = "";' change
    for change in '$c["device"] = "gpu:0+gpu:0"' '$c["ranks"] = 2' '$c["device"] = "cpu"; $c["device_name"] = "C"'; do
        edited card.csv "$seeding_inside $change" >other.csv
        exits 0 pibench compare card.csv other.csv --format csv
        equal "$(cells out ratio compared | sort -u)" '1 whole job'
    done
    edited card.csv "$seeding_inside"' $c["device"] = "gpu:0+gpu:1"; $c["device_name"] = "2 cards"' >team.csv
    exits 0 pibench compare card.csv team.csv
    has out ' tie for the fastest' 'for the whole job'
}

test_a_thousand_cards_give_a_short_answer_that_names_the_slow_one() {
    rack 1000 node >before.csv
    rack 1000 node '$c["driver"] = "999.1"; if (card == 333) { '"$(slow 1.25) }" >after.csv
    exits 0 pibench compare before.csv after.csv
    has out 'node41 gpu:0 (0000:15:00.0)' '20.0% slower' 'to 999.1, on 1,000 devices'
    has_at_most_lines out 20
    exits 0 pibench compare after.csv
    has out 'node41 gpu:0 (0000:15:00.0)' '20.0% slower'
    has_at_most_lines out 20
    rack 1000 node "$SLOWER"' $c["flags"] = "slow"' >after.csv
    exits 4 pibench compare before.csv after.csv --fail-if-slower 5%
    has out '988 more'
    has_at_most_lines out 100
    fits_100_columns out
}

test_an_edited_sampler_is_compared_by_what_it_computes() {
    local edit='$c["sampler_hash"] = "0xbbbb";'
    sampler "$SAMPLE" >before.csv
    exits 0 pibench compare before.csv before.csv
    lacks out 'The text of'
    sampler "$SAMPLE" "$edit $(slow 1.5)"' $c["std_error"] /= 2; $c["estimate"] += $c["std_error"]' >after.csv
    exits 0 pibench compare before.csv after.csv
    has out 'The text of asian.c differs' 'the estimates still agree' 'a sample takes 1.50 times as long' \
        'reaching a given error takes 0.375 times as long'
    sampler "$SAMPLE" "$edit"' $c["estimate"] += 0.1' >after.csv
    exits 0 pibench compare before.csv after.csv
    has out 'the estimates DO NOT AGREE'
    exits 2 pibench compare "$SAMPLE" before.csv
    # Ten times the work for a sample gives a default size of a tenth, and so the same times.
    sampler "$SAMPLE" "$edit"' $c["points"] /= 10; $c["points_per_s"] /= 10; $c["std_error"] = 2 / sqrt($c["points"])
        $c["points_per_thread"] = int($c["points_per_thread"] / 10)' >after.csv
    exits 0 pibench compare before.csv after.csv --all --unmatched
    has out 'a sample takes 10.0 times as long' 'reaching a given error takes 0.625 times as long' 'Each side at'
}

test_each_model_has_its_own_ranking() {
    make_base
    card a ''
    card b "$(slow 2)"
    sampler a.csv "$(slow 4)" | cat a.csv - >first.csv
    sampler b.csv | cat b.csv - >second.csv
    exits 0 pibench compare first.csv second.csv
    has out 'first is the fastest in float' 'For asian.c, second is the fastest in float and in double, at 2.00 times'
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
    exits 2 pibench compare "$SAMPLE" other.csv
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

test_its_csv_has_no_number_that_a_spreadsheet_takes_for_thousands() {
    make_base
    edited base.csv "$(slow 1.6)" >after.csv
    exits 0 pibench compare after.csv base.csv --format csv
    ! grep -qE ',[0-9]+\.[0-9]{3}[,e]' out || fail 'a number has three decimals'
}

run_tests
