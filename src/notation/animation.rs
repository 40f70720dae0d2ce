//! A solution as an SVG that plays in any browser, with no script. A still viewer shows the start.

use std::fmt::{self, Write};

use crate::{Error, Move, Puzzle, Result};

const MAX_MOVES: usize = 50_000;

const CELL: usize = 60;
const MARGIN: usize = 8;
const CAPTION: usize = 30;
/// The pause at each end, in moves.
const PAUSE: usize = 4;
const AWAY: &str = "#f0dcb4";
const HOME: &str = "#9fd4a6";
/// A tile that may end anywhere.
const FREE: &str = "#a9adb6";

impl Puzzle {
    /// The text of an SVG picture in which the moves are played over and over. With none, it shows
    /// the board. Fails if they leave the board, or if there are more than 50,000.
    pub fn animation(&self, moves: &[Move]) -> Result<String> {
        if moves.len() > MAX_MOVES {
            return Err(Error::Usage(format!("an animation has at most {MAX_MOVES} moves")));
        }
        let leaves = |index| Error::Usage(format!("move {} leaves the board", index + 1));
        let caption = match self.metric().length(moves) {
            _ if !self.is_solvable() => "unsolvable".to_owned(),
            1 => "1 move".to_owned(),
            0 if !self.is_solved_by(&[]) => "not solved".to_owned(),
            count => format!("{count} moves"),
        };
        self.board().after(moves).map_err(leaves)?;
        let mut svg = String::new();
        write(&mut svg, self, moves, &caption).expect("a string takes any text");
        Ok(svg)
    }
}

fn write(out: &mut String, puzzle: &Puzzle, moves: &[Move], caption: &str) -> fmt::Result {
    let size = puzzle.board().size();
    let (width, height) = (size.cols() * CELL + 2 * MARGIN, size.rows() * CELL + 2 * MARGIN);
    let ticks = puzzle.metric().length(moves) + 2 * PAUSE;
    let seconds = (ticks as f64 * 0.3).min(60.0).max(ticks as f64 * 0.02);
    let timing = format!(r#"dur="{seconds:.2}s" repeatCount="indefinite""#);
    let times = |ticks_at: &mut dyn Iterator<Item = usize>| {
        ticks_at
            .map(|tick| format!("{:.6}", tick as f64 / ticks as f64))
            .collect::<Vec<_>>()
            .join(";")
    };
    writeln!(
        out,
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{0}" viewBox="0 0 {width} {0}" font-family="sans-serif" text-anchor="middle">
<title>A {size} sliding-tile puzzle: {caption}</title>
<rect width="{width}" height="{0}" rx="10" fill="#3b3f4a"/>
<text x="{1}" y="{2}" font-size="14" fill="#fff">{caption}</text>
<rect x="{MARGIN}" y="{3}" width="0" height="3" fill="{HOME}"><animate attributeName="width" values="0;0;{4};{4}" keyTimes="{5}" {timing}/></rect>"##,
        height + CAPTION,
        width / 2,
        height + 19,
        height - 3,
        width - 2 * MARGIN,
        times(&mut [0, PAUSE, ticks - PAUSE, ticks].into_iter()),
    )?;
    let corner = |cell: usize| {
        format!("{} {}", MARGIN + cell % size.cols() * CELL, MARGIN + cell / size.cols() * CELL)
    };
    for (tile, track) in tracks(puzzle, moves).iter().enumerate().skip(1) {
        let colour = |cell: usize| match usize::from(puzzle.target().tiles()[cell]) == tile {
            _ if !puzzle.requires(tile as u16) => FREE,
            true => HOME,
            false => AWAY,
        };
        let key_times = times(&mut track.iter().map(|&(tick, _)| tick));
        let places: Vec<_> = track.iter().map(|&(_, cell)| corner(cell)).collect();
        let colours: Vec<_> = track.iter().map(|&(_, cell)| colour(cell)).collect();
        writeln!(
            out,
            r##"<g transform="translate({})"><animateTransform attributeName="transform" type="translate" values="{}" keyTimes="{key_times}" {timing}/><rect x="2" y="2" width="{side}" height="{side}" rx="7" fill="{}"><animate attributeName="fill" values="{}" keyTimes="{key_times}" {timing}/></rect><text x="{}" y="{}" font-size="21" fill="#222">{tile}</text></g>"##,
            places[0],
            places.join(";"),
            colours[0],
            colours.join(";"),
            CELL / 2,
            CELL / 2 + 8,
            side = CELL - 4,
        )?;
    }
    writeln!(out, "</svg>")
}

/// For each tile, the ticks at which it starts or stops, with its cell then.
fn tracks(puzzle: &Puzzle, moves: &[Move]) -> Vec<Vec<(usize, usize)>> {
    let (mut tiles, size) = (puzzle.board().tiles().to_vec(), puzzle.board().size());
    let mut tracks = vec![Vec::new(); tiles.len()];
    let mark_all = |tracks: &mut [Vec<(usize, usize)>], tiles: &[u16], tick: usize| {
        tiles
            .iter()
            .enumerate()
            .for_each(|(cell, &tile)| tracks[usize::from(tile)].push((tick, cell)));
    };
    mark_all(&mut tracks, &tiles, 0);
    let mut blank = tracks[0][0].1;
    let ticks = puzzle.metric().moves(moves).zip(PAUSE..);
    for (&direction, tick) in
        ticks.flat_map(|(steps, tick)| steps.iter().zip(std::iter::repeat(tick)))
    {
        let from = size.step(blank, direction).expect("the moves stay on the board");
        tracks[usize::from(tiles[from])].extend([(tick, from), (tick + 1, blank)]);
        tiles.swap(from, blank);
        blank = from;
    }
    mark_all(&mut tracks, &tiles, puzzle.metric().length(moves) + 2 * PAUSE);
    tracks
}
