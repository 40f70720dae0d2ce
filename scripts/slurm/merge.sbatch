#!/usr/bin/env bash
#SBATCH --job-name=tilebase-merge
set -euo pipefail
# shellcheck source=scripts/slurm/common.sh
source "${TILEBASE_SCRIPTS:?submit this through prove.sh}/common.sh"

code=0
results=$TILEBASE_JOB/results
run_tilebase merge "$TILEBASE_JOB" --format "${TILEBASE_FORMAT:-json}" >"$results.part" || code=$?
if ((code == 0)); then
    mv "$results.part" "$results"
    exit
fi
rm -f "$results.part"

if ((code == 4)); then
    TILEBASE_RETRIES_USED=0
elif ((code == 3 && TILEBASE_RETRIES_USED < ${TILEBASE_RETRIES:-3})); then
    # Shares that were cancelled or ran out of time carry on from where they were.
    TILEBASE_RETRIES_USED=$((TILEBASE_RETRIES_USED + 1))
else
    echo "giving up; run prove.sh again to carry on" >&2
    exit "$code"
fi
submit_round
