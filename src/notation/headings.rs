//! The words of a text: labels that say what the next board is, statements of the size or the blank,
//! and headings. They are read alike above a table, above JSON and among plain boards.

use super::{
    Fault, Read,
    labels::{self, Labelled, Role},
    stated::Stated,
    text::Line,
    tiles::named_goal,
    words,
};
use crate::{Goal, Setting, Size, error::message};

/// What is said of the next board.
#[derive(Clone, Default)]
pub(super) struct Label {
    pub line: usize,
    pub role: Option<Role>,
    pub id: Option<String>,
    /// There is no board, but the name of a goal.
    pub named: Option<Goal>,
    /// As in `4x4:1,2,3,…`.
    pub size: Option<Size>,
}

impl Label {
    /// Whether a board starts here.
    pub fn is_given(&self) -> bool {
        self.role.is_some() || self.id.is_some() || self.size.is_some()
    }
}

#[derive(Default)]
pub(super) struct Headings {
    pub label: Label,
    /// Whether the text is one cell of a table, where no words are passed over.
    pub is_cell: bool,
    /// The line of the last row of tiles, and its number of words.
    pub last_row: Option<(usize, usize)>,
    /// The last line of words above the first row.
    pub heading: Option<Line>,
    /// The first such line below the last row.
    pub trailer: Option<Line>,
    has_start: bool,
    /// The digits above the first label. A few may be a count or a size.
    unlabelled: usize,
    has_labels: bool,
    /// Whether the last label was `End`, which needs no board.
    may_end: bool,
}

impl Headings {
    /// Heeds a line's comment, and returns the rest.
    pub fn uncommented<'t>(
        &mut self,
        (line, text): &'t Line,
        stated: &mut Stated,
    ) -> Read<&'t str> {
        let (text, comment) = words::uncommented(text);
        if stated.comment(*line, comment, words::is_empty(text))? {
            self.set_role(*line, Role::Goal, stated)?;
        }
        Ok(text)
    }

    /// Takes in a text's label, or all of it if it is words, and returns its tiles.
    pub fn read<'t>(&mut self, line: usize, text: &'t str, stated: &mut Stated) -> Read<&'t str> {
        if text.chars().all(|c| c.is_ascii_digit() || words::is_separator(c)) {
            self.unlabelled += text.matches(|c: char| c.is_ascii_digit()).count();
            return Ok(text);
        }
        let Labelled { key, value, is_marked } = Labelled::new(text);
        let is_labelled = stated.now.is_labelled();
        let is_packed = || {
            words::split(value).all(|word| words::characters(word).is_some()) && value.contains('_')
        };
        let has_tiles = value.ends_with(['[', '(', '{'])
            || is_labelled
                && (words::has_labels(value) || is_packed() && named_goal(value).is_none())
            || (words::has_tiles(2, value) || words::is_string_of(2, value))
                && !words::is_prose(value);
        let is_keyed = has_tiles && is_marked;
        let is_goal = labels::mentions(key, &["goal"]);
        // Alone, `Final` may be a title and `End` the end. `Puzzle 3` is a label with a number.
        let is_sure = is_marked
            || labels::parts(key).len() > 1
            || self.has_start
            || !labels::mentions(key, &["final", "end", "solved"]);
        let is_alone = value.is_empty() || !is_marked && words::number(value).is_some();
        match if is_keyed { labels::hinted(key) } else { labels::role(key) } {
            // NumPy prints it after an array.
            _ if key == "dtype" => return Ok(""),
            Some(role @ (Role::Size | Role::Blank)) if self.state(line, role, value, stated)? => {
                return Ok("");
            }
            Some(Role::Goal) if let Some(goal) = named_goal(value) => {
                self.set_role(line, Role::Goal, stated)?;
                self.label.named = Some(goal);
            }
            Some(role @ (Role::Board | Role::Start | Role::Goal)) if has_tiles => {
                self.set_role(line, role, stated)?;
                let number = key.rsplit(' ').next().filter(|word| word.parse::<u32>().is_ok());
                self.label.id = number.map(str::to_owned);
            }
            Some(role @ (Role::Board | Role::Start)) if is_alone => {
                return self.set_role(line, role, stated).map(|()| "");
            }
            Some(Role::Goal) if is_alone && is_sure => {
                self.may_end = !is_marked && labels::is_end(text);
                return self.set_role(line, Role::Goal, stated).map(|()| "");
            }
            _ if is_keyed && let Ok(size) = key.parse() => self.label.size = Some(size),
            None if is_keyed && !is_goal => self.name(line, key, text, stated)?,
            _ if self.is_cell => return Ok(text),
            _ if is_labelled && !words::is_title(text) => return Ok(text),
            _ if !is_labelled && !self.is_words(text) => return Ok(text),
            _ => return self.pass_over(line, text, stated),
        }
        Ok(value)
    }

    /// `A B C` above the columns of the first board is words too.
    fn is_words(&self, text: &str) -> bool {
        let is_letter =
            |(word, letter): (&str, u8)| word.as_bytes().eq_ignore_ascii_case(&[letter]);
        let is_lettered = words::split(text).zip(b'a'..=u8::MAX).all(is_letter);
        words::is_prose(text) || self.last_row.is_none() && is_lettered && text.trim().len() > 1
    }

    fn set_role(&mut self, line: usize, role: Role, stated: &Stated) -> Read<()> {
        let role = if role == Role::Goal && stated.is_of_goal { Role::Board } else { role };
        // The words above that board may have called it the goal.
        if role == Role::Start && !self.has_labels && self.unlabelled > 5 && !stated.now.pairs {
            return Err(Fault::new(
                line,
                "this board is labelled as a start, and the one above it is not labelled",
            ));
        }
        self.has_labels = true;
        match (self.label.role, role) {
            (Some(Role::Goal | Role::Start), Role::Board) => {}
            (Some(Role::Goal), Role::Start) | (Some(Role::Start), Role::Goal) => {
                return Err(self.unused_label());
            }
            _ => (self.label.role, self.label.line) = (Some(role), line),
        }
        self.has_start |= role == Role::Start;
        Ok(())
    }

    fn unused_label(&self) -> Fault {
        Fault::new(self.label.line, "no board follows this label")
    }

    /// An unknown word in front of tiles is their id, unless it is code such as `array(`.
    fn name(&mut self, line: usize, key: &str, text: &str, stated: &mut Stated) -> Read<()> {
        let is_name = text.contains([':', '=']) && !text.contains("dtype") || !words::is_real(key);
        // After a start, it is likely to be the goal's label.
        let may_be_goal = self.has_start || labels::mentions(key, &["solution"]);
        if is_name && may_be_goal && !stated.now.pairs && words::split(key).any(words::is_real) {
            let key = words::quoted(key);
            return Err(Fault::new(
                line,
                format!("{key} is not a known label; write `start` or `goal`"),
            ));
        }
        stated.pass_over(line, key);
        let is_id =
            is_name && words::split(key).count() == 1 && key.contains(char::is_alphanumeric);
        self.label.id = is_id.then(|| key.to_owned());
        Ok(())
    }

    fn state(&mut self, line: usize, role: Role, value: &str, stated: &mut Stated) -> Read<bool> {
        let is_late = self.last_row.is_some() && stated.now.blank.is_none();
        let is_taken = stated.take(line, role, value)?;
        if is_late && stated.now.blank.is_some_and(|own| own != 0) {
            let cause = "state the blank above the boards, or give ";
            return Err(Fault::new(line, message![cause, Setting::new("blank")]));
        }
        Ok(is_taken)
    }

    /// Passes over a line of words, unless it may be a damaged row or a goal.
    fn pass_over<'t>(&mut self, line: usize, text: &'t str, stated: &mut Stated) -> Read<&'t str> {
        let has_goal = stated.given().goal.is_some() || stated.is_of_goal || stated.now.pairs;
        let is_label = matches!(&labels::parts(text)[..], [word] if ["final", "solution"].contains(&word.as_str()));
        if !has_goal && (labels::mentions(text, &["goal"]) || is_label && self.last_row.is_none()) {
            let cause = "this may name a goal, but not as `goal:` and a board or a name";
            return Err(Fault::new(
                line,
                message![cause, "; write it so, or give ", Setting::new("goal")],
            ));
        }
        let is_free = stated.now.pairs || stated.now.positions;
        let is_like_row = self.last_row == Some((line - 1, words::split(text).count()));
        if is_like_row && !is_free && !labels::is_end(text) && !text.contains([':', '=']) {
            return Ok(text);
        }
        stated.pass_over(line, text);
        match self.last_row {
            None => self.heading = Some((line, text.to_owned())),
            Some(_) if is_free => {}
            Some(_) => drop(self.trailer.get_or_insert((line, text.to_owned()))),
        }
        Ok("")
    }

    /// Takes in a line above a table or JSON, where a goal holds for all the records.
    pub fn above_records(&mut self, line: &Line, stated: &mut Stated) -> Read<()> {
        let text = self.uncommented(line, stated)?;
        if let Some(goal) = labels::goal_in(text)
            .filter(|goal| goal.parse().is_ok_and(|own: Goal| own.is_labelled()))
        {
            return stated.take(line.0, Role::Goal, goal).map(drop);
        }
        let tiles = self.read(line.0, text, stated)?;
        match self.label.role.take() {
            Some(Role::Goal) => stated.take(line.0, Role::Goal, tiles).map(drop),
            _ => Ok(()),
        }
    }

    /// At the end of the text.
    pub fn finish(&mut self, stated: &mut Stated) -> Read<()> {
        if let Some((line, text)) = self.trailer.take().filter(|(_, text)| !labels::is_end(text)) {
            let text = words::quoted(text.trim());
            stated.warn(line, format!("ignoring {text} below the last board"));
        }
        match (self.label.role, &self.heading, self.last_row) {
            (Some(Role::Goal | Role::Start), ..) if !self.may_end => Err(self.unused_label()),
            (_, Some((line, _)), None) => Err(Fault::new(*line, "found only words, and no board")),
            _ => Ok(()),
        }
    }
}
