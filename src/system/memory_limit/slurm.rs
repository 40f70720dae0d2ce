//! What a Slurm job has for this task. Slurm may kill a job that takes more than it asked for, without
//! putting it in a cgroup.

use std::{env, process::Command, sync::LazyLock};

/// Outside Slurm, it is one task with no limit.
pub(super) struct Job {
    /// Those that were started together here, and share the node's memory.
    pub tasks_on_node: u64,
    pub bytes_for_task: Option<u64>,
}

impl Job {
    pub fn current() -> Self {
        static IS_PER_CPU: LazyLock<bool> = LazyLock::new(controller_says_per_cpu);
        Self::new(|name| env::var(name).ok(), || *IS_PER_CPU)
    }

    fn new(variable: impl Fn(&str) -> Option<String>, is_per_cpu: impl Fn() -> bool) -> Self {
        let number = |name| variable(name)?.parse::<u64>().ok();
        let tasks_on_node = tasks_on_node(&variable).unwrap_or(1).max(1);
        let per_node = number("SLURM_MEM_PER_NODE").map(|mib| mib.saturating_mul(1 << 20));
        let per_cpu = number("SLURM_MEM_PER_CPU").map(|mib| mib.saturating_mul(1 << 20));
        // Slurm sets one of the two. The other may be left over from the job that submitted this one.
        let bytes = match per_cpu.filter(|_| per_node.is_none() || is_per_cpu()) {
            None => per_node.map(|bytes| bytes / tasks_on_node),
            Some(each) => {
                Some(match (number("SLURM_CPUS_PER_TASK"), number("SLURM_CPUS_ON_NODE")) {
                    (None, Some(cpus)) => each.saturating_mul(cpus) / tasks_on_node,
                    (cpus, _) => each.saturating_mul(cpus.unwrap_or(1)),
                })
            }
        };
        // Zero asks for all that the node has.
        Self { tasks_on_node, bytes_for_task: bytes.filter(|&bytes| bytes > 0) }
    }
}

/// `SLURM_GTIDS` lists those that were started, which for a batch script is the script alone. Some
/// sites unset it. Then this is the most that any node was given, from a list such as `4(x2),3`.
fn tasks_on_node(variable: impl Fn(&str) -> Option<String>) -> Option<u64> {
    variable("SLURM_GTIDS").map(|tasks| tasks.split(',').count() as u64).or_else(|| {
        let counts = variable("SLURM_TASKS_PER_NODE")?;
        counts.split(',').filter_map(|count| count.split('(').next()?.parse().ok()).max()
    })
}

/// Whether the job asked for its memory by `--mem-per-cpu`, and not by `--mem`.
fn controller_says_per_cpu() -> bool {
    let Some(job) = env::var_os("SLURM_JOB_ID") else { return false };
    let shown = Command::new("scontrol").args(["show", "job"]).arg(job).output();
    shown.is_ok_and(|shown| String::from_utf8_lossy(&shown.stdout).contains(" MinMemoryCPU="))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_task_has_its_part_of_what_the_job_itself_asked_for() {
        const BOTH: &str = "MEM_PER_NODE=800 MEM_PER_CPU=50 CPUS_ON_NODE=4";
        for (set, is_per_cpu, mib) in [
            ("CPUS_ON_NODE=4", false, None),
            ("MEM_PER_NODE=0", false, None),
            ("MEM_PER_NODE=800 CPUS_ON_NODE=4", false, Some(800)),
            ("MEM_PER_CPU=500 CPUS_ON_NODE=4", false, Some(2000)),
            ("MEM_PER_CPU=500 CPUS_ON_NODE=4 CPUS_PER_TASK=2 GTIDS=0,1", false, Some(1000)),
            ("MEM_PER_CPU=500 CPUS_ON_NODE=4 GTIDS=0,1,2,3", false, Some(500)),
            ("MEM_PER_NODE=800 TASKS_PER_NODE=4,2 GTIDS=4,5", false, Some(400)),
            ("MEM_PER_NODE=800 TASKS_PER_NODE=4 GTIDS=0", false, Some(800)),
            ("MEM_PER_NODE=800 TASKS_PER_NODE=4(x16),3", false, Some(200)),
            (BOTH, false, Some(800)),
            (BOTH, true, Some(200)),
        ] {
            let variable = |name: &str| {
                let mut pairs = set.split(' ').filter_map(|pair| pair.split_once('='));
                Some(pairs.find(|(key, _)| name == format!("SLURM_{key}"))?.1.to_owned())
            };
            let job = Job::new(variable, || is_per_cpu);
            assert_eq!(job.bytes_for_task.map(|bytes| bytes >> 20), mib, "{set}");
        }
    }
}
