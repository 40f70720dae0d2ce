//! What a text says of its boards' goal, size and blank. The caller's word comes first, and nothing
//! is passed over without a warning.

use std::sync::Arc;

use super::{
    Fault, Notation, Read,
    labels::{self, Labelled, Role},
    words::{self, MARK},
};
use crate::{Goal, Message, Setting, Size, error::message};

/// More than this are dropped, so that memory does not grow with the input.
const MAX_WARNINGS: usize = 10;

/// A size as a text gives it.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    Size(Size),
    /// The side, or the number of cells or of tiles.
    Number(usize),
}

impl Extent {
    /// `3x4`, `(3, 4)` or `3`.
    pub fn parse(text: &str) -> Option<Self> {
        let side = |word| usize::try_from(words::number(word)?).ok();
        match words::split(text).map(side).collect::<Option<Vec<_>>>().as_deref() {
            Some(&[number]) => Some(Self::Number(number)),
            Some(&[rows, cols]) => Size::new(rows, cols).ok().map(Self::Size),
            _ => text.parse().ok().map(Self::Size),
        }
    }

    pub fn fits(self, size: Size) -> bool {
        match self {
            Self::Size(own) => own == size,
            Self::Number(n) => {
                [n, n] == [size.rows(), size.cols()] || size.cells().abs_diff(n) <= 1
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Stated {
    given: Arc<Notation>,
    /// What holds for the boards from here on.
    pub now: Arc<Notation>,
    /// A size that was stated as one number, and its line.
    number: Option<(usize, usize)>,
    /// One that a heading mentions. It is only compared with the next board's.
    mentioned: Option<(usize, Extent)>,
    /// The line of a goal or a blank that no board has followed yet.
    unused: Option<usize>,
    /// Whether the text is a goal's own file, in which the goal is the board to read.
    pub is_of_goal: bool,
    pub warnings: Vec<Fault>,
    warned: Vec<Message>,
}

impl Stated {
    pub fn new(given: Notation) -> Self {
        let given = Arc::new(given);
        let (warnings, warned) = (Vec::new(), Vec::new());
        let (now, number, mentioned, unused) = (given.clone(), None, None, None);
        Self { given, now, number, mentioned, unused, is_of_goal: false, warnings, warned }
    }

    pub fn given(&self) -> &Notation {
        &self.given
    }

    /// What holds for a board that starts now.
    pub fn for_board(&mut self) -> Arc<Notation> {
        self.unused = None;
        self.now.clone()
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Notation)) {
        change(Arc::make_mut(&mut self.now));
    }

    /// What is stated meanwhile holds for one record alone.
    pub fn for_one<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.now.clone(), self.number);
        let read = read(self);
        ((self.now, self.number), self.unused) = (before, None);
        read
    }

    /// Each cause is given once.
    pub fn warn(&mut self, line: usize, cause: impl Into<Message>) {
        let cause = cause.into();
        if self.warned.len() < MAX_WARNINGS && !self.warned.contains(&cause) {
            self.warned.push(cause.clone());
            self.warnings.push(Fault { line, cause });
        }
    }

    /// The caller's value of an option, or else the text's.
    fn first<T: PartialEq>(
        &mut self,
        line: usize,
        option: &'static str,
        given: Option<T>,
        own: T,
    ) -> T {
        if given.as_ref().is_some_and(|given| *given != own) {
            self.warn(
                line,
                message![Setting::new(option), format!(" overrules the {option} stated here")],
            );
        }
        given.unwrap_or(own)
    }

    /// The goal that counts, where the text has this one.
    pub fn goal(&mut self, line: usize, own: Goal) -> Goal {
        let given = self.given.goal.clone();
        let size = [&own].into_iter().chain(&given).find_map(Goal::size);
        let shown = |goal: &Goal, size| (goal.board(size), goal.numbering());
        match (given, size) {
            (Some(given), Some(size)) if shown(&given, size) == shown(&own, size) => given,
            (given, _) => self.first(line, "goal", given, own),
        }
    }

    /// Takes a goal, a size or a blank for the boards below. Says whether the value is one.
    pub fn take(&mut self, line: usize, role: Role, value: &str) -> Read<bool> {
        let mut now = Notation::clone(&self.now);
        match (role, Extent::parse(value), words::number(value)) {
            (Role::Goal, ..) => {
                let own = match now.parse_goal(value) {
                    Err(_) if self.given.goal.is_some() => return Ok(false),
                    own => own.map_err(Fault::on(line))?,
                };
                now.goal = Some(self.goal(line, own));
                self.unused = self.given.goal.is_none().then_some(line);
            }
            (Role::Size, Some(Extent::Size(own)), _) => {
                now.size = Some(self.first(line, "size", self.given.size, own));
            }
            (Role::Size, Some(Extent::Number(number)), _) => self.number = Some((line, number)),
            (Role::Size, None, _) if value.starts_with(|c: char| c.is_ascii_digit()) => {
                value.parse::<Size>().map_err(Fault::on(line))?;
            }
            (Role::Blank, _, Some(MARK)) => {}
            (Role::Blank, _, Some(own)) if !now.positions => {
                now.blank = Some(self.first(line, "blank", self.given.blank, own));
                self.unused =
                    (own != 0 && self.given.blank.is_none()).then_some(line).or(self.unused);
            }
            _ => return Ok(false),
        }
        self.now = Arc::new(now);
        Ok(true)
    }

    /// Heeds a comment that `is_alone` on its line. Says whether it labels the next board as a goal.
    pub fn comment(&mut self, line: usize, comment: &str, is_alone: bool) -> Read<bool> {
        if comment.is_empty() {
            return Ok(false);
        }
        let comment = comment.split('#').next().unwrap_or_default();
        let Labelled { key, value, is_marked } = Labelled::new(comment);
        // A word such as `target` or `empty` has too many other uses in a comment.
        let is_plain = is_alone && labels::mentions(key, &["goal", "size", "blank"]);
        let is_taken =
            match labels::role(key).filter(|&role| is_plain || is_alone && role == Role::Goal) {
                Some(Role::Goal) if value.is_empty() && is_plain => return Ok(true),
                Some(role) if is_marked && is_plain => self.take(line, role, value)?,
                Some(role) => self.take(line, role, value).unwrap_or(false),
                None => false,
            };
        if !is_taken {
            self.pass_over(line, if is_marked && is_alone && !is_plain { key } else { comment });
        }
        Ok(false)
    }

    /// Warns if words that are not understood name something that no option has settled.
    pub fn pass_over(&mut self, line: usize, text: &str) {
        let Notation { goal, size, blank, .. } = &*self.given;
        let is_zero = words::split(text).any(|word| word.trim_end_matches('.') == "0");
        let open: [(_, &[_], _); 3] = [
            ("goal", &["goal", "target"], goal.is_none()),
            ("size", &["size", "rows", "columns"], size.is_none()),
            ("blank", &["blank"], blank.is_none() && !is_zero),
        ];
        let sized = text.split(|c: char| !c.is_alphanumeric()).find_map(|word| word.parse().ok());
        let Labelled { key, value, .. } = Labelled::new(text);
        let side = Extent::parse(value).filter(|_| key.eq_ignore_ascii_case("n"));
        let extent = sized.map(Extent::Size).or(side);
        self.mentioned = extent.map(|extent| (line, extent)).or(self.mentioned);
        for (option, words, is_open) in open {
            if is_open && labels::mentions(text, words) && (option != "size" || extent.is_none()) {
                let cause = format!("what this says of the {option} is not read; to set it, give ");
                self.warn(line, message![cause, Setting::new(option)]);
            }
        }
    }

    /// Compares a board's size with all that was said of it.
    pub fn compare(&mut self, size: Size, stated: Option<Size>, line: usize) -> Read<()> {
        if let Some(other) = stated.filter(|&other| other != size) {
            let cause =
                format!("the boards so far are {size}, not {other}; give each size its own file");
            return Err(Fault::new(line, cause));
        }
        if let Some((line, extent)) = self.mentioned.take().filter(|(_, own)| !own.fits(size)) {
            let cause = format!("this names another size than the {size} that is read");
            // With rows of that width, some are missing.
            if Size::new(size.cols(), size.cols()).is_ok_and(|own| extent.fits(own))
                && stated.is_none()
            {
                return Err(Fault::new(
                    line,
                    message![cause, "; if that is right, give ", Setting::new("size")],
                ));
            }
            self.warn(line, cause);
        }
        match self.number.filter(|&(_, number)| !Extent::Number(number).fits(size)) {
            Some((line, number)) if self.given.size.is_none() => {
                Err(Fault::new(line, format!("the size is {number} here, but the board is {size}")))
            }
            _ => Ok(()),
        }
    }

    /// At the end of a text that had boards.
    pub fn finish(&mut self) {
        if let Some(line) = self.unused.take() {
            self.warn(line, "this is not used, since it holds only for the boards below it");
        }
    }
}
