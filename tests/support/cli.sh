# shellcheck shell=bash disable=SC2034
# Helpers for the command-line tests. A test is a function named test_*, run in an empty folder of its own.
ROOT=$PWD
BUILT=$(realpath "${BUILD:-build}")
PIBENCH=$BUILT/pibench
FAKE=$BUILT/tests/pibench-fake
SAMPLE=$ROOT/tests/data/format-1.csv
unset MAKEFLAGS MFLAGS MAKELEVEL LABEL LC_ALL
export LC_COLLATE=C

fail() {
    printf '%s\n' "$*" '--- stdout' "$(head -n 30 out)" '--- stderr' "$(head -n 30 err)"
    exit 1
}
skip() { echo "$*" && exit 77; }
needs() { command -v "$1" >/dev/null || skip "no $(basename "$1")"; }
needs_gpu() { [[ $("$PIBENCH" info) == gpu:0* ]] || skip 'no GPU'; }
# Makes `pibench` the build whose cards are simulated.
use_fake() {
    [[ -x $FAKE ]] || skip 'no CUDA toolkit'
    PIBENCH=$FAKE
}
# Lets mpirun start as root, with more ranks than cores, and with no network hardware.
allow_mpi() {
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    export PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe OMPI_MCA_pml=ob1 OMPI_MCA_btl=^openib,ofi,uct
    export ASAN_OPTIONS=detect_leaks=0 # MPI's own
}
# The first core that this process may use.
first_core() { taskset -cp $$ | sed -E 's/.*: ([0-9]+).*/\1/'; }
pibench() { "$PIBENCH" "$@"; }

# exits STATUS COMMAND... leaves the output in the files out and err.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    ((status == wanted)) || fail "$* exited with $status, not $wanted"
}
# has FILE TEXT..., wherever lines were wrapped.
has() {
    local text
    for text in "${@:2}"; do [[ $(tr -s ' \n' ' ' <"$1") == *"$text"* ]] || fail "$1 lacks: $text"; done
}
lacks() { ! grep -qF -- "$2" "$1" || fail "$1 has: $2"; }
equal() { [[ $1 == "$2" ]] || fail "'$1' is not '$2'"; }

# cells FILE COLUMN... prints those columns of each row, for cells with no comma.
cells() {
    sed -E 's/"[^"]*"/quoted/g' "$1" | awk -F, -v wanted="${*:2}" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; n = split(wanted, names, " "); next }
        { for (i = 1; i <= n; i++) printf "%s%s", $at[names[i]], i < n ? " " : "\n" }'
}
# edited FILE CODE prints the file after awk code that can name its columns, as $c["hits"].
edited() {
    sed -E 's/"([^",]*),([^"]*)"/\1\2/g' "$1" |
        awk -F, -v OFS=, -v CONVFMT=%.10g "NR == 1 { for (i = 1; i <= NF; i++) c[\$i] = i } NR > 1 { $2 } 1"
}
wait_for() {
    local tries=0
    until "$@" 2>/dev/null; do
        ((tries++ < 3000)) || fail "gave up waiting for: $*"
        sleep 0.01
    done
}
has_lines() { (($(wc -l <"$1") >= $2)); }

run_tests() {
    local name folder output status number=0 failed=0
    for name in $(compgen -A function test_); do
        folder=$(mktemp -d)
        output=$(cd "$folder" && touch out err && set -e && "$name" 2>&1)
        status=$?
        case $status in
        0) echo "ok $((++number)) - $name" ;;
        77) echo "ok $((++number)) # SKIP ${name#test_} ($output)" ;;
        *) printf 'not ok %d - %s\n%s\n' $((++number)) "$name" "$output" && failed=1 ;;
        esac
        rm -rf "$folder"
    done
    exit "$failed"
}
