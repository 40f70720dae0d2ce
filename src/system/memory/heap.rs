//! What `mapped.rs` has, for WebAssembly, where nothing can be mapped.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub(crate) type Zeroed = Vec<u8>;
pub(crate) type Frozen = Vec<u8>;

pub(crate) fn zeroed(bytes: usize) -> io::Result<Zeroed> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes)?;
    memory.resize(bytes, 0);
    Ok(memory)
}

pub(crate) fn zeroed_on_disk(bytes: usize, _: &Path) -> io::Result<Zeroed> {
    zeroed(bytes)
}

pub(crate) fn map_file(mut file: &File) -> io::Result<Frozen> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}

pub(crate) fn gather_huge_pages(_: &Frozen) {}

pub(crate) fn bytes_on_disk(_: &Path) -> u64 {
    0
}

pub(crate) fn freeze(bytes: Zeroed) -> io::Result<Frozen> {
    Ok(bytes)
}

pub(crate) fn free_on_disk(_: &Path) -> Option<u64> {
    None
}
