# shellcheck shell=bash disable=SC2034 source=tests/support/cli.sh
# Helpers for the command-line tests of samplers.
source tests/support/cli.sh

EXAMPLES=$ROOT/examples
FIXTURES=$ROOT/tests/data/samplers

# sampler FILE BODY writes a sampler whose body starts on line 2.
sampler() { printf 'real sample(rng *r) {\n%s\n}\n' "$2" >"$1"; }
# The real card if there is one, and otherwise a simulated one, for which NVRTC still compiles.
use_any_card() { [[ $("$PIBENCH" info) == gpu:0* ]] || use_fake; }
# Measures small jobs, and spends little on timing them.
briefly() { pibench sweep --points 1e4 --grid 3 --block 32 --budget 60 "$@"; }
