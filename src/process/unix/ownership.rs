//! Whether anyone but the user could have written a file.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use rustix::process::geteuid;

const GROUP_WRITES: u32 = 0o020;
const OTHERS_WRITE: u32 = 0o002;

pub fn foreign_control(path: &Path) -> Option<&'static str> {
    let (Ok(link), Ok(target)) = (path.symlink_metadata(), path.metadata()) else {
        return Some("cannot be read");
    };
    if link.uid() != geteuid().as_raw() || target.uid() != geteuid().as_raw() {
        return Some("belongs to another user");
    }
    if target.mode() & OTHERS_WRITE != 0 {
        return Some("may be written by other users");
    }
    let group_is_others = || !is_own_group(target.gid()) || has_access_list(path);
    (target.mode() & GROUP_WRITES != 0 && group_is_others())
        .then_some("may be written by other users, through its group")
}

/// With an access list, the group's bits stand for every user that the list names.
fn has_access_list(path: &Path) -> bool {
    rustix::fs::getxattr(path, "system.posix_acl_access", &mut [0u8; 0][..]).is_ok()
}

/// Many systems give each user a group of their own, and let it write every new file.
fn is_own_group(group: u32) -> bool {
    let [users, groups] =
        ["/etc/passwd", "/etc/group"].map(|path| fs::read_to_string(path).unwrap_or_default());
    is_sole_member(geteuid().as_raw(), group, &users, &groups)
}

fn is_sole_member(user: u32, group: u32, users: &str, groups: &str) -> bool {
    /// The name and the fourth field of each line, with the numeric id between them.
    fn entries(table: &str) -> impl Iterator<Item = (&str, u32, &str)> {
        table.lines().filter_map(|line| {
            let mut fields = line.split(':');
            Some((fields.next()?, fields.nth(1)?.parse().ok()?, fields.next()?))
        })
    }
    let Some((name, _, own_group)) = entries(users).find(|&(_, id, _)| id == user) else {
        return false;
    };
    entries(users).all(|(_, id, main_group)| id == user || main_group.parse() != Ok(group))
        && entries(groups).any(|(_, id, members)| {
            id == group && (members == name || (members.is_empty() && own_group.parse() == Ok(id)))
        })
}

#[cfg(test)]
mod tests {
    use super::is_sole_member;

    #[test]
    fn a_group_is_private_only_if_nobody_else_is_in_it() {
        let users = "a:x:1000:1000::/:\nb:x:1001:1001::/:\n";
        assert!(is_sole_member(1000, 1000, users, "a:x:1000:\n"));
        assert!(!is_sole_member(1000, 1000, users, "a:x:1000:b\n"));
        assert!(is_sole_member(1000, 1000, users, "staff:x:1000:\n"));
        assert!(is_sole_member(1000, 50, users, "lab:x:50:a\n"));
        assert!(!is_sole_member(1000, 50, users, "lab:x:50:\n"));
        assert!(!is_sole_member(1000, 1000, &users.replace("1001::", "1000::"), "a:x:1000:\n"));
        assert!(!is_sole_member(1002, 1002, users, "c:x:1002:\n"));
    }
}
