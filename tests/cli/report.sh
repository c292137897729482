#!/usr/bin/env bash
# pibench report's files and charts, and pibench bench. What the page says is tested in answers.sh.
# shellcheck disable=SC2016,SC2317 source=tests/support/compare.sh
source tests/support/compare.sh

charts_in() { (cd "$1" && for chart in *.svg; do echo "${chart%.svg}"; done | xargs); }
# values FILE prints a chart's dots, each after the name of its panel and series.
values() { awk '/^#/ { name = $0; next } NF { print name "|" $1 "|" $2 }' "$1"; }
# with_gnuplot LINE... puts a script of those lines first on PATH as gnuplot. $REAL is the real one.
with_gnuplot() {
    REAL=$(command -v gnuplot)
    mkdir bin
    printf '%s\n' '#!/bin/sh' "$@" >bin/gnuplot
    chmod +x bin/gnuplot
    export REAL PATH="$PWD/bin:$PATH"
}

test_one_machine_gets_a_small_self_contained_page() {
    needs gnuplot
    exits 0 pibench report reference:h100 -o r
    equal "$(charts_in r | sed 's/ samplers//')" 'bars block error generators grid heat ladder occupancy overtaking points size threads waves'
    (($(wc -c <r/index.html) < 1500000)) || fail "the page has $(wc -c <r/index.html) bytes"
    ! grep -qE '<script|(src|href|srcset)="[^d#]' r/index.html || fail 'the page is not self-contained'
    for chart in $(charts_in r); do has r/report.md "]($chart.svg)"; done
    equal "$(sed -n 's/^<a href="#\([^"]*\).*/\1/p' r/index.html)" "$(sed -n 's/^<h2 id="\([^"]*\).*/\1/p' r/index.html)"
    has r/bars.svg 'NVIDIA H100'
    has r/grid.svg '132 multiprocessors'
    has r/waves.svg 'get a second block'
    has r/heat.svg 'within 1% of the best' 'recommended'
    cp r/heat.svg before.svg
    rm r/heat.svg
    (cd r && gnuplot heat.gp)
    cmp r/heat.svg before.svg
}

test_panels_share_a_scale() {
    needs gnuplot
    exits 0 pibench report reference:h100 -o r
    for chart in bars block grid; do
        (($(grep -c '^x_least\[' "r/$chart.gp") > 1)) || fail "$chart has one panel"
        equal "$(grep '^x_least\[' "r/$chart.gp" | sed 's/\[[0-9]*\]//g' | sort -u | wc -l)" 1
    done
}

# Each twin is luckiest at another grid, and each was once drawn at its own.
test_equal_cards_are_drawn_at_the_same_launches() {
    needs gnuplot
    make_base
    edited base.csv "if (\$c[\"grid\"] == 132) { $(slow 0.97) }" >one.csv
    edited base.csv "if (\$c[\"grid\"] == 2112) { $(slow 0.97) }" >two.csv
    exits 0 pibench report one.csv two.csv -o r
    has r/block.svg 'threads in all'
    for chart in block grid points; do
        values "r/$chart.dat" | awk -F'|' '{ sub(/:.*/, "", $1); rates[$1, $2] = rates[$1, $2] " " $3 }
            END { for (at in rates) { n = split(rates[at], r, " "); if (n != 2 || r[1] / r[2] > 1.04 || r[2] / r[1] > 1.04) bad = 1; seen++ }
                  exit bad || seen < 12 }' || fail "the lines of $chart differ"
    done
}

test_blocks_that_break_a_warp_stand_apart() {
    needs gnuplot
    edited "$SAMPLE" 'if (NR > 2) next
        n = split("32 33 64 100 128 256", blocks, " ")
        for (i = 1; i <= n; i++) { $c["experiment"] = "warps"; $c["block"] = blocks[i]; $c["grid"] = int((270335 + blocks[i]) / blocks[i])
            $c["points_per_thread"] = ""; print }
        next' >warps.csv
    exits 0 pibench report warps.csv -o r
    sed '/^Contents:/,$d' r/report.md >top
    has top '(block.svg)'
    has r/block.svg 'about 270,336 threads in all' 'not multiples of 32'
    equal "$(values r/block.dat | grep 'xorwow|' | cut -d'|' -f2 | xargs)" '32 64 128 256'
    equal "$(values r/block.dat | grep -v 'xorwow|' | cut -d'|' -f2 | xargs)" '33 100'
}

test_broken_warps_of_one_generator_are_not_crowded_out() {
    needs gnuplot
    edited "$ROOT/results/reference/h100.csv" 'if ($c["experiment"] !~ /block/ || $c["block"] !~ /^(64|256|1024)$/) next
        if ($c["grid"] !~ /^(132|528|2112)$/) next
        if ($c["rng"] $c["precision"] $c["grid"] == "xorwowfloat132") {
            print; $c["experiment"] = "warps"; if ($c["block"] == 64) $c["block"] = 33
            $c["grid"] = int((270335 + $c["block"]) / $c["block"]); $c["seed"] = "0x" $c["block"] }' >quick.csv
    exits 0 pibench report quick.csv -o r
    has r/block.svg 'not multiples of 32'
}

test_only_a_cpu_alone_gets_the_charts_of_streams() {
    needs gnuplot
    exits 0 pibench report reference:h100 --device cpu --sampler pi -o r
    equal "$(charts_in r)" 'bars error generators size stream-points streams threads'
    lacks r/report.md 'GPU counts'
    lacks r/report.md 'dashed'
}

test_bench_on_the_cpu_sums_up_and_draws_only_what_has_meaning() {
    needs gnuplot
    exits 0 pibench bench --preset quick --device cpu --label 'my desk' --budget 100 --points 2e5
    has out 'times as fast as plain C' 'For 2e5 points with the tuned kernel, use' 'tuned mrg32k3a double' \
        'Results: results/my-desk-' 'Report: plots/my-desk-'
    fits_100_columns out
    has plots/*/index.html '(my desk)</h1>'
    equal "$(charts_in plots/*)" "bars streams$(cells results/*.csv threads | grep -qvx 1 && echo ' threads')"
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
    has a*/size.svg 'tdp=350 #1'
    has a*/bars.svg '`touch x`$(touch x) tuned' "&lt;script>'\"a_b%s" 'é 显卡' '\n' 'tdp=350 #1 tuned'
    lacks a*/index.html '<script'
    has a*/report.md '\<script\>'
    if command -v xmllint >/dev/null; then xmllint --noout a*/*.svg; fi
}

test_it_replaces_only_its_own_files() {
    needs gnuplot
    pibench sweep --device cpu --points 100,200 --rng xorwow,philox >sizes.csv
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

test_a_full_disk_leaves_the_previous_report_whole() {
    needs gnuplot
    exits 0 pibench report "$SAMPLE" -o r
    cp -r r before
    with_gnuplot 'exit 0'
    exits 1 pibench report reference:h100 -o r
    has err 'could not draw' 'is the disk full'
    diff -r r before
}

test_a_limit_on_file_size_fails_cleanly() {
    needs gnuplot
    exits 0 pibench report "$SAMPLE" -o r
    cp -r r before
    # In KiB: too little for a script, for a picture, and for the page.
    for limit in 1 30 300; do
        exits 1 bash -c 'ulimit -f "$1" && exec "${@:2}"' - "$limit" "$PIBENCH" report reference:h100 -o r
        grep -qE 'File too large|size of files limited' err || fail 'the cause is not named'
        diff -r r before
    done
}

test_a_broken_gnuplot_has_its_own_message_shown() {
    needs gnuplot
    with_gnuplot 'echo "gnuplot: error while loading shared libraries: libgd.so.3" >&2' 'exit 127'
    exits 1 pibench report "$SAMPLE" -o r
    has err 'error while loading shared libraries: libgd.so.3'
    lacks err 'not on PATH'
    equal "$(ls -A r)" ''
}

test_a_gnuplot_without_cairo_gives_the_page_and_the_svgs() {
    needs gnuplot
    # It then neither lists nor knows the terminal that the script asks for.
    with_gnuplot '[ ! -e frame.gp ] || sed -i s/pngcairo/absent/ frame.gp' 'exec "$REAL" "$@"'
    exits 0 pibench report "$SAMPLE" -o r
    has r/index.html 'data:image/svg+xml'
    has r/bars.svg '</svg>'
    equal "$(find r -name '*.png')" ''
}

run_tests
