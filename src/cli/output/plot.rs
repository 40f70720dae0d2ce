//! A comparison as one SVG: two charts, and below them each heuristic with its partitions.

use std::collections::BTreeMap;

use plotters::{
    chart::MeshStyle,
    coord::{Shift, ranged1d::ValueFormatter},
    prelude::*,
};
use tilebase::{Comparison, Measured};

use super::{grids, human};

const WIDTH: u32 = 960;
const CHART_HEIGHT: u32 = 360;
const CELL: i32 = 9;
/// More boards than this would only blacken the chart.
const MAX_DOTS: usize = 240;

/// Okabe and Ito's colours, which stay apart under colour blindness.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub fn svg(comparison: &Comparison) -> std::io::Result<String> {
    let mut text = String::new();
    let height = CHART_HEIGHT + comparison.heuristics.iter().map(key_height).sum::<i32>() as u32;
    let page = SVGBackend::with_string(&mut text, (WIDTH, height + 8)).into_drawing_area();
    draw(page, comparison).map_err(std::io::Error::other)?;
    Ok(text)
}

fn draw(page: Area<'_>, comparison: &Comparison) -> Drawn {
    page.fill(&WHITE)?;
    let (charts, key) = page.split_vertically(CHART_HEIGHT);
    let (left, right) = charts.split_horizontally(WIDTH / 2);
    distributions(&left, comparison)?;
    nodes_by_length(&right, comparison)?;
    let mut top = 0;
    for (measured, colour) in coloured(comparison) {
        key_row(&key, top, measured, colour)?;
        top += key_height(measured);
    }
    page.present()
}

fn coloured(comparison: &Comparison) -> impl Iterator<Item = (&Measured, RGBColor)> {
    comparison.heuristics.iter().zip(COLOURS.into_iter().cycle())
}

fn frame<'a, 'b, 'c>(area: &'a Area<'c>, title: &str) -> ChartBuilder<'a, 'b, SVGBackend<'c>> {
    let mut chart = ChartBuilder::on(area);
    chart.caption(title, ("sans-serif", 19)).margin(14).x_label_area_size(42).y_label_area_size(56);
    chart
}

fn grid<'a, 'b, 'c, X, Y>(
    chart: &'b mut ChartContext<'a, SVGBackend<'c>, Cartesian2d<X, Y>>,
) -> MeshStyle<'a, 'b, X, Y, SVGBackend<'c>>
where
    X: Ranged + ValueFormatter<X::ValueType>,
    Y: Ranged + ValueFormatter<Y::ValueType>,
{
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(1).light_line_style(TRANSPARENT).bold_line_style(BLACK.mix(0.1));
    mesh.label_style(("sans-serif", 15));
    mesh
}

/// From one below the least to one above the greatest.
fn span(values: impl Iterator<Item = u32> + Clone) -> std::ops::Range<u32> {
    values.clone().min().unwrap_or(0).saturating_sub(1)..values.max().unwrap_or(0) + 1
}

/// Cumulative, since a histogram of a few dozen boards is mostly noise.
fn distributions(area: &Area<'_>, comparison: &Comparison) -> Drawn {
    let values = span(comparison.heuristics.iter().flat_map(|m| &m.trials).map(|trial| trial.h));
    let mut chart = frame(area, "Distribution of the heuristic")
        .build_cartesian_2d(values.clone(), 0.0..100.0)?;
    grid(&mut chart)
        .y_label_formatter(&|share| format!("{share:.0}%"))
        .x_desc("h")
        .y_desc("boards with at most that")
        .draw()?;
    for (measured, colour) in coloured(comparison) {
        let (mut steps, mut share) = (vec![(values.start, 0.0)], 0.0);
        for (h, boards) in measured.distribution() {
            steps.push((h, share));
            share += 100.0 * boards as f64 / measured.trials.len() as f64;
            steps.push((h, share));
        }
        steps.push((values.end, share));
        chart.draw_series(LineSeries::new(steps, colour.stroke_width(2)))?;
    }
    Ok(())
}

fn nodes_by_length(area: &Area<'_>, comparison: &Comparison) -> Drawn {
    let trials = comparison.heuristics.iter().flat_map(|measured| &measured.trials);
    let finite = trials.map(|trial| trial.expanded.max(1.0)).filter(|nodes| nodes.is_finite());
    let powers = span(finite.map(|nodes| nodes.log10() as u32));
    let decades = 10f64.powi(powers.start as i32)..10f64.powi(powers.end as i32);
    let lengths = span(comparison.boards.iter().map(|board| board.length));
    let mut chart = frame(area, "Nodes in a proof (hollow: estimated)")
        .build_cartesian_2d(lengths, decades.log_scale())?;
    grid(&mut chart)
        .y_label_formatter(&|nodes| format!("{nodes:.0e}"))
        .x_desc("solution length")
        .y_desc("nodes expanded")
        .draw()?;
    for (measured, colour) in coloured(comparison) {
        let boards = comparison.boards.iter().zip(&measured.trials);
        let boards = boards.filter(|(_, trial)| trial.expanded.is_finite());
        chart.draw_series(boards.clone().take(MAX_DOTS).map(|(board, trial)| {
            let style = ShapeStyle { filled: !trial.is_estimated, ..colour.mix(0.6).into() };
            Circle::new((board.length, trial.expanded.max(1.0)), 3, style)
        }))?;
        // The geometric mean at each length that has enough boards to give one.
        let mut logs = BTreeMap::<u32, Vec<f64>>::new();
        for (board, trial) in boards {
            logs.entry(board.length).or_default().push(trial.expanded.max(1.0).ln());
        }
        logs.retain(|_, logs| logs.len() >= 10);
        let mean = |logs: Vec<f64>| (logs.iter().sum::<f64>() / logs.len() as f64).exp();
        let means = logs.into_iter().map(|(length, logs)| (length, mean(logs)));
        chart.draw_series(LineSeries::new(means, colour.stroke_width(2)))?;
    }
    Ok(())
}

const LABEL_FROM: i32 = 104;
const GRIDS_FROM: i32 = 420;
const LINE_HEIGHT: i32 = 18;
/// The characters that fit between those two, even if they are wide ones.
const LABEL_WIDTH: usize = 24;

/// The name and the figures, in lines that end before the grids.
fn label(measured: &Measured) -> Vec<String> {
    let ratio =
        measured.ratio.map_or(String::new(), |r| format!(", nodes × {}", human::ratio(r.value)));
    let figures = format!("mean h {:.1}{ratio}", measured.mean_h());
    // XML has no way to write most control characters.
    let name: Vec<_> = measured.name.replace(char::is_control, " ").chars().chain([':']).collect();
    let mut lines: Vec<String> = name.chunks(LABEL_WIDTH).map(String::from_iter).collect();
    match &mut lines[..] {
        // The figures take about two thirds of a line.
        [only] if name.len() <= LABEL_WIDTH / 3 || measured.partitions.is_empty() => {
            *only += &format!(" {figures}")
        }
        _ => lines.push(figures),
    }
    lines
}

/// The width and the height that each grid takes, and how many fit in a row.
fn grid_layout(measured: &Measured) -> (i32, i32, usize) {
    let rows = measured.partitions.first().map_or(vec![""], |grid| grid.split('/').collect());
    let (width, height) = ((rows[0].len() as i32 + 1) * CELL, (rows.len() as i32 + 1) * CELL);
    (width, height, ((WIDTH as i32 - GRIDS_FROM) / width).max(1) as usize)
}

fn key_height(measured: &Measured) -> i32 {
    let (_, height, abreast) = grid_layout(measured);
    (height * measured.partitions.len().div_ceil(abreast) as i32)
        .max(label(measured).len() as i32 * LINE_HEIGHT + 6)
}

fn key_row(area: &Area<'_>, top: i32, measured: &Measured, colour: RGBColor) -> Drawn {
    area.draw(&Rectangle::new([(70, top + 4), (96, top + 8)], colour.filled()))?;
    for (line, y) in label(measured).into_iter().zip((top..).step_by(LINE_HEIGHT as usize)) {
        area.draw(&Text::new(line, (LABEL_FROM, y), ("sans-serif", 16)))?;
    }
    let (width, height, abreast) = grid_layout(measured);
    for (nth, grid) in measured.partitions.iter().enumerate() {
        let left = GRIDS_FROM + (nth % abreast) as i32 * width;
        let top = top + (nth / abreast) as i32 * height;
        for (marks, y) in grid.split('/').zip((top..).step_by(CELL as usize)) {
            for (mark, x) in marks.chars().zip((left..).step_by(CELL as usize)) {
                let plain = if mark == '_' { WHITE } else { RGBColor(215, 215, 215) };
                let fill = grids::colour(mark).map_or(plain, |((r, g, b), _)| RGBColor(r, g, b));
                area.draw(&Rectangle::new([(x, y), (x + CELL - 1, y + CELL - 1)], fill.filled()))?;
            }
        }
    }
    Ok(())
}
