# shellcheck shell=bash
# What the job files share. They get their settings from the environment, which sbatch passes on.

# Prints the job's number.
submit() {
    local job
    job=$(sbatch --parsable --export=ALL --cpus-per-task="${TILEBASE_CPUS:-1}" "$@") || return
    echo "${job%%;*}"
}

# Slurm does not always confine a job to the cores and the memory that it asked for.
run_tilebase() {
    local limits=(--threads "${SLURM_CPUS_PER_TASK:-1}")
    if ((${SLURM_MEM_PER_NODE:-0} > 0)); then
        limits+=(--memory "$((SLURM_MEM_PER_NODE * 9 / 10))MiB")
    fi
    "$TILEBASE" "${limits[@]}" "$@"
}

unpack_tables() {
    if [[ -n ${TILEBASE_ARCHIVE:-} ]]; then
        run_tilebase tables unpack "$TILEBASE_ARCHIVE"
    fi
}

# An array of the shares that are still needed, and a merge for when they have ended, well or not.
submit_round() {
    local shares array after=()
    shares=$(run_tilebase work "$TILEBASE_JOB" --list | paste -sd,)
    if [[ -n $shares ]]; then
        array=$(submit --array="$shares" "$TILEBASE_SCRIPTS/work.sbatch")
        after=(--dependency="afterany:$array")
    fi
    submit "${after[@]}" "$TILEBASE_SCRIPTS/merge.sbatch"
}
