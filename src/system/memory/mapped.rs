//! Large runs of bytes, mapped from the system.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use memmap2::{Mmap, MmapMut};

use super::HUGE_PAGE;

pub(crate) type Zeroed = MmapMut;
pub(crate) type Frozen = Mmap;

/// Zeroed memory, on huge pages where the system has them.
pub(crate) fn zeroed(bytes: usize) -> io::Result<Zeroed> {
    let map = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Zeroed memory that the system may write out to a nameless file in `folder`.
#[allow(unsafe_code)]
pub(crate) fn zeroed_on_disk(bytes: usize, folder: &Path) -> io::Result<Zeroed> {
    let mut file = tempfile::tempfile_in(folder)?;
    // A full disk is then an error here, and not a fault at some later write.
    if fs4::FileExt::allocate(&file, bytes as u64).is_err() {
        // Not every file system can reserve space. This fails too if the disk is full.
        let page = vec![0; HUGE_PAGE];
        (0..bytes.div_ceil(HUGE_PAGE)).try_for_each(|_| file.write_all(&page))?;
        file.sync_data()?;
    }
    file.set_len(bytes as u64)?;
    // SAFETY: the file has no name, so nothing else can change it.
    let map = unsafe { MmapMut::map_mut(&file) }?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Maps a whole file for random reads. The file must not be written to while it is mapped.
#[allow(unsafe_code)]
pub(crate) fn map_file(file: &File) -> io::Result<Frozen> {
    // SAFETY: this crate never writes to a published table; it only renames a new file over a
    // damaged one or unlinks one, and neither changes a mapping. Other programs are bound by the
    // contract above.
    let map = unsafe { Mmap::map(file) }?;
    // The order matters: pages that are populated before the first advice stay small.
    #[cfg(target_os = "linux")]
    for advice in [memmap2::Advice::HugePage, memmap2::Advice::PopulateRead] {
        let _ = map.advise(advice);
    }
    Ok(map)
}

/// Moves a mapped file into huge pages, if another program has brought it into memory in small ones. That
/// copies it, once for all processes. It does nothing where the system cannot.
#[allow(unsafe_code)]
pub(crate) fn gather_huge_pages(map: &Frozen) {
    #[cfg(target_os = "linux")]
    // SAFETY: the range is a live mapping, and this advice keeps its contents.
    unsafe {
        // The libc crate has this for glibc alone.
        const MADV_COLLAPSE: i32 = 25;
        libc::madvise(map.as_ptr().cast_mut().cast(), map.len(), MADV_COLLAPSE);
    }
    let _ = map;
}

/// About how many of a file's bytes would have to come from the disk. Zero where the system does not say.
#[allow(unsafe_code)]
pub(crate) fn bytes_on_disk(path: &Path) -> u64 {
    #[cfg(unix)]
    // SAFETY: nothing is read through this mapping.
    if let Ok(map) = File::open(path).and_then(|file| unsafe { Mmap::map(&file) }) {
        const SAMPLES: usize = 4;
        let is_on_disk = |&nth: &usize| {
            // A multiple of a huge page is one of any page.
            let (offset, mut state) =
                (map.len() / HUGE_PAGE * (2 * nth + 1) / (2 * SAMPLES) * HUGE_PAGE, 0);
            // SAFETY: the call only writes the state of one page, and fails if that is not mapped.
            unsafe {
                libc::mincore(map.as_ptr().wrapping_add(offset).cast_mut().cast(), 1, &mut state)
                    == 0
                    && state & 1 == 0
            }
        };
        return (map.len() / SAMPLES * (0..SAMPLES).filter(is_on_disk).count()) as u64;
    }
    let _ = path;
    0
}

pub(crate) fn freeze(bytes: Zeroed) -> io::Result<Frozen> {
    bytes.make_read_only()
}

/// The free bytes on the disk that holds, or would hold, a folder.
pub(crate) fn free_on_disk(folder: &Path) -> Option<u64> {
    let path = std::path::absolute(folder).ok()?;
    path.ancestors().find_map(|folder| fs4::available_space(folder).ok())
}
