//! Huge pages, file mappings and prefetching.

#[cfg_attr(target_family = "wasm", path = "heap.rs")]
mod mapped;

pub(crate) use mapped::{
    Frozen, Zeroed, bytes_on_disk, free_on_disk, freeze, gather_huge_pages, map_file, zeroed,
    zeroed_on_disk,
};

pub(crate) const HUGE_PAGE: usize = 2 << 20;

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
