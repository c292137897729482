#!/usr/bin/env bash
# Runs jobs.sh on a private Slurm cluster of two nodes, or says why this machine cannot.
set -euo pipefail
cd "$(dirname "$0")/../.."
export BUILD=${BUILD:-build}
export PATH=$PATH:/usr/sbin:/sbin

# The cluster's first process is the first of a new process namespace, so all the others end when it does.
declare -a isolated=(unshare --net --uts --ipc --mount --pid --mount-proc --fork --kill-child)

skip() {
    echo "The cluster tests are skipped: $*."
    echo '0 passed, 0 failed, 1 skipped'
    exit 0
}

for program in slurmctld slurmd sbatch munged ip unshare nsenter script; do
    command -v "$program" >/dev/null ||
        skip "there is no $program (on Debian: slurmctld slurmd slurm-client munge libpmix2 iproute2)"
done
[[ -x $BUILD/tests/pibench-mpi-fake ]] || skip 'simulated cards on ranks need MPI and the CUDA toolkit'
(($(id -u) == 0)) || skip 'only root may make the namespaces of the nodes'
refusal=$("${isolated[@]}" ip link add probe type veth 2>&1) ||
    skip "this machine refuses namespaces or their links ($refusal)"

state=$(mktemp -d)
"${isolated[@]}" tests/cluster/cluster.sh "$state" tests/cluster/jobs.sh </dev/null >"$state/results" &
cluster_pid=$!
# unshare ignores the gentler signals.
trap 'kill -KILL "$cluster_pid"; rm -rf "$state"' EXIT
status=0
wait "$cluster_pid" || status=$?
trap 'rm -rf "$state"' EXIT

cat "$state/results"
((status == 0)) || tail -n 15 "$state"/log/*
echo "$(grep -c '^ok' "$state/results") passed, $(grep -c '^not ok' "$state/results") failed"
exit "$status"
