//! Colours as text.

use std::str::FromStr;

use crate::{ColourGrid, Colours, Error, Result, Size};

impl FromStr for Colours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.trim().to_lowercase().as_str() {
            "rows" => Self::Rows,
            "columns" => Self::Columns,
            "fringes" => Self::Fringes,
            _ => {
                let rows = Vec::from_iter(text.trim().split(['/', '\n']));
                let marks: Vec<_> =
                    rows.iter().flat_map(|row| row.split_whitespace()).map(String::from).collect();
                Self::Grid(ColourGrid::new(
                    Size::new(rows.len(), marks.len() / rows.len())?,
                    marks,
                )?)
            }
        })
    }
}
