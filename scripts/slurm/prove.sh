#!/usr/bin/env bash
# Submits a proof to Slurm: split, then a job array and a merge, round after round.
#
#   scripts/slurm/prove.sh FOLDER [ARGUMENTS OF `tilebase split`…]
#
# The results appear as FOLDER/results. docs/long-searches.md lists the settings.
set -euo pipefail

# Slurm runs a copy of a job file, so the files cannot find each other by their own paths.
TILEBASE_SCRIPTS=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
TILEBASE_JOB=$(realpath -m -- "${1:?give a folder, and then the boards}")
shift
export TILEBASE_SCRIPTS TILEBASE_JOB TILEBASE=${TILEBASE:-tilebase} TILEBASE_RETRIES_USED=0

# shellcheck source=scripts/slurm/common.sh
source "$TILEBASE_SCRIPTS/common.sh"
submit "$TILEBASE_SCRIPTS/split.sbatch" "$@"
