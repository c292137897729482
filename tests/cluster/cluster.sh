#!/usr/bin/env bash
# cluster.sh STATE COMMAND... starts a Slurm cluster whose files are in the folder STATE, and runs the command
# on its login node. run.sh gives it namespaces of its own, so its network reaches nothing else.
#
# The login node runs the controller and a bridge. node1 and node2 each have their own host name, address,
# shared memory and folder $NODE_LOCAL. Other files are common to all, as on a shared file system.
set -euo pipefail
(($$ == 1)) || { echo 'Start this through tests/cluster/run.sh.' >&2 && exit 2; }

declare -r state=$1 subnet=10.99.0
declare -ri node_count=2 cards_on_node=8 cpus_on_node=64 # as docs/slurm.sh asks for

# No variable of a real cluster may lead a command there.
unset "${!SLURM@}" "${!SBATCH@}" "${!SRUN@}" "${!SALLOC@}"
export SLURM_CONF=$state/slurm.conf NODE_LOCAL=$state/local

write_configuration() {
    mkdir "$state"/{log,controller,cards,work,local}
    chmod 755 "$state"
    (umask 077 && head -c 128 /dev/urandom >"$state/munge.key")
    for ((card = 0; card < cards_on_node; card++)); do ln -s /dev/null "$state/cards/$card"; done
    echo "Name=gpu File=$state/cards/[0-$((cards_on_node - 1))] Flags=nvidia_gpu_env" >"$state/gres.conf"
    cat >"$SLURM_CONF" <<CONF
ClusterName=pibench
SlurmctldHost=login
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/spool-%n
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd-%n.pid
TmpFS=$NODE_LOCAL
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SchedulerParameters=batch_sched_delay=0
MailProg=/bin/true
GresTypes=gpu
SlurmdParameters=config_overrides
NodeName=node[1-$node_count] CPUs=$cpus_on_node Gres=gpu:$cards_on_node
PartitionName=all Nodes=ALL Default=YES
CONF
}

start_network() {
    hostname login
    printf '%s\n' '127.0.0.1 localhost' "$subnet.100 login" >"$state/hosts"
    for ((node = 1; node <= node_count; node++)); do echo "$subnet.$node node$node"; done >>"$state/hosts"
    mount --bind "$state/hosts" /etc/hosts
    mount -t tmpfs none /run # where ip keeps the names of the nodes' networks
    ip link set lo up
    ip link add switch type bridge
    ip address add "$subnet.100/24" dev switch
    ip link set switch up
}

# start_node NUMBER
start_node() {
    local -r name=node$1
    mkdir "$state/spool-$name"
    ip netns add "$name"
    ip link add "to-$name" type veth peer name eth0 netns "$name"
    ip link set "to-$name" master switch up
    ip -n "$name" address add "$subnet.$1/24" dev eth0
    ip -n "$name" link set eth0 up
    ip -n "$name" link set lo up
    # shellcheck disable=SC2016 # the node's shell expands it
    nsenter --net="/run/netns/$name" unshare --uts --ipc --mount sh -ec '
        hostname "$1"
        for folder in /dev/shm "$NODE_LOCAL"; do mount -t tmpfs none "$folder"; done
        exec slurmd -D -N "$1"' - "$name" >"$state/log/$name" 2>&1 &
}

# await COMMAND...
await() {
    local -ri deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || { echo "not ok - the cluster did not start: gave up on $*" && exit 1; }
        sleep 0.2
    done
}

all_nodes_are_idle() { [[ $(sinfo --noheader --format '%D %t' 2>/dev/null) == "$node_count idle" ]]; }

write_configuration
start_network
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" >"$state/log/munge" 2>&1 &
await test -S "$state/munge.socket"
slurmctld -D >"$state/log/controller" 2>&1 &
for ((node = 1; node <= node_count; node++)); do start_node "$node"; done
await all_nodes_are_idle
TMPDIR=$state/work "${@:2}"
