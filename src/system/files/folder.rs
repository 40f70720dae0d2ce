//! New entries of a folder, which outlast a power cut and do not shut out its other users.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

/// Creates a folder and those above it, as the umask says, unless it is there.
pub(crate) fn create_folder(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        fs::create_dir_all(path)?;
        sync_entry(path);
    }
    Ok(())
}

/// Creates a folder, unless it is there. Whoever may write to its parent may write to it.
pub(crate) fn create_shared_folder(path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        create_folder(path)?;
        let _ = File::open(path).and_then(|folder| share(&folder, path));
    }
    Ok(())
}

/// Creates an empty file, unless it is there. Whoever may write to its folder may write to it.
pub(crate) fn create_shared_file(path: &Path) -> io::Result<()> {
    match File::create_new(path) {
        Ok(file) => {
            // Some file systems have no modes.
            let _ = share(&file, path);
            sync_entry(path);
            Ok(())
        }
        Err(_) if path.exists() => Ok(()),
        Err(cause) => Err(cause),
    }
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Puts a new name on the disk, where the system can: Windows and some network file systems
/// cannot sync a folder.
pub(super) fn sync_entry(path: &Path) {
    let _ = File::open(parent(path)).and_then(|folder| folder.sync_all());
}

/// This gives nobody new rights, since whoever may write to a folder can replace its entries.
#[cfg(unix)]
fn share(entry: &File, path: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    const STICKY: u32 = 0o1000;
    const GROUP: u32 = 0o070;
    const OTHERS: u32 = 0o007;
    const WRITE: u32 = 0o222;

    let (folder, own) = (parent(path).metadata()?, entry.metadata()?);
    let may_replace = |users: u32| folder.mode() & STICKY == 0 && folder.mode() & users & WRITE > 0;
    let mut users = if may_replace(OTHERS) { OTHERS } else { 0 };
    if may_replace(GROUP) && fchown(entry, None, Some(folder.gid())).is_ok() {
        users |= GROUP;
    }
    let rights = if own.is_dir() { 0o777 } else { 0o666 };
    entry.set_permissions(fs::Permissions::from_mode(own.mode() | users & rights))
}

/// Elsewhere a new entry inherits its folder's rights.
#[cfg(not(unix))]
fn share(_: &File, _: &Path) -> io::Result<()> {
    Ok(())
}
