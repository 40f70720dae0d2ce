#!/usr/bin/env bash
# Proves boards on this machine the way a cluster would, with GNU parallel in place of Slurm.
#
#   scripts/parallel.sh FOLDER [ARGUMENTS OF `tilebase split`…]
#
# TILEBASE names the program, and TILEBASE_FORMAT the format of the results (default: json).
set -euo pipefail

export TILEBASE=${TILEBASE:-tilebase}
export TILEBASE_JOB=${1:?give a folder, and then the boards}
shift

"$TILEBASE" split "$TILEBASE_JOB" "$@"
while true; do
    # The paths go through the environment, since parallel would replace a {} in them.
    # shellcheck disable=SC2016
    "$TILEBASE" work "$TILEBASE_JOB" --list |
        parallel --halt soon,fail=1 '"$TILEBASE" work "$TILEBASE_JOB" --threads 1 --share {}' >&2
    code=0
    "$TILEBASE" merge "$TILEBASE_JOB" --format "${TILEBASE_FORMAT:-json}" || code=$?
    if ((code != 4)); then
        exit "$code"
    fi
done
