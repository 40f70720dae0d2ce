# shellcheck shell=bash
# What the job files share. They get their settings from the environment, which sbatch passes on.

# Prints the job's number.
submit() {
    local job
    # Slurm would leave this job's memory in the new one's environment, beside its own.
    unset SLURM_MEM_PER_CPU SLURM_MEM_PER_NODE
    job=$(sbatch --parsable --export=ALL --cpus-per-task="${TILEBASE_CPUS:-1}" "$@") || return
    echo "${job%%;*}"
}

# Slurm does not always confine a job to the cores that it asked for.
threads=${SLURM_CPUS_PER_TASK:-1}

run_tilebase() {
    "$TILEBASE" --threads "$threads" "$@"
}

unpack_tables() {
    if [[ -n ${TILEBASE_ARCHIVE:-} ]]; then
        run_tilebase tables unpack "$TILEBASE_ARCHIVE"
    fi
}

# Turns rising share numbers into lines `OFFSET INDICES`, such as `1000 1-7,9`. By default Slurm
# takes no index above 1,000. That also keeps a list under the 4,096 bytes that it accepts.
arrays_of_shares() {
    awk '
        function end_range() {
            indices = indices (indices == "" ? "" : ",") first (last > first ? "-" last : "")
        }
        function end_array() { end_range(); print offset, indices; indices = "" }
        NR > 1 && $1 > offset + 1000 { end_array() }
        NR == 1 || $1 > offset + 1000 {
            offset = int(($1 - 1) / 1000) * 1000
            first = last = $1 - offset
        }
        $1 > offset + last + 1 { end_range(); first = $1 - offset }
        { last = $1 - offset }
        END { if (NR > 0) end_array() }
    '
}

# Arrays of the shares that are still needed, and a merge for when they have ended, well or not.
submit_round() {
    local arrays offset indices after=
    arrays=$(run_tilebase work "$TILEBASE_JOB" --list | arrays_of_shares)
    while read -r offset indices && [[ -n $indices ]]; do
        after+=:$(submit --array="$indices" "$TILEBASE_SCRIPTS/work.sbatch" "$offset")
    done <<<"$arrays"
    submit ${after:+"--dependency=afterany$after"} "$TILEBASE_SCRIPTS/merge.sbatch"
}
