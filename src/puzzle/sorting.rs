/// A stable sort, for where speed does not matter. All callers share its code, whereas each `sort_by_key`
/// adds some ten kilobytes of its own to the web page's download.
pub(crate) fn sort_by_rank<T>(items: &mut [T], rank: impl FnMut(&T) -> u64) {
    items.sort_by_cached_key(rank);
}
