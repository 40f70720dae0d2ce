#!/usr/bin/env bash
#SBATCH --job-name=tilebase-split
set -euo pipefail
# shellcheck source=scripts/slurm/common.sh
source "${TILEBASE_SCRIPTS:?submit this through prove.sh}/common.sh"

unpack_tables
run_tilebase split "$TILEBASE_JOB" "$@"
submit_round
