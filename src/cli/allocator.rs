//! Keeps glibc's allocator within `ulimit -v`.

use rustix::process::{Resource, getrlimit};

/// glibc gives each thread an arena that reserves 64 MiB of addresses, so a few idle threads can use
/// up the limit. This leaves them a sixteenth of it. Call it before any thread starts.
#[allow(unsafe_code)]
pub fn limit_arenas() {
    if let Some(bytes) = getrlimit(Resource::As).current {
        let arenas = (bytes >> 30).clamp(1, 1024) as i32;
        // SAFETY: this only sets a number, and no other thread is using the allocator.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, arenas) };
    }
}
