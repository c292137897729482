# shellcheck shell=bash disable=SC2016,SC2034 source=tests/support/cli.sh
# Makes results files for the tests of compare. The upper-case names are awk code for `edited`.
source tests/support/cli.sh

ON_GPU='$c["device"] != "cpu"'
ON_CPU='$c["device"] == "cpu"'

# scale PREFIX FACTOR is awk code that multiplies a time and its interval, where the row has them.
scale() {
    local column
    for column in "$1_s" "$1_low_s" "$1_high_s"; do
        printf 'if ($c["%s"] != "") $c["%s"] *= %s; ' "$column" "$column" "$2"
    done
}
# lengthen PREFIX SECONDS adds to them.
lengthen() {
    local column
    for column in "$1_s" "$1_low_s" "$1_high_s"; do
        printf 'if ($c["%s"] != "") $c["%s"] += %s; ' "$column" "$column" "$2"
    done
}
# slow FACTOR multiplies all of a row's times.
slow() { scale time "$1" && scale setup "$1" && scale total "$1" && printf '$c["points_per_s"] /= %s; ' "$1"; }

# with_columns FILE NAME... prints the file with those columns added, empty, where it lacks them.
with_columns() {
    awk -F, -v wanted="${*:2}" '
        NR == 1 {
            for (i = 1; i <= NF; i++) present[$i]
            n = split(wanted, names, " ")
            for (i = 1; i <= n; i++) if (!(names[i] in present)) { header = header names[i] ","; blank = blank "," }
        }
        { print (NR == 1 ? header : blank) $0 }' "$1"
}

# Writes base.csv: the H100's reference results, unlabelled, and without the flags and drift of that day.
make_base() {
    edited "$ROOT/results/reference/h100.csv" '$c["label"] = $c["flags"] = ""; $c["drift"] = 1' >base.csv
}

# rack CARDS HOST [CODE] prints what pibench check writes under Slurm, where every card is gpu:0. A node has
# eight cards. CODE can name the card's number as `card`.
rack() {
    with_columns "$ROOT/results/reference/h100.csv" bus_id >wide.csv
    edited wide.csv 'if ($c["kernel"] != "curand" || $c["experiment"] !~ /bars/) next
        $c["experiment"] = "check"; $c["label"] = $c["flags"] = ""; $c["drift"] = 1
        $c["setup_s"] = $c["setup_low_s"] = $c["setup_high_s"] = ""
        $c["total_s"] = $c["total_low_s"] = $c["total_high_s"] = ""' >card.csv
    awk -v cards="$1" 'NR == 1 { print; next } { rows[NR] = $0 }
        END { for (card = 0; card < cards; card++) for (i = 2; i <= NR; i++) print rows[i] }' card.csv >cards.csv
    edited cards.csv 'card = int((NR - 2) / 6); $c["host"] = "'"$2"'" int(card / 8)
        $c["uuid"] = sprintf("GPU-%s-%d", "'"$2"'", card); $c["bus_id"] = sprintf("0000:%02x:00.0", 16 + card % 8)
        '"${3:-}"
}

# sampler FILE [CODE] prints the file's rows as those of asian.c.
sampler() {
    with_columns "$1" sampler sampler_hash defines math estimate std_error verified >wide.csv
    edited wide.csv '$c["format"] = 2; $c["sampler"] = "asian.c"; $c["sampler_hash"] = "0xaaaa"
        $c["math"] = "default"; $c["estimate"] = 5.76; $c["std_error"] = 8 / sqrt($c["points"])
        $c["verified"] = "rounding"; $c["hits"] = $c["pi"] = $c["error_sigmas"] = ""
        '"${2:-}"
}

fits_100_columns() { [[ -z $(awk 'length > 100' "$1") ]] || fail "too wide: $(awk 'length > 100' "$1")"; }
has_at_most_lines() { (($(wc -l <"$1") <= $2)) || fail "$1 has $(wc -l <"$1") lines, over $2"; }
