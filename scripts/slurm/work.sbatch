#!/usr/bin/env bash
#SBATCH --job-name=tilebase-work
set -euo pipefail
# shellcheck source=scripts/slurm/common.sh
source "${TILEBASE_SCRIPTS:?submit this through prove.sh}/common.sh"

unpack_tables
# The share is the array index.
run_tilebase work "$TILEBASE_JOB"
