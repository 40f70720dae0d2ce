//! Making boards, as `tilebase generate` does.

use std::ops::RangeInclusive;

use tilebase::{Board, Error, Goal, GoalImage, Puzzle, RandomBoards, Setting, Size, Solver};

use crate::{Failure, Result, options::Given};

/// All the boards of a call are held at once.
const MAX_CELLS: usize = 10_000_000;
const MAX_WALK: u64 = 100_000_000;

/// The boards, and the goal that says what their tiles show.
pub fn generate(solver: &mut Solver, mut given: Given) -> Result<(Vec<Board>, Goal)> {
    let size: Option<Size> = given.take("size")?;
    let goal = given.text("goal").map_or(Ok(Goal::Last), |goal| Goal::parse(&goal, size))?;
    let (count, seed) = (given.take("count")?.unwrap_or(1), given.take("seed")?.unwrap_or(0));
    let (walk, distance) = (given.take::<u64>("walk")?, given.text("distance"));
    let about: Option<u32> = given.take("about")?;
    let (scramble, undo) = (given.text("scramble"), given.text("undo"));
    let image: Option<GoalImage> = given.take("pattern")?;
    let request =
        given.request(|name| matches!(name, "metric" | "colours" | "time-limit" | "moves"))?;
    let size = size.or(goal.size()).or(request.size());
    let size = size.ok_or_else(|| Failure::new("give a size, as in `{ size: \"4x4\" }`"))?;

    let ways = [
        ("walk", walk.is_some()),
        ("distance", distance.is_some()),
        ("about", about.is_some()),
        ("scramble", scramble.is_some()),
        ("undo", undo.is_some()),
        ("pattern", image.is_some()),
        ("count", count != 1 && (scramble.is_some() || undo.is_some() || image.is_some())),
    ];
    let mut ways = ways.into_iter().filter(|way| way.1).map(|way| Setting::new(way.0));
    if let Some((one, other)) = ways.next().zip(ways.next()) {
        return Err(Error::Clash(one, other).into());
    }
    if count > MAX_CELLS / size.cells() {
        let most = MAX_CELLS / size.cells();
        return Err(Failure::new(format!("`count`: one call makes at most {most} {size} boards")));
    }
    if walk > Some(MAX_WALK) {
        return Err(Failure::new(format!("`walk`: it is at most {MAX_WALK}")));
    }

    let solved = request.apply(Puzzle::solved(size, &goal)?)?;
    let boards = RandomBoards::new(size, &goal, seed)?.metric(solved.metric());
    let mut made = Vec::new();
    let mut emit = |board, _| {
        made.push(board);
        Ok::<_, Error>(())
    };
    if let Some(moves) = scramble.as_ref().or(undo.as_ref()) {
        let (moves, goal) = (request.moves.read(moves)?.of(&solved), solved.target());
        made.push(if undo.is_some() { moves.undo(goal)? } else { moves.apply(goal)? });
    } else if let Some(image) = image {
        made.push(image.of_puzzle(&solved)?.0);
    } else if let Some(distance) = distance {
        solver.call(&request)?.boards_at(boards, range(&distance)?, count, &mut emit)?;
    } else if let Some(moves) = about {
        solver.call(&request)?.boards_about(boards, moves, count, &mut emit)?;
    } else {
        made.extend(walk.into_iter().fold(boards, RandomBoards::walk).take(count));
    }
    Ok((made, goal))
}

/// `30`, `1..70`, or `1,70` as an array is written.
fn range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = text.split_once("..").or(text.split_once(',')).unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
    let fault = || Failure::new("`distance`: give a number of moves, or both ends as in [1, 70]");
    ends.map(|(first, last)| first..=last).ok_or_else(fault)
}
