//! A solution as an SVG that plays in any browser, with no script. A still viewer shows the start.

use std::{
    collections::BTreeMap,
    fmt::{self, Write},
};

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
const MISTAKE: &str = "#ff8f80";

type Lost = BTreeMap<usize, u32>;

impl Puzzle {
    /// The text of an SVG picture in which the moves are played and counted, over and over. With none,
    /// it shows the board. Fails if they leave the board, or if there are more than 50,000.
    pub fn animation(&self, moves: &[Move]) -> Result<String> {
        self.marked_animation(moves, &BTreeMap::new())
    }

    /// `lost` has the moves that each mistake has cost, by its index in the metric.
    pub(crate) fn marked_animation(&self, moves: &[Move], lost: &Lost) -> Result<String> {
        if moves.len() > MAX_MOVES {
            return Err(Error::usage(format!("an animation has at most {MAX_MOVES} moves")));
        }
        let caption = match self.metric().length(moves) {
            _ if !self.is_solvable() => "unsolvable".to_owned(),
            1 => "1 move".to_owned(),
            0 if !self.is_solved_by(&[]) => "not solved".to_owned(),
            count => format!("{count} moves"),
        };
        self.end_of(moves)?;
        let mut svg = String::new();
        write(&mut svg, self, moves, lost, &caption).expect("a string takes any text");
        Ok(svg)
    }
}

fn write(
    out: &mut String,
    puzzle: &Puzzle,
    moves: &[Move],
    lost: &Lost,
    caption: &str,
) -> fmt::Result {
    let size = puzzle.board().size();
    let (width, height) = (size.cols() * CELL + 2 * MARGIN, size.rows() * CELL + 2 * MARGIN);
    let (length, bar) = (puzzle.metric().length(moves), width - 2 * MARGIN);
    let ticks = length + 2 * PAUSE;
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
<rect x="{MARGIN}" y="{1}" width="0" height="3" fill="{HOME}"><animate attributeName="width" values="0;0;{bar};{bar}" keyTimes="{2}" {timing}/></rect>"##,
        height + CAPTION,
        height - 3,
        times(&mut [0, PAUSE, ticks - PAUSE, ticks].into_iter()),
    )?;
    for &index in lost.keys() {
        let each = bar as f64 / length as f64;
        let (x, y, width) = (MARGIN as f64 + each * index as f64, height - 4, each.max(1.0));
        writeln!(
            out,
            r#"<rect x="{x:.1}" y="{y}" width="{width:.1}" height="5" fill="{MISTAKE}"/>"#
        )?;
    }
    // The caption and the counts are lines of one text, which jumps past a window one line high.
    let (middle, lines) = (width / 2, (0..=length).map(|line| 19 - (line * CAPTION) as isize));
    write!(
        out,
        r##"<svg y="{height}" height="{CAPTION}"><text x="{middle}" y="19" font-size="14" fill="#fff">{caption}<animate attributeName="y" calcMode="discrete" values="{}" keyTimes="{}" {timing}/>"##,
        lines.map(|y| y.to_string()).collect::<Vec<_>>().join(";"),
        times(&mut [0].into_iter().chain(PAUSE..PAUSE + length)),
    )?;
    for (index, number) in (0..length).zip(1..) {
        write!(out, r#"<tspan x="{middle}" dy="{CAPTION}""#)?;
        match lost.get(&index) {
            Some(lost) => write!(out, r#" fill="{MISTAKE}">move {number}: {lost} lost</tspan>"#)?,
            None => write!(out, ">move {number} of {length}</tspan>")?,
        }
    }
    writeln!(out, "</text></svg>")?;
    let corner = |cell: usize| {
        format!("{} {}", MARGIN + cell % size.cols() * CELL, MARGIN + cell / size.cols() * CELL)
    };
    let (tile_colours, paints) = (puzzle.tile_colours(), paints(puzzle));
    for (tile, track) in tracks(puzzle, moves).iter().enumerate().skip(1) {
        // No label has a character that XML gives a meaning.
        let number = puzzle.numbering().label(tile as u16);
        let own = usize::from(tile_colours[tile]);
        let [away, home] =
            paints.get(&own).map_or([AWAY, HOME], |both| both.each_ref().map(String::as_str));
        let colour = |cell: usize| match puzzle.goal_set().suits(cell, own) {
            _ if !puzzle.requires(tile as u16) => FREE,
            true => home,
            false => away,
        };
        let key_times = times(&mut track.iter().map(|&(tick, _)| tick));
        let places: Vec<_> = track.iter().map(|&(_, cell)| corner(cell)).collect();
        let colours: Vec<_> = track.iter().map(|&(_, cell)| colour(cell)).collect();
        writeln!(
            out,
            r##"<g transform="translate({})"><animateTransform attributeName="transform" type="translate" values="{}" keyTimes="{key_times}" {timing}/><rect x="2" y="2" width="{side}" height="{side}" rx="7" fill="{}"><animate attributeName="fill" values="{}" keyTimes="{key_times}" {timing}/></rect><text x="{}" y="{}" font-size="21" fill="#222">{number}</text></g>"##,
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

/// For each colour of several tiles, a hue of its own: pale away from home, and strong there.
fn paints(puzzle: &Puzzle) -> BTreeMap<usize, [String; 2]> {
    let classes = puzzle.goal_set().classes();
    let paint = |(nth, homes): (usize, &Vec<usize>)| {
        let hue = (200 + 360 * nth / classes.len()) % 360;
        (
            puzzle.goal_set().colour(homes[0]),
            [85, 62].map(|light| format!("hsl({hue},70%,{light}%)")),
        )
    };
    classes.iter().enumerate().map(paint).collect()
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
