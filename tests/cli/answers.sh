#!/usr/bin/env bash
# What a report tells each of its readers.
# shellcheck disable=SC2016,SC2317 source=tests/support/compare.sh
source tests/support/compare.sh

# report STATUS ARGUMENT... leaves the page in r/, and what comes before its contents in the file `top`.
report() {
    needs gnuplot
    exits "$1" pibench report "${@:2}" -o r
    sed '/^Contents:/,$d' r/report.md >top
}

# made_up prints curand rows of the sample file's card, from lines of
# "RNG PRECISION GRID BLOCK POINTS COUNTING_MS WHOLE_JOB_MS". With the device `cpu` after them, it is a tuned row.
made_up() {
    echo format,device,device_name,kernel,rng,precision,seed,grid,block,points,threads,hits,time_s,total_s,status
    awk -v OFS=, '{
        cpu = $8 == "cpu"
        print 1, cpu ? "cpu" : "gpu:0", cpu ? "Host" : "Card", cpu ? "tuned" : "curand", $1, $2, "0x4d2", $3, $4,
            sprintf("%.0f", $5), cpu ? 8 : "", sprintf("%.0f", $5 * 0.785398163), $6 / 1000, $7 / 1000, "ok" }'
}

three_launches() {
    made_up <<'END'
xorwow float 132 256 1e9 1.60 1.70
xorwow float 132 512 1e9 0.90 1.00
xorwow float 2112 768 1e9 0.80 4.00
xorwow double 132 512 1e9 1.90 2.00
philox float 396 1024 1e9 1.50 1.50
xorwow float 528 256 1e9 20 20 cpu
END
}

test_one_machine_is_named_and_advised_by_the_whole_job() {
    three_launches >desk.csv
    report 0 desk.csv
    has top '# pibench: pi on Card (desk)' 'counts 1250 G points/s' '25.0 times as fast as the tuned kernel on 8 threads' \
        'use xorwow in float with 132 blocks of 512 threads: the whole job takes 1.00 ms' '(bars.svg)'
    has r/report.md 'philox takes 1.50 times as long' 'float saves 50% of the time: double takes 2.00 times as long' \
        '1 of the 3 launches is within 1% of the best' 'The worst, 2,112 blocks of 768 threads, runs at 25% of its speed'
}

test_the_speed_up_is_over_the_cpus_largest_job() {
    three_launches >pi.csv
    echo xorwow float 528 256 4e9 64 64 cpu | made_up | tail -n 1 >>pi.csv
    with_columns pi.csv experiment >roomy.csv
    edited roomy.csv '$c["experiment"] = $c["points"] == 1e9 ? "bars" : "size"' >desk.csv
    report 0 desk.csv
    has top '20.0 times as fast as the tuned kernel' 'That CPU counts 62.5 G points/s in a job of 4e9 points.'
}

test_the_objective_count_leaves_seeding_out() {
    three_launches >desk.csv
    report 0 desk.csv --objective count
    has top 'with 2,112 blocks of 768 threads: counting takes 800 us'
}

test_the_quickest_generator_is_given_by_size() {
    # Philox takes 2 ms for 1e9 points. XORWOW takes 1 ms, after seeding for 0.3 ms, so they cross at 3e8.
    awk 'BEGIN { for (n = 1e6; n < 2e10; n *= 2) {
        print "xorwow float 1056 256", n, n / 1e9, 0.3 + n / 1e9; print "philox float 1056 256", n, n / 5e8, n / 5e8 } }' |
        made_up >sizes.csv
    report 0 sizes.csv
    has top 'it is philox up to about 3e8 points, and xorwow beyond that'
    has r/generators.svg 'xorwow leads' 'from about 3e8'
}

test_tuned_double_and_scalar_are_not_misdescribed() {
    report 0 reference:h100
    has r/bars.svg 'tuned decides most double points in float'
    lacks r/report.md 'what the hardware can do'
    ! grep -q '^| scalar.*avx' r/report.md || fail 'scalar is said to use vectors'
}

test_a_buyer_gets_a_ranking_with_prices_and_no_host_in_it() {
    make_base
    edited base.csv "if ($ON_GPU) { \$c[\"device_name\"] = \"Other\"; $(slow 2) }" >cheap.csv
    report 0 base.csv cheap.csv --price base=4000 --price cheap=1000
    has top 'base is the fastest in float and in double, at 2.00 times the speed of cheap' 'cheap gives the most for the money' '(ranking.svg)'
    has r/ranking.svg 'for the money' '50.0'
    lacks r/report.md 'speed-up over CPU'
    equal "$(grep -o 'cheap tuned' r/bars.svg | wc -l)" 3 # in float alone
    exits 2 pibench report base.csv cheap.csv --price nobody=1 -o r
    has err nobody
}

test_a_regression_and_its_likely_cause_come_first() {
    make_base
    edited base.csv "if ($ON_GPU) \$c[\"driver\"] = \"999.1\"; if ($ON_GPU && \$c[\"rng\"] == \"philox\") { $(slow 1.125) }" >after.csv
    report 0 base.csv after.csv
    has top 'after is slower than base' '6 are slower, all with philox on after gpu:0.' '11.1% slower' 'to 999.1' '(changes.svg)'
    has r/changes.svg '-11%'
}

test_a_cluster_of_1000_names_its_slow_node_and_its_dead_card() {
    rack 1000 node "if (\$c[\"host\"] == \"node17\") { $(slow 1.25) }
        if (card == 700) { \$c[\"status\"] = \"failed\"; \$c[\"reason\"] = \"it hung\" }" >rack.csv
    report 0 rack.csv
    has top 'Of 1,000 GPUs, 1 failed and 8 are slow' 'node87 (1 of 8)' 'node17 (all 8)' '| node17 | 0000:13:00.0 | 20% slow |' 'it hung'
    has r/cluster.svg 'node17 0000:13:00.0, 80%'
    equal "$(grep -c '^[0-9]' r/cluster.dat)" 999
}

test_a_check_by_the_first_release_is_a_cluster_too() {
    rack 4 node '$c["experiment"] = $c["bus_id"] = ""; $c["device"] = "gpu:" card; if (card == 2) { '"$(slow 2)"' }' >old.csv
    report 0 old.csv
    has r/cluster.svg 'node0 gpu:2, 50%'
}

test_nodes_checked_apart_are_judged_together() {
    rack 8 a >a.csv
    rack 8 b "$(slow 1.25)" >b.csv
    rack 8 c '$c["device_name"] = "Older"; '"$(slow 3)" >c.csv
    report 0 a.csv b.csv c.csv
    has top 'Of 24 GPUs, 8 are slow. Look at b0 (all 8).'
    rack 8 d 'if ($c["precision"] == "double") { '"$(slow 1.09) }" >d.csv
    report 0 a.csv d.csv
    has top 'Of 16 GPUs, 8 are slow. Look at d0 (all 8).' '8% slow'
    report 0 a.csv c.csv
    has top 'All 16 GPUs counted correctly'
}

# Prints three_launches as a sampler's rows, with CODE applied.
sampler_rows() {
    three_launches >pi.csv
    with_columns pi.csv pi error_sigmas registers spill_bytes occupancy occupancy_limit >roomy.csv
    sampler roomy.csv "if ($ON_GPU) { \$c[\"registers\"] = 64; \$c[\"spill_bytes\"] = 24; \$c[\"occupancy\"] = 0.5
        \$c[\"occupancy_limit\"] = \"registers\" }; ${1:-}"
}

test_a_sampler_ends_with_its_conclusion() {
    sampler_rows 'if ($c["precision"] == "double") $c["estimate"] = 5.7603' >asian.csv
    sampler_rows '$c["math"] = "fast"; $c["estimate"] = 5.77; $c["time_s"] *= 0.8; $c["total_s"] *= 0.8' >>asian.csv
    report 0 asian.csv
    has top '# pibench: asian.c on Card' 'For 1e9 samples' 'the whole job takes 1.00 ms' \
        'It gives the estimate 5.76000 +/- 0.00025.'
    equal "$(grep '^## ' r/report.md | tail -n 1)" '## Conclusion'
    sed -n '/^## Conclusion/,$p' r/report.md >end
    has end 'For 1e9 samples of asian.c in float, with the curand kernel, use xorwow with 132 blocks of 512 threads' \
        'double takes 2.00 times as long. Their estimates, 5.76000 +/- 0.00025 and 5.76030 +/- 0.00025, agree within' \
        'fast math saves 20% of the time' 'differ by more than their errors' \
        'uses 64 registers and spills 24 bytes' 'Occupancy is 50%, limited by registers'
    ! grep -qE 'points($|[^ ]| [^=])' r/report.md r/*.svg || fail 'samples are called points'
}

test_a_samplers_launches_are_drawn_at_the_size_of_their_map() {
    {
        echo xorwow float 1056 256 1e9 9 10
        for grid in 132 264; do
            for block in 128 256 512; do echo xorwow float "$grid" "$block" 1e8 1 $((grid * block / 16896)); done
        done
    } | made_up >pi.csv
    with_columns pi.csv pi error_sigmas experiment >roomy.csv
    sampler roomy.csv '$c["experiment"] = NR == 2 ? "bars" : "block grid"' >asian.csv
    report 0 asian.csv
    has r/heat.svg 'xorwow, 1e8 samples'
    has r/report.md 'With xorwow float and 1e8 samples, 1 of the 6 launches is' 'The advice above is for 1e9 samples'
}

test_a_generator_that_the_others_outvote_is_not_recommended() {
    made_up >pi.csv <<'END'
xorwow float 132 512 1e9 1 1
philox float 132 512 1e9 3 3
mrg32k3a float 132 512 1e9 2 2
END
    with_columns pi.csv pi error_sigmas >roomy.csv
    sampler roomy.csv '$c["std_error"] = 0.000011; if ($c["rng"] == "xorwow") $c["estimate"] = 5.76007' >odd.csv
    report 0 odd.csv
    has top 'use mrg32k3a in float' 'Do not use xorwow in float for this model: its estimate, 5.760070 +/- 0.000011,' \
        'No other launch was measured'
    edited odd.csv 'if ($c["rng"] == "philox") $c["estimate"] = 5.76004' >near.csv
    report 0 near.csv
    has top 'use xorwow in float'
    lacks r/report.md 'Do not use'
}

test_samplers_beside_pi_get_a_table_and_no_part_in_its_advice() {
    three_launches >pi.csv
    with_columns pi.csv pi error_sigmas registers spill_bytes occupancy occupancy_limit >roomy.csv
    with_columns roomy.csv sampler sampler_hash defines math estimate std_error verified >all.csv
    sampler_rows 'if ($c["rng"] == "philox") $c["time_s"] = $c["total_s"] = 0.0001' >>all.csv
    report 0 all.csv
    has top 'pi on Card' 'use xorwow in float'
    has r/report.md '| asian.c | GPU | 100 us | 1e9 | curand philox float |' 'No other launch was measured' '(samplers.svg)'
    report 0 all.csv --sampler asian.c
    has top 'asian.c on Card' 'use philox in float'
}

test_bad_rows_are_named_and_never_ranked() {
    edited "$SAMPLE" '$c["status"] = NR % 2 ? "wrong" : "failed"; $c["reason"] = "why"' >bad.csv
    report 3 bad.csv
    has top 'Do not trust these results' '4 wrong (why)' '4 failed (why)'
    lacks r/report.md 'points/s'
}

test_two_counts_for_one_job_still_give_the_page() {
    three_launches >one.csv
    edited one.csv '$c["hits"] += 1' >two.csv
    report 3 one.csv two.csv
    has top 'Do not trust these results: one job has two counts'
    has out r/index.html
}

run_tests
