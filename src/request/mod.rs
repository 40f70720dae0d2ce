//! What one call asks for. The command, Python and the page only fill it in.

mod algorithm;
mod check;
mod table;

use std::{path::PathBuf, time::Duration};

pub use algorithm::Algorithm;
pub use table::RequestOption;
use table::{colours, count, options, parsed, percent, seconds, some};

use crate::{Colours, Error, Heuristic, Metric, Mover, Only, Result, Setting, Size, Spelling};

// Each entry is a field with its help, its name and placeholder, and how to read it from text.
options! {
    /// What one move slides: a single tile, or under multi any number of tiles in a line
    /// (default: single)
    metric: Option<Metric>, "metric" "single|multi", some;
    /// Only these tiles have to reach their goal cells: a list such as 1,2,3,4, or row, column or
    /// fringe
    only: Option<Only>, "only" "TILES", some;
    /// Tiles whose goal cells have one colour may end on any of them: rows, columns, fringes, or a
    /// grid such as "A A A/B B B/C C _", typed or in a file
    colours: Option<Colours>, "colours" "rows|columns|fringes|GRID", colours;
    /// auto (the default), ida, astar, bfs, dfs, weighted, beam, reduce or textbook
    algorithm: Algorithm, "algorithm" "NAME", parsed;
    /// auto (the default), hamming, manhattan, linear-conflict, inversion-distance, walking-distance,
    /// walking-distance:escapes, a preset (3x3, 5-5-5, 6-6-3, 7-8, 6-6-6-6, 5x5, 7-7-6-4, 8-6-6-4,
    /// 4x4-multi, 4x4-multi-large), or a file of partitions or colourings
    heuristic: Heuristic, "heuristic" "NAME", parsed;
    /// For each board, table builds not counted. Then: the best solution and a lower bound
    time_limit: Option<Duration>, "time-limit" "SECONDS", seconds;
    /// For the whole input, table builds included
    total_time: Option<Duration>, "total-time" "SECONDS", seconds;
    /// For each board, the most nodes to expand. With one thread and the same tables, the result
    /// repeats exactly
    node_limit: Option<u64>, "node-limit" "N", count;
    /// Stop once the length is at most this much above the lower bound
    within: Option<f64>, "within" "PERCENT", percent;
    /// Save progress in this folder. The same request then carries on after any interruption
    checkpoint: Option<PathBuf>, "checkpoint" "DIR", some;
    /// Go on after a faulty board, which is reported as invalid. Each line of an input is then a
    /// board or record of its own, of any size
    keep_going: bool, "keep-going" "", parsed;
    /// List every shortest solution
    all: bool, "all" "", parsed;
    /// Find every move that starts a shortest solution
    first_moves: bool, "first-moves" "", parsed;
    /// Give the bound, nodes and time of each iteration
    trace: bool, "trace" "", parsed;
    /// How moves are written: where the blank goes (the default), where the tile goes, as the
    /// numbers of the tiles that slide, or as clicks: for each move the farthest tile that slides
    moves: Mover, "moves" "blank|tile|numbers|clicks", parsed;
    /// Write runs of equal moves with counts, as in R3D2L
    counts: bool, "counts" "", parsed;
    /// For `astar` and `ida`: search by g + W * h, for at most W times the shortest length. For
    /// `weighted`: fix W in score = W * different + moves
    weight: Option<f64>, "weight" "W", some;
    /// For `astar`: the most boards to expand at a time (default: 1, or 256 with a heuristic of your own)
    batch: Option<usize>, "batch" "N", some;
    /// For `beam`: the most boards in a layer (default: 10000)
    width: Option<usize>, "width" "N", some;
}

impl Request {
    /// A shortest solution, with no limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// The size that its grid of colours is for, if it has one.
    pub fn size(&self) -> Option<Size> {
        self.colours.as_ref()?.size()
    }

    /// That size, if a board on one line would not tell it. Other boards can be compared with the grid.
    pub fn oblong_size(&self) -> Option<Size> {
        self.size().filter(|size| !size.is_square() && size.rows() > 1)
    }

    /// How its moves are read and written.
    pub fn spelling(&self) -> Spelling {
        Spelling { mover: self.moves, counts: self.counts, ..Spelling::default() }
    }
}
