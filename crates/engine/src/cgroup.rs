//! The memory that Linux's control groups leave to this process.
//!
//! Slurm, systemd and containers each put a process in a group within other groups, and the limit of every one of
//! them applies. `/proc/self/cgroup` names the innermost, and `/proc/self/mountinfo` tells where its files are.

use std::fs;
use std::path::{Path, PathBuf};

/// Files that hold a limit, in versions 1 and 2. Past `memory.high` a process is all but stopped.
const LIMIT_FILES: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];
/// In `memory.stat` of version 1, the least limit of all outer groups, even of those that are not mounted.
const OUTER_LIMIT: &str = "hierarchical_memory_limit";
/// In `memory.stat` of versions 1 and 2, what is in use. The file cache is left out, as it is given up on demand.
const HELD: [[&str; 2]; 2] = [["total_rss", "total_shmem"], ["anon", "shmem"]];
/// Where a container sees its own group, in versions 1 and 2.
const USUAL_MOUNTS: [&str; 2] = ["sys/fs/cgroup/memory", "sys/fs/cgroup"];

/// The folders of the groups that hold this process. `root` is that of the file system.
pub(crate) fn groups(root: &Path) -> Vec<PathBuf> {
    let [memberships, mounts] = ["cgroup", "mountinfo"].map(|name| text(&root.join("proc/self").join(name)));
    let mut folders = Vec::from(USUAL_MOUNTS.map(|mount| root.join(mount)));
    for (mount, group) in mounts.lines().filter_map(|mount| group_under(mount, &memberships)) {
        folders.extend(group.ancestors().map(|outer| root.join(mount).join(outer)));
    }
    folders.sort();
    folders.dedup();
    folders.retain(|folder| LIMIT_FILES.iter().any(|name| folder.join(name).exists()));
    folders
}

/// The bytes that can still be taken in a group, if it has a limit.
pub(crate) fn room(group: &Path) -> Option<u64> {
    let statistics = text(&group.join("memory.stat"));
    let figure = |name: &str| -> Option<u64> {
        statistics.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok())
    };
    let own_limits = LIMIT_FILES.iter().filter_map(|name| text(&group.join(name)).trim().parse().ok());
    let limit = own_limits.chain(figure(OUTER_LIMIT)).min()?;
    let held = HELD.iter().find_map(|[private, shared]| Some(figure(private)? + figure(shared).unwrap_or(0)));
    Some(limit.saturating_sub(held.unwrap_or(0)))
}

/// A file that cannot be read sets no limit.
fn text(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// If a line of `mountinfo` is of groups that control memory, its mount point and the path from there to our group.
fn group_under<'a>(mount: &'a str, memberships: &'a str) -> Option<(&'a str, &'a Path)> {
    let has_memory = |controllers: &str| controllers.split(',').any(|name| name == "memory");
    let (place, file_system) = mount.split_once(" - ")?;
    let is_version_2 = match file_system.split(' ').collect::<Vec<_>>()[..] {
        ["cgroup2", ..] => true,
        ["cgroup", _, options] if has_memory(options) => false,
        _ => return None,
    };
    let group = memberships.lines().find_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let is_ours = if is_version_2 { controllers.is_empty() } else { has_memory(controllers) };
        is_ours.then_some(Path::new(group))
    })?;
    let mut fields = place.split(' ').skip(3);
    let (mounted_group, mount_point) = (fields.next()?, fields.next()?);
    Some((mount_point.trim_start_matches('/'), group.strip_prefix(mounted_group).unwrap_or(Path::new(""))))
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_2: &str =
        "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

    fn least_room(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        groups(root.path()).iter().filter_map(|group| room(group)).min()
    }

    #[test]
    fn the_tightest_of_nested_groups_counts() {
        let with_step_limit = |high| {
            least_room(&[
                ("proc/self/cgroup", "0::/slurm/job:7/step\n"),
                ("proc/self/mountinfo", VERSION_2),
                ("sys/fs/cgroup/slurm/memory.max", "max\n"),
                ("sys/fs/cgroup/slurm/job:7/memory.max", "9000\n"),
                ("sys/fs/cgroup/slurm/job:7/memory.stat", "anon_thp 7\nanon 900\nfile 5000\nshmem 100\n"),
                ("sys/fs/cgroup/slurm/job:7/step/memory.max", "max\n"),
                ("sys/fs/cgroup/slurm/job:7/step/memory.high", high),
                ("sys/fs/cgroup/slurm/other/memory.max", "1\n"),
            ])
        };
        assert_eq!(["max\n", "8500\n", "600\n"].map(with_step_limit), [8000, 8000, 600].map(Some));
    }

    #[test]
    fn version_1_is_found_wherever_and_from_whichever_group_it_is_mounted() {
        let mounts = "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                      40 36 0:36 /docker/abc /cg/mem rw - cgroup cgroup rw,cpuset,memory\n";
        let with_statistics = |statistics| {
            least_room(&[
                ("proc/self/cgroup", "5:cpu:/other\n4:cpuset,memory:/docker/abc/inner\n0::/\n"),
                ("proc/self/mountinfo", mounts),
                ("cg/mem/memory.limit_in_bytes", "9223372036854771712\n"),
                ("cg/mem/inner/memory.limit_in_bytes", "5000\n"),
                ("cg/mem/inner/memory.stat", statistics),
            ])
        };
        let statistics = [
            "shmem 30\ntotal_rss 70\ntotal_shmem 30\n",
            "hierarchical_memory_limit 800\n",
            "total_rss 6000\n",
        ];
        assert_eq!(statistics.map(with_statistics), [4900, 800, 0].map(Some));
    }

    #[test]
    fn without_proc_only_a_containers_own_limit_is_seen() {
        assert_eq!(least_room(&[("sys/fs/cgroup/memory.max", "4096\n")]), Some(4096));
        assert_eq!(least_room(&[("proc/self/mountinfo", VERSION_2)]), None);
        assert_eq!(least_room(&[]), None);
    }
}
