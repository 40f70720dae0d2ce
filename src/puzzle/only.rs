use std::str::FromStr;

use super::{Board, BoardError, Label, Numbering, far_edge};

/// The tiles that have to reach their goal cells, where not all do. The blank may end anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Only {
    /// The tiles with these numbers.
    Tiles(Vec<u16>),
    /// The tiles with these labels.
    Labels(Vec<Label>),
    /// Those of the goal's outer row that is farthest from its blank. The top one, in a tie.
    Row,
    /// Those of the outer column that is farthest from it. The left one, in a tie.
    Column,
    /// Those of that row and that column.
    Fringe,
}

impl Only {
    /// The tiles' numbers for a goal, in ascending order.
    pub(super) fn tiles(
        &self,
        goal: &Board,
        numbering: &Numbering,
    ) -> Result<Vec<u16>, BoardError> {
        let size = goal.size();
        let (blank_row, blank_col) = size.row_col(goal.blank());
        let outer =
            (far_edge(&(0..size.rows()), blank_row), far_edge(&(0..size.cols()), blank_col));
        let in_lines = |has_row: bool, has_col: bool| {
            let is_in = |&cell: &usize| {
                let (row, col) = size.row_col(cell);
                cell != goal.blank() && (has_row && row == outer.0 || has_col && col == outer.1)
            };
            (0..size.cells()).filter(is_in).map(|cell| goal.tiles()[cell]).collect()
        };
        let mut tiles: Vec<_> = match self {
            Self::Tiles(numbers) => {
                let labels = numbers.iter().map(|&number| Label::Number(number.into()));
                return Self::Labels(labels.collect()).tiles(goal, numbering);
            }
            Self::Labels(labels) => {
                let (all, mut tiles) = (1..size.cells() as u16, Vec::new());
                let range = [1, all.end - 1].map(|tile| numbering.number(tile));
                for &label in labels {
                    if let (Label::Number(number), Some(_)) = (label, numbering.blank()) {
                        let tile = numbering.tile(number).filter(|tile| all.contains(tile));
                        tiles.push(tile.ok_or(BoardError::NoSuchTile {
                            size,
                            tile: number as u16,
                            range,
                        })?);
                        continue;
                    }
                    let before = tiles.len();
                    tiles.extend(all.clone().filter(|&tile| numbering.label(tile) == label));
                    if tiles.len() == before {
                        return Err(BoardError::NoSuchLabel(label));
                    }
                }
                tiles
            }
            Self::Row => in_lines(true, false),
            Self::Column => in_lines(false, true),
            Self::Fringe => in_lines(true, true),
        };
        tiles.sort_unstable();
        // It is likelier to be a slip for another tile than to be meant.
        match tiles.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(BoardError::ListedTwice(numbering.label(pair[0]))),
            None => Ok(tiles),
        }
    }
}

/// Reads `row`, `column`, `fringe`, or numbers or letters with commas or spaces between them.
impl FromStr for Only {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        match text.trim().to_lowercase().as_str() {
            "row" => Ok(Self::Row),
            "column" => Ok(Self::Column),
            "fringe" => Ok(Self::Fringe),
            _ => {
                let words = || text.split(',').flat_map(str::split_whitespace);
                let tiles: Option<Vec<_>> = words().map(|word| word.parse::<u16>().ok()).collect();
                let numbers = tiles.filter(|tiles| !tiles.is_empty()).map(Self::Tiles);
                let labels = words().map(|word| word.parse().ok()).collect::<Option<Vec<_>>>();
                let labels = labels.filter(|labels| !labels.is_empty()).map(Self::Labels);
                numbers.or(labels).ok_or_else(|| BoardError::NotTiles(text.to_owned()))
            }
        }
    }
}
