//! Asking the system how much memory is free.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use sysinfo::{MemoryRefreshKind, System};

use crate::cgroup;

/// What is free, or else what is `assumed` to be, within the limits of the process and of its control groups.
pub(crate) fn free_memory(assumed: u64) -> u64 {
    static GROUPS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| cgroup::groups(Path::new("/")));
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let free = Some(system.available_memory()).filter(|&free| free > 0).unwrap_or(assumed);
    let in_groups = GROUPS.iter().filter_map(|group| cgroup::room(group));
    in_groups.chain(process_limits()).fold(free, u64::min)
}

#[cfg(unix)]
fn process_limits() -> impl Iterator<Item = u64> {
    [rlimit::Resource::AS, rlimit::Resource::DATA].into_iter().filter_map(|resource| resource.get_soft().ok())
}

#[cfg(not(unix))]
fn process_limits() -> impl Iterator<Item = u64> {
    std::iter::empty()
}
