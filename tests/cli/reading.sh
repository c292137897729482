#!/usr/bin/env bash
# Results files that come from elsewhere: from the first release, or through a spreadsheet.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

REFERENCE=$ROOT/results/reference/h100.csv
SMALL=(sweep --device cpu --threads 1 --grid 1 --points 2e4)

# Prints the rows with the first release's columns.
narrowed() {
    local names
    names=$(head -n 1 "$SAMPLE")
    echo "$names"
    edited "$1" '' | awk -F, -v names="$names" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; n = split(names, wanted, ","); next }
        { for (i = 1; i <= n; i++) printf "%s%s", $at[wanted[i]], i < n ? "," : "\n" }'
}

# Prints the file with the device name that this machine's CPU has.
renamed_as() {
    local name
    name=$(sed -nE '2s/^1,[^,]*,[^,]*,cpu,(.*),tuned,.*/\1/p' "$2")
    sed -E "s|^(1,[^,]*,[^,]*,cpu,).*,tuned,|\1$name,tuned,|" "$1"
}

# Makes old.csv, a sweep over the seeds as the first release would have written it here.
old_sweep() {
    pibench "${SMALL[@]}" --seed "$1" >own.csv
    narrowed own.csv >narrow.csv
    renamed_as narrow.csv own.csv >old.csv
}

# What LibreOffice does to a file when it expects decimal commas: 8.208 becomes 8208, and 1e-05 1,00E-05.
through_german_spreadsheet() {
    edited "$1" 'for (i = 1; i <= NF; i++) {
            if ($i !~ /^-?[0-9]+(\.[0-9][0-9][0-9])?(e[-+][0-9]+)?$/) continue
            sub(/\./, "", $i)
            if ($i ~ /e/) { $i = sprintf("%.2E", $i); sub(/\./, "_", $i) }
        }' | sed -E 's/,/;/g; s/_([0-9]{2}E)/,\1/g'
}

test_a_german_spreadsheets_damage_is_refused() {
    through_german_spreadsheet "$REFERENCE" >saved.csv
    exits 2 pibench compare saved.csv
    has err 'saved.csv, row ' 'language set to English'
}

test_a_german_spreadsheet_leaves_new_files_alone() {
    pibench "${SMALL[@]}" --seed 1:200 >new.csv
    through_german_spreadsheet new.csv >saved.csv
    edited new.csv '' | tr , ';' | cmp - saved.csv
}

test_rounded_copies_open() {
    local format
    for format in %.2g %.2E %.7f; do
        edited "$REFERENCE" 'for (i = c["time_s"]; i <= c["points_per_s"]; i++)
            if ($i != "") $i = sprintf("'"$format"'", $i)' >all.csv
        exits 0 pibench compare all.csv
        edited "$REFERENCE" 'if ($c["time_s"] != "") $c["time_s"] = sprintf("'"$format"'", $c["time_s"])' >one.csv
        exits 0 pibench compare one.csv
    done
}

test_a_no_break_space_makes_no_other_model() {
    mkdir plain spaced
    cp "$SAMPLE" plain/b.csv
    sed $'s/NVIDIA H100/NVIDIA\xc2\xa0H100/' "$SAMPLE" >spaced/b.csv
    pibench compare "$SAMPLE" plain/b.csv >wanted
    pibench compare "$SAMPLE" spaced/b.csv | cmp - wanted
}

test_a_first_release_file_resumes_in_its_own_columns() {
    old_sweep 1:3
    cp old.csv before.csv
    exits 0 pibench "${SMALL[@]}" --seed 1:5 -o old.csv --resume
    cmp -n "$(wc -c <before.csv)" before.csv old.csv
    equal "$(cells old.csv seed status | sort | xargs)" '0x1 ok 0x2 ok 0x3 ok 0x4 ok 0x5 ok'
}

test_a_first_release_file_takes_a_samplers_rows_and_still_compares() {
    old_sweep 1
    cp old.csv before.csv
    exits 0 pibench "${SMALL[@]}" --seed 1 --sampler "pi,$ROOT/examples/euler.c" -o old.csv --resume
    equal "$(cells old.csv format sampler status | xargs)" '1 pi ok 2 euler.c ok'
    exits 0 pibench compare before.csv old.csv
    has out 'euler.c has no counterpart'
}

# The first release's manual groups rows by these columns, and takes the highest rate.
test_the_first_releases_pandas_example_finds_its_columns() {
    pibench "${SMALL[@]}" >new.csv
    for file in new.csv "$REFERENCE"; do
        cells "$file" status device kernel rng precision points_per_s |
            grep -qE '^ok (cpu|gpu:0) tuned xorwow float [0-9][0-9.e+]*$'
    done
}

test_joined_files_resume_in_the_last_ones_columns() {
    old_sweep 1
    pibench "${SMALL[@]}" --seed 2 >>old.csv
    exits 0 pibench "${SMALL[@]}" --seed 1:3 -o old.csv --resume
    tail -n +3 old.csv >last.csv
    equal "$(cells last.csv seed status | xargs)" '0x2 ok 0x3 ok'
}

test_resuming_never_drops_a_whole_row_that_it_cannot_read() {
    pibench "${SMALL[@]}" | sed '2s/^1,/3,/' | head -c -1 >later.csv
    cp later.csv before.csv
    exits 2 pibench "${SMALL[@]}" -o later.csv --resume
    has err 'format 3 is unknown'
    cmp before.csv later.csv
}

test_dev_stdout_is_stdout_also_when_that_is_a_file() {
    echo 'Earlier output' >log
    pibench "${SMALL[@]}" -o /dev/stdout --force >>log
    equal "$(head -n 1 log) $(wc -l <log)" 'Earlier output 3'
    exits 0 pibench "${SMALL[@]}" -o /dev/stdout
    equal "$(cells out status)" ok
    exits 2 pibench "${SMALL[@]}" -o /dev/stdout --resume
}

run_tests
