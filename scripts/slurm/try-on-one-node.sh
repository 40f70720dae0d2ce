#!/usr/bin/env bash
# Tests the job files on a Slurm of its own: one node, loopback only, all state in a temporary
# folder. One proof has a task cancelled and another ended by its time limit, and one has 1,500
# shares. Both must come out.
#
#   sudo env TILEBASE=target/release/tilebase scripts/slurm/try-on-one-node.sh
#
# It needs root, and Debian's slurm-wlm and munge. Set TILEBASE_TABLES to save building tables.
set -euo pipefail

scripts=$(cd "$(dirname "$0")" && pwd)
TILEBASE=$(realpath "$(command -v "${TILEBASE:-tilebase}")")
state=$(mktemp -d)
export TILEBASE SLURM_CONF=$state/slurm.conf TILEBASE_TABLES=${TILEBASE_TABLES:-$state/tables}
daemons=()

stop() {
    if (($? != 0)); then
        tail -n 20 "$state"/*.log "$state"/slurm-?.out "$state"/slurm-?_?.out >&2 || true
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
# Whatever the machine has, the node claims 16 cores, since each core starts one task a second.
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
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=4000
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=16 RealMemory=64000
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

# Takes the job's folder, the length of its boards, and how many they are.
await_proof() {
    within 1800 test -e "$1/results"
    head -n 1 "$1/results"
    test "$(grep -c "\"status\":\"optimal\",\"length\":$2," "$1/results")" = "$3"
}

# Sets `task` to a task that is running, other than the one given.
find_task() {
    task=$(squeue --noheader --array --name tilebase-work --states running --format %i |
        grep -vxF "${1:-}" | head -n 1)
    [[ -n $task ]]
}

# Board 13 of Korf and Felner 2002, "Disjoint pattern database heuristics".
echo 21,24,8,1,19,22,12,9,7,18,4,0,23,14,10,6,3,11,16,5,15,2,20,13,17 >"my 'board'.txt"
job="$state/it's a \"job\" \$HOME %j {}"
"$scripts/prove.sh" "$job" "my 'board'.txt" --goal first --shares 4

within 900 find_task
cancelled=$task
scancel "$cancelled"

# A limit is at least a minute, so the task is paused to make it last. Slurm wakes it to end it.
is_searching() {
    # Once it has threads, it handles signals.
    process=$(pgrep --full -- "work $state/.* --share ${task#*_}\$") &&
        (($(ps -o nlwp= -p "$process") > 3))
}
within 900 find_task "$cancelled"
within 60 is_searching
kill -STOP "$process"
scontrol update JobId="$task" TimeLimit=1

await_proof "$job" 101 1
grep -q 'DUE TO TIME LIMIT' "slurm-$task.out"
grep -qx 'tilebase: interrupted' "slurm-$task.out"
for ended in "$cancelled" "$task"; do
    grep -qE "missing or damaged: ([0-9]+,)*${ended#*_}[,;]" slurm-*.out
done
echo "proved with task $cancelled cancelled and task $task out of time, after $SECONDS s"

# The board of Rosetta Code's "15 puzzle solver", often enough to give every share some work. Each
# task also has an archive to unpack.
for _ in {1..12}; do echo 15,14,1,6,9,11,4,12,0,10,7,3,13,8,5,2; done >boards.txt
"$TILEBASE" build --size 2x3 --tables small >/dev/null
"$TILEBASE" tables pack small.zst --tables small
TILEBASE_ARCHIVE=$state/small.zst TILEBASE_TABLES=$state/unpacked \
    "$scripts/prove.sh" many boards.txt --heuristic manhattan --shares 1500
await_proof many 52 12
test "$(find many/round-1 -name 'share-*.done' | wc -l)" = 1500
diff --recursive small unpacked
echo "proved in 1,500 shares, after $SECONDS s"
