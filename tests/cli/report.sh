#!/usr/bin/env bash
# pibench report and pibench bench.
# shellcheck disable=SC2016,SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

charts_in() { (cd "$1" && for chart in *.png; do echo "${chart%.png}"; done | xargs); }

test_a_gpu_report_has_findings_and_every_chart() {
    needs gnuplot
    exits 0 pibench report reference:h100 -o r
    equal "$(charts_in r)" 'bars block error grid heat ladder occupancy overtaking points size stream-points streams threads waves'
    has r/report.md 'With the curand kernel in float, xorwow is the fastest' 'within 1% of it' 'only 32 bits' 'overtakes the tuned CPU' 'G/joule'
    has r/block.svg 'threads in a block' 'G points/s' 'curand: grid'
    ! grep -qE '<script|(src|href|srcset)="[^d]' r/index.html || fail 'the page is not self-contained'
    cp r/heat.svg before.svg
    rm r/heat.svg
    (cd r && gnuplot heat.gp)
    cmp r/heat.svg before.svg
}

test_bench_on_the_cpu_draws_only_what_has_meaning() {
    needs gnuplot
    exits 0 pibench bench --preset quick --device cpu --label 'my desk' --budget 100 --points 2e5
    has out 'Best launches' 'tuned mrg32k3a double' 'Results: results/my-desk-' 'Report: plots/my-desk-'
    equal "$(charts_in plots/*)" "bars ladder streams$(cells results/*.csv threads | grep -qvx 1 && echo ' threads')"
}

test_bench_without_gnuplot_keeps_the_csv_and_never_overwrites() {
    for _ in 1 2; do exits 0 env PATH=/nowhere "$PIBENCH" bench --preset quick --device cpu --points 1e3; done
    has out 'gnuplot is not on PATH' 'pibench report results/quick-'
    equal "$(find results -name '*.csv' | wc -l)" 2
}

test_hostile_labels_stay_text() {
    needs gnuplot
    for label in '`touch x`$(touch x)' "<script>'\"a_b%s" 'é 显卡 ]]> @a \n &#x' 'tdp=350 #1'; do
        pibench sweep --device cpu --points 100,200 --label "$label" >>all.csv
    done
    exits 0 pibench report all.csv -o 'a $(touch x) b'
    equal "$(find . -name x)" ''
    has a*/size.svg 'tdp=350 #1 cpu'
    has a*/bars.svg '`touch x`$(touch x) cpu' "&lt;script>'\"a_b%s" 'é 显卡' '\n' 'tdp=350 #1 cpu'
    lacks a*/index.html '<script'
    has a*/report.md '\<script\>'
    if command -v xmllint >/dev/null; then xmllint --noout a*/*.svg; fi
}

test_it_replaces_only_its_own_files() {
    needs gnuplot
    pibench sweep --device cpu --points 100,200 >sizes.csv
    exits 0 pibench report sizes.csv -o r
    echo mine >r/notes.txt
    exits 0 pibench report "$SAMPLE" -o r
    [[ -e r/notes.txt && ! -e r/size.svg ]] || fail 'the wrong files were removed'
    echo '# restyled' >>r/bars.gp
    cp -r r before
    exits 2 pibench report sizes.csv -o r
    has err 'r/bars.gp was edited'
    diff -r r before
}

test_a_failure_leaves_the_previous_report_whole() {
    needs gnuplot
    exits 0 pibench report "$SAMPLE" -o r
    cp -r r before
    mkdir bin
    printf '#!/bin/sh\nexit 0\n' >bin/gnuplot # as on a full disk
    chmod +x bin/gnuplot
    exits 1 env PATH="$PWD/bin" "$PIBENCH" report reference:h100 -o r
    has err 'could not draw'
    diff -r r before
}

test_bad_rows_are_named_and_never_ranked() {
    needs gnuplot
    edited "$SAMPLE" '$c["status"] = NR % 2 ? "wrong" : "failed"; $c["reason"] = "why"' >bad.csv
    exits 0 pibench report bad.csv -o r
    has r/report.md '4 wrong (why), 4 failed (why)'
    lacks r/report.md 'G/s'
}

run_tests
