//! Partitions as coloured grids in the terminal.

use anstyle::{Ansi256Color, AnsiColor, Style};

/// For groups A, B and so on: as RGB, and the nearest of a terminal's 256 colours.
const COLOURS: [((u8, u8, u8), u8); 8] = [
    ((135, 175, 255), 111),
    ((255, 175, 95), 215),
    ((135, 215, 135), 114),
    ((255, 135, 175), 211),
    ((215, 215, 95), 185),
    ((175, 135, 255), 141),
    ((95, 215, 215), 80),
    ((215, 175, 135), 180),
];

const LINE: usize = 78;

/// `None` for the blank and for tiles in no group.
pub fn colour(mark: char) -> Option<((u8, u8, u8), u8)> {
    mark.is_ascii_alphabetic().then(|| COLOURS[usize::from(mark as u8 - b'A') % COLOURS.len()])
}

/// Grids side by side. Print them through `anstream`, which drops colours where they do not belong.
pub fn draw(grids: &[String]) -> String {
    let grids: Vec<Vec<_>> = grids.iter().map(|grid| grid.split('/').collect()).collect();
    let Some(first) = grids.first() else { return String::new() };
    let cell = |mark: char| {
        let style = colour(mark)
            .map_or(Style::new(), |(_, index)| AnsiColor::Black.on(Ansi256Color(index)));
        format!("{style}{mark} {style:#}")
    };
    let mut text = String::new();
    for abreast in grids.chunks((LINE / (2 * first[0].len() + 2)).max(1)) {
        for row in 0..first.len() {
            for grid in abreast {
                text.push_str("  ");
                text.extend(grid[row].chars().map(cell));
            }
            text.push('\n');
        }
        text.push('\n');
    }
    text
}
