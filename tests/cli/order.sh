#!/usr/bin/env bash
# scripts/include_order.sh.
# shellcheck disable=SC2317 source=tests/support/cli.sh
source tests/support/cli.sh

test_the_project_keeps_to_the_order() {
    exits 0 "$ROOT/scripts/include_order.sh"
}

test_each_include_is_judged_by_its_two_folders() {
    local status file included
    while read -r status file included; do
        rm -rf tree
        mkdir -p tree/{include/pibench,core,cpu,kernels,bench} "tree/${file%/*}"
        echo "#include $included" >"tree/$file"
        exits "$status" "$ROOT/scripts/include_order.sh" tree
        ((status == 0)) || has err "$file"
    done <<'CASES'
0 bench/cli/a.c "bench/report/report.h"
0 bench/report/a.c "bench/version.h"
0 bench/sampler/code/a.h "core/state.h"
0 cpu/simd/a.c "cpu/kernels.h"
1 include/pibench/a.cuh "core/job.h"
1 core/a.h "cpu/cpu.h"
1 cpu/a.c "kernels/gpu.h"
1 kernels/a.cu "bench/text/text.h"
1 bench/results/a.c "kernels/telemetry.h"
1 bench/results/a.c <cpu/host.h>
1 bench/results/a.c "bench/compare/gate.h"
1 bench/report/a.c "bench/tune/tuner.h"
1 bench/report/a.c "../tune/tuner.h"
1 bench/devices/a.c "bench/measure/meter.h"
1 bench/check/a.c "bench/cli/options.h"
1 bench/cli/a.c "tests/fake/card.h"
1 bench/new/a.c "core/job.h"
CASES
}

run_tests
