#!/usr/bin/env bash
# Tests the job files on a Slurm of its own: one node, loopback only, all state in a temporary
# folder. It cancels one task, and checks that the proof still comes out.
#
#   sudo env TILEBASE=target/release/tilebase scripts/slurm/try-on-one-node.sh
#
# It needs root, and Debian's slurm-wlm and munge. Set TILEBASE_TABLES to save building tables.
set -euo pipefail

# Board 13 of Korf and Felner 2002, "Disjoint pattern database heuristics".
board=21,24,8,1,19,22,12,9,7,18,4,0,23,14,10,6,3,11,16,5,15,2,20,13,17
length=101

scripts=$(cd "$(dirname "$0")" && pwd)
TILEBASE=$(realpath "$(command -v "${TILEBASE:-tilebase}")")
state=$(mktemp -d)
export TILEBASE SLURM_CONF=$state/slurm.conf TILEBASE_TABLES=${TILEBASE_TABLES:-$state/tables}
daemons=()

stop() {
    if (($? != 0)); then
        tail -n 20 "$state"/*.log "$state"/slurm-*.out >&2 || true
    fi
    if ((${#daemons[@]} > 0)); then
        timeout 10 scancel --full --me || true
        kill "${daemons[@]}" || true
    fi
    wait
    rm -rf "$state"
}
trap stop EXIT

within() {
    local end=$((SECONDS + $1))
    shift
    until "$@"; do
        ((SECONDS < end)) || { echo "timed out: $*" >&2 && exit 1; }
        sleep 0.1
    done
}

cd "$state"
chmod 755 .
mkdir controller node
cat >slurm.conf <<END
ClusterName=tilebase
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=26817
SlurmdPort=26818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$(nproc)
PartitionName=all Nodes=ALL Default=YES State=UP
END

mungekey --create --keyfile "$state/munge.key"
munged --foreground --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" 2>munged.log &
daemons+=($!)
within 10 test -S munge.socket
slurmctld -D >slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D >slurmd.log 2>&1 &
daemons+=($!)
is_idle() { [[ $(sinfo --noheader --format %t) == idle ]]; }
within 30 is_idle
if ss --listening --tcp --numeric | grep -E ':2681[78] ' | grep -qv ' 127\.[0-9.]*:2681'; then
    echo "Slurm listens beyond loopback: this machine's name must resolve to 127.0.0.1" >&2
    exit 1
fi

job="$state/it's a \"job\" \$HOME %j {}"
echo "$board" >"my 'board'.txt"
"$scripts/prove.sh" "$job" "my 'board'.txt" --goal first --shares 4

find_task() {
    task=$(squeue --noheader --array --name tilebase-work --states running --format %i | head -n 1)
    [[ -n $task ]]
}
within 900 find_task
scancel "$task"
within 900 test -e "$job/results"

cat "$job/results"
grep -q "\"status\":\"optimal\",\"length\":$length," "$job/results"
grep -qE "missing or damaged: ${task#*_};" slurm-*.out
echo "proved at $length moves, with task $task cancelled and run again"
