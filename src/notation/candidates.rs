//! The forms that the first rows of a text allow.

use super::{
    Notation,
    form::{Form, Lead, OwnGoal},
    rows::Row,
    words,
};
use crate::{Board, Size};

/// Whether there is a count, and what leads each board. The likeliest come first.
const OPENINGS: [(bool, Lead); 11] = [
    (false, Lead::Side),
    (true, Lead::Nothing),
    (true, Lead::Side),
    (true, Lead::Sides),
    (true, Lead::SideWord),
    (true, Lead::Id),
    (false, Lead::Sides),
    (false, Lead::Nothing),
    (false, Lead::SideWord),
    (false, Lead::Id),
    (false, Lead::IdRow),
];

/// Every form that the first rows allow.
pub(super) fn forms(text: &[Row], notation: Notation) -> Vec<Form> {
    let own_goals: &[OwnGoal] = match notation.pairs {
        true => &[OwnGoal::Below, OwnGoal::Beside, OwnGoal::BelowLead],
        false => &[OwnGoal::Nowhere],
    };
    let mut forms = Vec::new();
    for (is_counted, lead) in OPENINGS {
        let Some((stated, body)) = opening(text, notation, is_counted, lead) else { continue };
        for &own_goal in own_goals {
            let widths = widths(body, lead, own_goal);
            let shapes = match stated.or(notation.size) {
                Some(size) => layouts(size, &widths, body, stated.is_some()),
                None => widths.iter().flat_map(|&width| shapes(width, body.len())).collect(),
            };
            let form = |(size, per_row)| Form { size, is_counted, lead, per_row, own_goal };
            forms.extend(shapes.into_iter().map(form));
        }
    }
    forms
}

/// Whether the first row is a string of tiles like the second, unless there is one tile a line.
pub(super) fn starts_with_string(text: &[Row], notation: Notation) -> bool {
    let is_width = |width| notation.size.is_none_or(|s| [s.cols(), s.cells()].contains(&width));
    matches!((&text[0].words[..], &text[1].words[..]), ([word], [below])
            if below.len() > 1 && is_width(below.len()) && words::digits(word).is_some()
                && (word.len() == below.len() || words::is_board_string(word)))
}

/// If the text can open so: the size that it then states, and the rows of tiles.
fn opening(
    text: &[Row],
    notation: Notation,
    is_counted: bool,
    lead: Lead,
) -> Option<(Option<Size>, &[Row])> {
    let (first, rows) = (&text[0], &text[usize::from(is_counted)..]);
    let body = rows.get(lead.rows()..).filter(|body| !body.is_empty())?;
    if is_counted && (first.numbers()?.len() > 1 || starts_with_string(text, notation)) {
        return None;
    }
    let side = |nth: usize| words::number(&rows[0].words[nth]);
    let stated = match (lead, rows[0].words.len()) {
        (Lead::Id, 1) => return None,
        (Lead::Id, 2)
            if Board::parse(&rows[0].words[0], None).is_ok_and(|id| id.tiles().len() > 4) =>
        {
            return None;
        }
        (Lead::Nothing | Lead::Id, _) | (Lead::IdRow, 1) => return Some((None, body)),
        (Lead::Side, 1) => Size::new(side(0)?, side(0)?).ok()?,
        (Lead::SideWord, _) if notation.pairs => Size::new(side(0)?, side(0)?).ok()?,
        (Lead::Sides, 2) => Size::new(side(0)?, side(1)?).ok()?,
        _ => return None,
    };
    notation.size.is_none_or(|given| given == stated).then_some((Some(stated), body))
}

/// How many tiles of a board its rows may have. Either of the first two can be the faulty one,
/// but an id and a short row are more likely a whole row.
fn widths(body: &[Row], lead: Lead, own_goal: OwnGoal) -> Vec<usize> {
    let abreast = own_goal.abreast();
    let mut widths = Vec::new();
    for row in body.iter().take(2 - lead.words()) {
        match &row.words[lead.words()..] {
            words if words.len() == abreast => {
                let ways = [words::digits(&words[0]), words::joined(&words[0])];
                widths.extend(ways.iter().flatten().map(Vec::len));
            }
            words => widths.push(words.len().div_ceil(abreast)),
        }
    }
    widths.dedup();
    widths
}

/// The size, with each number of tiles a row that it may be written in.
fn layouts(size: Size, widths: &[usize], body: &[Row], is_stated: bool) -> Vec<(Size, usize)> {
    let misfit = |per_row: &usize| widths.iter().map(|width| width.abs_diff(*per_row)).min();
    let mut layouts = vec![size.cols(), size.cells()];
    layouts.sort_by_key(misfit);
    // A stated size that the rows do not bear out is more likely a count or a row.
    layouts.retain(|per_row| !is_stated || misfit(per_row).is_some_and(|misfit| misfit <= 1));
    let is_column = body.len() > 1 && body.iter().take(2).all(|row| row.words.len() <= 2);
    layouts.extend(is_column.then_some(1));
    layouts.into_iter().map(|per_row| (size, per_row)).collect()
}

/// The sizes, and tiles a row, that so many rows of this width can be of.
fn shapes(width: usize, rows: usize) -> Vec<(Size, usize)> {
    let flat = |size: Size| (size, size.cells());
    let square = |side| Size::new(side, side).ok();
    let heights = [width].into_iter().chain(2..=rows).filter(|_| rows > 1 && width > 1);
    let grids = heights.filter_map(|rows| Some((Size::new(rows, width).ok()?, width)));
    // A line may be a square board with a tile too few or some too many, or of another shape.
    let near = square((width + 1).isqrt()).filter(|size| size.cells() == width || width > 7);
    let other = Size::with_cells(width).next().filter(|_| width.isqrt().pow(2) != width);
    near.map(flat).into_iter().chain(grids).chain(other.map(flat)).collect()
}
