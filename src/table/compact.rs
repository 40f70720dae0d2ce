use super::{Layout, layout::MapBlocks};

/// The [`Layout`] of six tiles on 5x5, in the smallest arrays and fewest steps that give a block.
///
/// ```text
/// rank  = low[map's low 13 bits] + high[map's other 12 bits]
/// block = first + patterns[pattern][blank], where (first, pattern) = unpack(maps[rank])
/// ```
pub(crate) struct CompactLayout {
    pub row_bits: usize,
    pub low: Vec<u16>,
    pub high: Vec<u32>,
    /// Bits 0 to 17: the map's first block. The rest: its pattern.
    pub maps: Vec<u32>,
    pub patterns: Vec<[u8; 32]>,
}

impl CompactLayout {
    pub const LOW_BITS: usize = 13;
    const BLOCK_BITS: u32 = 18;

    pub(super) fn new(layout: &Layout) -> Self {
        assert_eq!((layout.size.cells(), layout.tiles), (25, 6));
        let others = |cells: u64| layout.tiles.checked_sub(cells.count_ones() as usize);
        let low = |cells| others(cells).map_or(0, |_| Layout::rank_of(cells, 0) as u16);
        let high = |cells| others(cells).map_or(0, |before| Layout::rank_of(cells, before) as u32);
        let pack = |map: &MapBlocks| map.first | map.pattern << Self::BLOCK_BITS;
        Self {
            row_bits: layout.row_bits,
            low: (0..1 << Self::LOW_BITS).map(low).collect(),
            high: (0..1 << 25).step_by(1 << Self::LOW_BITS).map(high).collect(),
            maps: layout.maps.iter().map(pack).collect(),
            patterns: layout.patterns.iter().map(|all| std::array::from_fn(|c| all[c])).collect(),
        }
    }

    #[inline(always)]
    pub fn unpack(map: u32) -> (usize, usize) {
        ((map % (1 << Self::BLOCK_BITS)) as usize, (map >> Self::BLOCK_BITS) as usize)
    }
}
