//! How much one call may build unasked.

use bytesize::ByteSize;

use crate::{Setting, error::message, table::Store};

/// With no limit given: so many bytes, or this share of the free space if that is less.
const DEFAULT_BYTES: u64 = 4_000_000_000;
const SHARE_OF_FREE: f64 = 0.25;

#[derive(Default)]
pub(super) struct DiskAllowance {
    /// Worked out when it is first needed.
    limit: Option<u64>,
    pub spent: u64,
    has_warned: bool,
}

impl DiskAllowance {
    pub fn new(limit: Option<u64>) -> Self {
        Self { limit, ..Self::default() }
    }

    pub fn left(&mut self, store: &Store) -> u64 {
        let share = || store.source.free_space().map(|free| (SHARE_OF_FREE * free as f64) as u64);
        let default = || share().unwrap_or(u64::MAX).min(DEFAULT_BYTES);
        self.limit.get_or_insert_with(default).saturating_sub(self.spent)
    }

    /// Says, the first time, that tables of so many bytes are more than is left.
    pub fn warn(&mut self, wanted: u64, store: &Store) {
        if !std::mem::replace(&mut self.has_warned, true) {
            let [needed, limit] = [self.spent + wanted, self.limit.unwrap_or(0)]
                .map(|own| ByteSize(own).display().si());
            store.monitor.warn(message![
                format!("better tables would take {needed} of disk, and {limit} is allowed; "),
                "going on with fewer. To allow more, give a larger ",
                Setting::new("disk"),
            ]);
        }
    }
}
