//! Huge pages, file mappings and prefetching.

use std::{
    fs::File,
    io::{self, Write},
    path::Path,
};

use memmap2::{Mmap, MmapMut};

pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// Zeroed memory, on huge pages where the system has them.
pub(crate) fn zeroed(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Zeroed memory that the system may write out to a nameless file in `folder`.
#[allow(unsafe_code)]
pub(crate) fn zeroed_on_disk(bytes: usize, folder: &Path) -> io::Result<MmapMut> {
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
pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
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

/// Asks the processor to start loading `address` into its cache.
#[allow(unsafe_code)]
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch of any address cannot fault.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch of any address cannot fault, and it changes no register or memory.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly));
    }
    let _ = address;
}
