//! Files that appear whole or not at all.
//!
//! Such a file is written beside its final name, as a `.partial` file that names its process.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
    time::Duration,
};

use super::{
    folder::{parent, sync_entry},
    owned,
};

const EXTENSION: &str = "partial";

/// After this long without a write, a partial file is abandoned, whichever machine wrote it.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// A file that is being written. If it is dropped, nothing is left of it.
pub(crate) struct AtomicFile {
    /// Until it has been closed.
    file: Option<File>,
    partial: PathBuf,
    path: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, partial) = owned::create(parent(path), EXTENSION)?;
        Ok(Self { file: Some(file), partial, path: path.to_owned() })
    }

    /// Where it is to appear.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Ends the writing, and says where the file can be read until it is published.
    pub fn close(&mut self) -> io::Result<&Path> {
        self.file.take().map_or(Ok(()), |file| file.sync_all())?;
        Ok(&self.partial)
    }

    /// Publishes the file, in place of any that has its name.
    pub fn replace(mut self) -> io::Result<()> {
        self.close()?;
        fs::rename(&self.partial, &self.path)?;
        sync_entry(&self.path);
        Ok(())
    }

    /// Publishes the file, unless one has its name that `is_kept`.
    pub fn replace_unless(mut self, is_kept: impl FnOnce(&Path) -> bool) -> io::Result<()> {
        self.close()?;
        // Unlike a rename, a link fails if another machine got there first. It also fails where
        // the file system has no links.
        if fs::hard_link(&self.partial, &self.path).is_ok() {
            sync_entry(&self.path);
            return Ok(());
        }
        if is_kept(&self.path) { Ok(()) } else { self.replace() }
    }

    fn file(&mut self) -> &mut File {
        self.file.as_mut().expect("not closed yet")
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file().flush()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        // Closed first, or NFS would keep it under a hidden name.
        self.file = None;
        let _ = fs::remove_file(&self.partial);
    }
}

/// Deletes the partial files that killed processes have left in a folder, as far as it may.
pub(crate) fn remove_abandoned(folder: &Path) {
    for (path, writer) in owned::list(&Path::new(".").join(folder), EXTENSION).unwrap_or_default() {
        let age = || path.metadata().ok()?.modified().ok()?.elapsed().ok();
        if writer.has_ended() || age().is_some_and(|age| age > ABANDONED_AFTER) {
            let _ = fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;
    use crate::system::process::Process;

    fn started(path: &Path, text: &str) -> AtomicFile {
        let mut file = AtomicFile::create(path).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file
    }

    #[test]
    fn writers_of_one_file_do_not_collide() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let [first, second, third, dropped] = ["1", "2", "3", "4"].map(|text| started(&path, text));
        remove_abandoned(folder.path());
        assert!(!path.exists());
        first.replace_unless(Path::exists).unwrap();
        second.replace_unless(Path::exists).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"1");
        third.replace_unless(|_| false).unwrap();
        drop(dropped);
        assert_eq!(fs::read(&path).unwrap(), b"3");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_partial_file_is_removed_only_if_its_writer_is_gone() {
        let Process { host, number: running } = Process::current();
        let (here, elsewhere, gone) = (format!("{host:016x}"), "0123456789abcdef", i32::MAX - 3);
        let folder = tempfile::tempdir().unwrap();
        for (name, hours, is_kept) in [
            (format!("tilebase-{here}-{running}-0.partial"), 1, true),
            (format!("tilebase-{here}-{gone}-0.partial"), 0, false),
            (format!("tilebase-{elsewhere}-{gone}-0.partial"), 23, true),
            (format!("tilebase-{elsewhere}-{running}-0.partial"), 25, false),
            ("tilebase-2026-12-24.partial".to_owned(), 25, true),
            ("share-1.partial".to_owned(), 25, true),
        ] {
            let path = folder.path().join(&name);
            let written = SystemTime::now() - Duration::from_secs(hours * 3600);
            File::create(&path).unwrap().set_modified(written).unwrap();
            remove_abandoned(folder.path());
            assert_eq!(path.exists(), is_kept, "{name}");
        }
    }
}
