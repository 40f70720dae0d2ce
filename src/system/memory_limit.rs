//! How much memory this process can take without being killed or refused.

use sysinfo::{CGroupLimits, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The default memory limit: most of the least that any of these has left.
pub(crate) fn safe_share() -> u64 {
    let system = inspect();
    let variable = |name: &str| std::env::var(name).ok()?.parse().ok();
    let left =
        [in_machine(&system), in_cgroups(&system), in_slurm_job(variable), in_process(&system)];
    left.into_iter().flatten().min().unwrap_or(u64::MAX) / 4 * 3
}

/// The limit that was asked for, or less if `ulimit` would fail an allocation before that.
pub(crate) fn within_ulimit(bytes: u64) -> u64 {
    in_process(&inspect()).map_or(bytes, |left| bytes.min(left))
}

fn inspect() -> System {
    let mut system = System::new();
    system.refresh_memory();
    if let Ok(pid) = sysinfo::get_current_pid() {
        let memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
    }
    system
}

fn this_process(system: &System) -> Option<&Process> {
    system.process(sysinfo::get_current_pid().ok()?)
}

fn in_machine(system: &System) -> Option<u64> {
    // On macOS, `available_memory` includes the pages that other programs are using.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    (system.total_memory() > 0).then(|| system.available_memory().min(unused))
}

fn in_cgroups(system: &System) -> Option<u64> {
    // A cgroup's own `free_memory` counts the page cache as used, though the kernel gives it back.
    let left = |limits: CGroupLimits| limits.total_memory.saturating_sub(limits.rss);
    // A container with cgroup v1 sees its cgroup as the root, and not under the process's path.
    this_process(system)?.cgroup_limits().or_else(|| system.cgroup_limits()).map(left)
}

/// Slurm may kill a job that takes more than it asked for, without putting it in a cgroup.
fn in_slurm_job(variable: impl Fn(&str) -> Option<u64>) -> Option<u64> {
    let cpus = variable("SLURM_CPUS_PER_TASK").or_else(|| variable("SLURM_CPUS_ON_NODE"));
    let for_cpus = variable("SLURM_MEM_PER_CPU").map(|each| each.saturating_mul(cpus.unwrap_or(1)));
    // Zero asks for all that the node has.
    let asked = variable("SLURM_MEM_PER_NODE").into_iter().chain(for_cpus).filter(|&mib| mib > 0);
    asked.min().map(|mib| mib.saturating_mul(1 << 20))
}

/// Under `ulimit -v` and `ulimit -d`. They count addresses, of which a growing array reserves up
/// to twice as many as it uses.
#[cfg(target_os = "linux")]
fn in_process(system: &System) -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let process = this_process(system)?;
    let left = |resource, used| Some(getrlimit(resource).current?.saturating_sub(used) / 2);
    let left =
        [left(Resource::As, process.virtual_memory()), left(Resource::Data, process.memory())];
    left.into_iter().flatten().min()
}

#[cfg(not(target_os = "linux"))]
fn in_process(_: &System) -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slurm_job_has_what_it_asked_for() {
        let mib = |set: &[(&str, u64)]| {
            let variable = |name: &str| Some(set.iter().find(|pair| name.ends_with(pair.0))?.1);
            in_slurm_job(variable).map(|bytes| bytes >> 20)
        };
        assert_eq!(mib(&[("CPUS_ON_NODE", 4)]), None);
        assert_eq!(mib(&[("MEM_PER_NODE", 0)]), None);
        assert_eq!(mib(&[("MEM_PER_NODE", 800), ("CPUS_ON_NODE", 4)]), Some(800));
        assert_eq!(mib(&[("MEM_PER_CPU", 500), ("CPUS_ON_NODE", 4)]), Some(2000));
        assert_eq!(mib(&[("MEM_PER_CPU", 500), ("CPUS_ON_NODE", 4), ("PER_TASK", 2)]), Some(1000));
        assert_eq!(within_ulimit(1 << 20), 1 << 20);
    }
}
