//! How much memory the search may use.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::solve::Settings;

/// What the process needs beside the search: its code, its buffers and the position.
pub(crate) const OVERHEAD: u64 = 8 << 20;

/// The search's share of `limit`, which is for the whole process. Without a limit, the process
/// takes half of what is available, since a notebook or a second run may want the rest.
pub fn memory_budget(limit: Option<u64>) -> usize {
    let Some(limit) = limit.or_else(|| Some(available_memory()? / 2)) else {
        return Settings::default().memory;
    };
    usize::try_from(limit - OVERHEAD.min(limit / 2)).unwrap_or(usize::MAX)
}

/// What the machine has free, or what the process is allowed if that is less.
pub(crate) fn available_memory() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let physical = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let allowed = [cgroup_limit(Path::new("/sys/fs/cgroup"), &groups), address_limit()];
    physical.into_iter().chain(allowed.into_iter().flatten()).min()
}

/// Half of what `ulimit` allows, since that also counts address space which is only reserved.
fn address_limit() -> Option<u64> {
    let limits = fs::read_to_string("/proc/self/limits").ok()?;
    let soft = |line: &str| {
        let rest = line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        rest.split_whitespace().next()?.parse::<u64>().ok()
    };
    Some(limits.lines().filter_map(soft).min()? / 2)
}

/// The least limit on the process's control groups and their ancestors. sysinfo reads only the
/// root's, which covers containers but not a Slurm job or a systemd unit.
fn cgroup_limit(root: &Path, groups: &str) -> Option<u64> {
    let hierarchies =
        groups.lines().filter_map(|line| match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => Some((root.to_owned(), group, "memory.max")),
            [_, "memory", group] => Some((root.join("memory"), group, "memory.limit_in_bytes")),
            _ => None,
        });
    let files = hierarchies.flat_map(|(mount, group, file)| {
        let ancestors = Path::new(group.trim_start_matches('/')).ancestors();
        ancestors.map(move |ancestor| mount.join(ancestor).join(file))
    });
    files.filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_ancestor_limits_a_group() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("memory.max", "9000"),
            ("job/memory.max", "5000"),
            ("job/step/memory.max", "max"),
            ("memory/old/memory.limit_in_bytes", "700"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, format!("{limit}\n")).unwrap();
        }
        assert_eq!(cgroup_limit(root.path(), "0::/job/step\n"), Some(5000));
        assert_eq!(cgroup_limit(root.path(), "0::/\n"), Some(9000));
        assert_eq!(cgroup_limit(root.path(), "5:cpu:/job\n4:memory:/old\n"), Some(700));
        assert_eq!(cgroup_limit(root.path(), ""), None);
    }

    #[test]
    fn the_search_leaves_room_for_the_process() {
        assert_eq!(memory_budget(Some(64 << 20)), 56 << 20);
        assert_eq!(memory_budget(Some(2 << 20)), 1 << 20);
    }
}
