//! What Linux's control groups leave to this process.

use std::path::Path;

use super::{figure, read};

/// Where one version of cgroups keeps its figures.
struct Version {
    /// As `/proc/self/cgroup` lists it, and the name of its folder.
    controller: &'static str,
    limits: &'static [&'static str],
    /// The keys of `memory.stat` that count a group's whole subtree. The page cache is left out,
    /// since the kernel gives it back.
    used: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        used: ["total_rss", "total_shmem"],
    },
    // Above `memory.high`, the kernel slows a group to a crawl.
    Version { controller: "", limits: &["memory.max", "memory.high"], used: ["anon", "shmem"] },
];

/// The least that the process's group or any above it has left, beside all else that runs there.
/// `memberships` is the text of `/proc/self/cgroup`.
pub(super) fn left(mount: &Path, memberships: &str) -> Option<u64> {
    let left = |version: &Version| {
        let own = memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == version.controller).then_some(group)
        })?;
        // A container may have none of these folders but the top one, which is then its own group.
        let groups = Path::new(own).ancestors();
        groups.filter_map(|group| version.left(&mount.join(version.controller).join(group))).min()
    };
    VERSIONS.iter().filter_map(left).min()
}

impl Version {
    fn left(&self, group: &Path) -> Option<u64> {
        let limits = self.limits.iter().map(|name| read(&group.join(name)));
        let limit = limits.filter_map(|text| text.trim().parse::<u64>().ok()).min()?;
        let stat = read(&group.join("memory.stat"));
        Some(limit.saturating_sub(self.used.iter().filter_map(|key| figure(&stat, key)).sum()))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn left_among(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{text}\n")).unwrap();
        }
        left(mount.path(), memberships)
    }

    #[test]
    fn version_2_counts_siblings_and_the_lower_of_two_limits() {
        let mut files = vec![
            ("job/task/memory.max", "max"),
            ("job/task/memory.stat", "anon 10\nfile 500\nshmem 0"),
            ("job/memory.stat", "anon 600\nfile 900\nshmem 50\nanon_thp 400"),
        ];
        assert_eq!(left_among("0::/job/task\n", &files), None);
        files.push(("job/memory.max", "2000"));
        assert_eq!(left_among("0::/job/task\n", &files), Some(1350));
        files.push(("job/task/memory.high", "300"));
        assert_eq!(left_among("0::/job/task\n", &files), Some(290));
    }

    #[test]
    fn version_1_counts_siblings_and_finds_a_container_at_the_top() {
        let files = [
            ("memory/memory.limit_in_bytes", "5000"),
            ("memory/memory.stat", "rss 1\ntotal_rss 1000"),
            ("memory/job/memory.limit_in_bytes", "2000"),
            ("memory/job/memory.stat", "cache 800\nrss 0\ntotal_rss 700\ntotal_shmem 20"),
            ("memory/job/task/memory.limit_in_bytes", "9223372036854771712"),
        ];
        assert_eq!(left_among("5:cpu:/\n4:memory:/job/task\n0::/\n", &files), Some(1280));
        assert_eq!(left_among("4:hugetlb,memory:/docker/abc\n", &files), Some(4000));
    }
}
