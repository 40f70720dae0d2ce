//! The layout of a text, told from its first rows: how wide they are, and how many different numbers
//! they have. No size is tried to see if it fits, so a faulty board never passes for a smaller one.

use std::collections::{BTreeMap, BTreeSet};

use super::{rows::Row, scan::Scan};
use crate::{
    Label, Message, Setting, Size,
    error::message,
    notation::{Fault, Read, tiles::open_size, words, words::Tile},
};

/// The rows that tell the layout: enough for two of the largest boards.
pub(super) const HEAD: usize = 2 * (Size::MAX_SIDE + 2);

type Tiles<'a> = &'a [Tile<'a>];

/// How tiles are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Words,
    Digits,
    /// As in `4-1-3`.
    Joined,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub size: Size,
    pub is_size_stated: bool,
    pub packing: Packing,
    /// The tiles in most rows.
    pub width: usize,
    /// Whether a word leads each board's first row.
    pub has_ids: bool,
    /// Whether the rows and columns can stand above a board, and above a goal.
    pub has_sides: [bool; 2],
    /// Whether the rows can be grouped in other ways, so that only a faultless text is sure.
    pub is_fragile: bool,
    /// The boards side by side in a row.
    pub abreast: usize,
}

impl Packing {
    fn of(rows: &[Row], may_be_digits: bool) -> Self {
        let is_tile = |tile: &&Tile<'_>| tile.is_ok_and(|number| number < 4096);
        let more = |row: &Row| {
            Self::Joined.tiles(row).iter().filter(is_tile).count().saturating_sub(row.words.len())
        };
        // `3-4` alone has a blank in the middle, but two such marks in a word join numbers.
        let joined: usize = rows.iter().map(|row| [0, 2, 2 * HEAD][more(row).min(2)]).sum();
        let gain = |row: &Row| match Self::Digits.tiles(row).len() {
            tiles if tiles > row.words.len() => tiles as isize,
            tiles => -(tiles as isize),
        };
        let is_labelled = rows[0].notation.is_labelled();
        match joined > rows.len().max(2) && !is_labelled {
            true => Self::Joined,
            false if (may_be_digits || is_labelled) && rows.iter().map(gain).sum::<isize>() > 0 => {
                Self::Digits
            }
            false => Self::Words,
        }
    }

    /// A row's words, with those that stand for several tiles unpacked. An id may lead them.
    pub fn tiles(self, row: &Row) -> Vec<Tile<'_>> {
        let (count, boards) = (row.words.len(), 1 + usize::from(row.notation.pairs));
        let (mut tiles, is_labelled) = (Vec::with_capacity(count), row.notation.is_labelled());
        let tile = if is_labelled { words::labelled_tile } else { words::tile };
        for (at, word) in row.words.iter().enumerate() {
            let is_last = count <= boards + 1 && at + boards >= count;
            // A goal may be written more briefly than its board, and no id is nine digits long.
            let is_string = word.len() > if row.label.role.is_some() { 3 } else { 8 };
            let several = match self {
                _ if count > 1 && !(is_last && word.len() > 3) => None,
                Self::Joined => words::joined(word),
                _ if is_labelled => words::characters(word).filter(|_| {
                    self == Self::Digits || count == 1 && (is_string || tile(word).is_err())
                }),
                _ => words::digits(word).filter(|_| self == Self::Digits || is_string),
            };
            tiles.extend(several.is_none().then(|| tile(word)));
            tiles.extend(several.into_iter().flatten());
        }
        tiles
    }
}

impl Layout {
    /// `rows` are not empty, and the first does not name a goal.
    pub fn of(rows: &[Row], given: Option<Size>, is_cell: bool) -> Read<Self> {
        let (head, pairs) = (&rows[..rows.len().min(HEAD)], rows[0].notation.pairs);
        let is_labelled = rows[0].notation.is_labelled();
        let given = match given {
            None if is_labelled => {
                Some(shape_of(head).map_err(|cause| Fault::new(head[0].line, cause))?)
            }
            given => given,
        };
        let sides = head.iter().take(2).take_while(|row| row.words.len() < 3).find_map(Row::sides);
        let sides = sides.filter(|own| given.is_none_or(|given| given == *own));
        let is_small =
            given.or(sides.filter(|_| head.len() > 16)).is_none_or(|own| own.cells() <= 16);
        let is_tile = |word: &str| word.len() == 1 || !is_small && words::number(word).is_some();
        let lone = head.iter().filter(|row| matches!(&row.words[..], [word] if is_tile(word)));
        let least = if given.is_some_and(|own| own.cols() == 1) { 0 } else { 3 };
        let is_column = 2 * lone.count() > head.len().max(least);
        let packing = if is_column { Packing::Words } else { Packing::of(head, is_small) };
        let tiles: Vec<_> = head.iter().map(|row| packing.tiles(row)).collect();
        let width = if is_column { 1 } else { usual_width(head, &tiles) };
        let size = sides.unwrap_or(Size::new(2, 2).expect("it is in range"));
        let is_fragile = is_column || width == 2 && sides.is_some();
        let (has_ids, has_sides, is_size_stated) = (false, [true; 2], true);
        let mut layout = Self {
            size,
            is_size_stated,
            packing,
            width,
            has_ids,
            has_sides,
            is_fragile,
            abreast: 1,
        };
        let valid = |layout: Self| layout.scans(head, 0).filter(Scan::is_whole).count();
        let is_sound = |scan: Scan| scan.is_whole() || scan.is_cut && head.len() == HEAD;
        let reads = |layout: Self| layout.scans(head, 0).all(is_sound);
        // On a board two wide, the rows and columns can pass for tiles, unless they are `2 2`.
        if width == 2 {
            let mut ways = [[false; 2], [true; 2], [true, false]].into_iter();
            let way =
                sides.and_then(|_| ways.find(|&has_sides| reads(Self { has_sides, ..layout })));
            layout.has_sides =
                way.unwrap_or([sides.is_some() && size.is_square() && valid(layout) > 0; 2]);
        }
        let fits = |own: &Size| {
            let is_near = own.cells() > 4 && own.cells().abs_diff(width) == 1;
            let is_row = |row: &usize| *row == width || pairs && *row == width / 2;
            is_column || is_near || [own.cols(), own.cells()].iter().any(is_row)
        };
        let sides = sides.filter(|own| layout.has_sides[0] && fits(own));
        let is_sides = |row: &Row| sides.is_some() && row.sides() == sides;
        let is_body =
            |row: &Row| !(layout.is_lead(row) || is_sides(row)) && row.label.named.is_none();
        let body = head.iter().zip(&tiles).filter(|(row, _)| is_body(row));
        let body: Vec<_> = body.map(|(_, own)| &own[..]).collect();
        let sized = |abreast: usize| {
            let halves = body.iter().map(|row| &row[row.len() - row.len() / abreast..]);
            let size = given
                .or(sides)
                .map_or_else(|| size_of(head, &Vec::from_iter(halves), width / abreast), Ok);
            let size = size.map_err(|cause| Fault::new(head[0].line, cause))?;
            Ok(Self { size, abreast, is_size_stated: given.or(sides).is_some(), ..layout })
        };
        let is_beside = pairs && is_abreast(&body, width / 2) && !sized(1).is_ok_and(reads);
        let layout = sized(1 + usize::from(is_beside))?;

        // A word too many is an id only if that makes boards, and dropping the last makes no more.
        let (size, led) = (layout.size, Self { has_ids: true, ..layout });
        let lengths = [size.cols(), size.cells()].map(|own| own * layout.abreast + 1);
        let first = body.iter().take(3).find(|row| lengths.contains(&row.len()));
        let first = first
            .filter(|row| !row[0].is_ok_and(|tile| matches!(words::label(tile), Label::Letter(_))));
        let Some(first) = first.filter(|_| pairs || !is_cell && sides.is_none()) else {
            return Ok(layout);
        };
        let trailed =
            body.iter().filter(|row| is_board(head, &row[..row.len().saturating_sub(1)], size));
        let least = match first[0].is_ok_and(|id| id <= size.cells() as i32 + 1) {
            true => 1 + usize::from(width == 2),
            false => usize::from(first.len() < size.cells()),
        };
        Ok(if valid(led) >= valid(layout).max(trailed.count()).max(least) { led } else { layout })
    }

    /// Whether it is a square of 3x3 or more, which is seldom the top of a larger board.
    pub fn is_usual(&self) -> bool {
        self.size.is_square() && self.size.rows() > 2
    }

    pub fn is_side(&self, word: &str) -> bool {
        self.size.is_square() && words::number(word) == Some(self.size.cols() as i32)
    }

    /// Whether a row is a count, an id or a side length, on a line of its own.
    pub fn is_lead(&self, row: &Row) -> bool {
        let is_short = |word: &str| match self.packing {
            Packing::Digits => word.trim_end_matches('.').len() == 1 || 2 * word.len() < self.width,
            _ => self.width > 1 && self.packing.tiles(row).len() == 1 && row.sides().is_none(),
        };
        row.label.named.is_none() && matches!(&row.words[..], [word] if is_short(word))
    }
}

fn is_board(head: &[Row], tiles: Tiles<'_>, size: Size) -> bool {
    head[0].notation.numbered(&Vec::from_iter(tiles.iter().flatten().copied()), size).is_ok()
}

/// That of a first row that is a whole board, or else of the rows which hold most tiles.
fn usual_width(head: &[Row], tiles: &[Vec<Tile<'_>>]) -> usize {
    let (side, mut tally) = (tiles[0].len().isqrt(), BTreeMap::from([(1, 0)]));
    if side > 2 && Size::new(side, side).is_ok_and(|size| is_board(head, &tiles[0], size)) {
        return side * side;
    }
    let is_row = |own: &[Tile<'_>]| own.len() > 1 && own.iter().flatten().count() + 2 > own.len();
    for (row, own) in head.iter().zip(tiles).filter(|(_, own)| is_row(own)) {
        // The first of several on a line may have an id.
        for width in own.len() - usize::from(row.is_cut && own.len() > 2)..=own.len() {
            *tally.entry(width).or_insert(0) += width + usize::from(width == own.len());
        }
    }
    tally.into_iter().max_by_key(|&(_, all)| all).map_or(1, |(width, _)| width)
}

/// Whether the first rows have the same numbers in their left halves as in their right ones.
fn is_abreast(body: &[Tiles<'_>], half: usize) -> bool {
    let mut halves = [BTreeSet::<i32>::new(), BTreeSet::new()];
    body.iter().take(if half > 2 { Size::MAX_SIDE } else { 1 }).zip(1..).any(|(row, rows)| {
        for (own, tiles) in halves.iter_mut().zip(row.rchunks(half.max(1))) {
            own.extend(tiles.iter().flatten());
        }
        let (all, shared) = (rows * half, halves[0].intersection(&halves[1]).count());
        all > 2 && shared + usize::from(all > 6 && rows == 1) >= all
    })
}

/// The size of boards whose tiles may repeat. Each has one blank, and a first one ends no later than its rows do.
fn shape_of(head: &[Row]) -> Result<Size, Message> {
    let packing = Packing::of(head, true);
    let is_lead = |row: &&Row| {
        packing.tiles(row).len() == 1 && head.iter().any(|own| packing.tiles(own).len() > 1)
    };
    let rows = &head[head.iter().take_while(is_lead).count()..];
    let is_next = |&at: &usize| rows[at - 1].ends_board || rows[at].follows_gap;
    let rows = &rows[..(1..rows.len()).find(is_next).unwrap_or(rows.len())];
    let tiles = Vec::from_iter(rows.iter().flat_map(|row| packing.tiles(row)).flatten());
    let blank = rows[0].notation.blank_among(&tiles);
    let blanks = tiles.iter().filter(|&&own| Some(own) == blank).count();
    let is_one = rows.last().is_some_and(|last| last.ends_board)
        || !rows.len().is_multiple_of(blanks.max(1));
    let (height, width) =
        (rows.len() / if is_one { 1 } else { blanks.max(1) }, packing.tiles(&rows[0]).len());
    match (height, width.isqrt()) {
        (1, side) if side * side < width => return Err(open_size(&vec![0; width])),
        (1, side) => Size::new(side, side),
        _ => Size::new(height, width),
    }
    .map_err(|error| error.to_string().into())
}

/// Rows that share most of their numbers are whole boards. Otherwise a board has as many cells as the
/// text has different numbers, rounded up to whole rows.
fn size_of(head: &[Row], body: &[Tiles<'_>], cols: usize) -> Result<Size, Message> {
    let (Some(&first), 2..) = (body.first(), cols) else {
        return Err(match words::tile(&head[0].words[0]) {
            Err(word) => words::not_a_tile(word, false),
            Ok(_) if head.len() == 1 => "one number is no board, and none follows it".into(),
            Ok(_) => message!["there is one number in each row; give ", Setting::new("size")],
        });
    };
    let first = &first[first.len().saturating_sub(cols)..];
    let shared = |row: Tiles<'_>| row.iter().filter(|tile| first.contains(tile)).count();
    let shares = |row: &Tiles<'_>| 2 * shared(row) > row.len().clamp(2, cols);
    let third = body.get(2).filter(|row| row.iter().any(Result::is_ok));
    let is_line = body.get(1).is_none_or(|row| cols > 3 && shares(row) && third.is_none_or(shares));
    // A number far above the others is a slip, and so is one too many for a square.
    let all = body.iter().flat_map(|row| row.iter().rev().take(cols).flatten());
    let all = BTreeSet::from_iter(all.map(|&own| if own == words::MARK { 0 } else { own }));
    let cells = all.range(..=(all.len() + cols) as i32).count();
    let rows =
        if cols > 2 && cells == cols * cols + 1 { cols } else { cells.div_ceil(cols).max(2) };
    // An announced side stands, unless two boards of another size make it a count.
    let has_side = head.iter().take(2).any(|row| row.words == [cols.to_string()]);
    let side = (cols + 1).isqrt().max(2);
    let is_open =
        || Size::with_cells(cols).any(|size| is_board(head, first, size)) || side > Size::MAX_SIDE;
    let (rows, cols) = match is_line {
        _ if has_side && body.len() < if is_line { 2 } else { 2 * rows } => (cols, cols),
        false => (rows, cols),
        true if ![cols, cols - 1].contains(&(side * side)) && is_open() => {
            return Err(open_size(&Vec::from_iter(first.iter().map(|tile| tile.unwrap_or(0)))));
        }
        true => (side, side),
    };
    Size::new(rows, cols).map_err(|error| error.to_string().into())
}
