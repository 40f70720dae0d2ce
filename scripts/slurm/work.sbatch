#!/usr/bin/env bash
#SBATCH --job-name=tilebase-work
set -euo pipefail
# shellcheck source=scripts/slurm/common.sh
source "${TILEBASE_SCRIPTS:?submit this through prove.sh}/common.sh"

unpack_tables
# The argument is the array's offset. With `exec`, Slurm waits for the share to be saved after SIGTERM.
exec "$TILEBASE" --threads "$threads" work "$TILEBASE_JOB" --share "$((${1:-0} + SLURM_ARRAY_TASK_ID))"
