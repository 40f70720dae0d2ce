//! Which fields of a record are its board, goal, size, blank and id. JSON and tables share this rule.

use std::collections::BTreeMap;

use super::{
    Entry, Fault, Notation, Read,
    entry::needs_goal,
    labels::{self, Role},
    plain::Plain,
    stated::Stated,
    tiles::named_goal,
    words,
};
use crate::{Label, Message, Setting, error::message};

/// One field, or a run of like ones such as `c0` to `c8`.
type Place = Vec<usize>;

pub(super) struct Schema {
    pub board: Place,
    pub id: Option<usize>,
    goal: Option<Place>,
    /// One field, or the rows and the columns.
    size: Option<Place>,
    blank: Option<usize>,
    /// What other fields speak of, in ways that are not understood.
    unread: Vec<&'static str>,
}

/// A place with its name and its text in the first record.
struct Field {
    name: String,
    place: Place,
    text: String,
}

impl Field {
    fn is(&self, name: &str) -> bool {
        self.name.trim().to_lowercase() == name.trim().to_lowercase()
    }

    /// A name such as `target` or `goal_distance` has other uses, so the value has a say.
    fn is_goal(&self) -> bool {
        let (role, has_word) =
            (labels::role(&self.name), labels::mentions(&self.name, &["goal", "goals"]));
        let is_like = is_like_board(&self.text) || named_goal(&self.text).is_some();
        match role {
            Some(Role::Goal) => has_word || is_like || self.text.is_empty(),
            // `solve` writes `reachable_goals`.
            _ if labels::mentions(&self.name, &["reachable"]) => false,
            _ => is_like && (has_word || labels::hinted(&self.name) == Some(Role::Goal)),
        }
    }
}

/// It may have a slip.
fn is_like_board(text: &str) -> bool {
    words::has_tiles(3, text)
        || words::has_labels(text)
        || words::is_string_of(4, text) && ['1', '2', '3'].map(|c| text.contains(c)) == [true; 3]
}

fn fields(names: &[String], first: &[String]) -> Vec<Field> {
    let mut runs = BTreeMap::<_, BTreeMap<(Vec<u32>, _), _>>::new();
    for (at, name) in names.iter().enumerate() {
        let numbers: Vec<_> =
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        let stem = (!numbers.is_empty()).then(|| name.replace(|c: char| c.is_ascii_digit(), ""));
        runs.entry(stem).or_default().insert((numbers, at), at);
    }
    let mut fields = Vec::new();
    for (stem, run) in runs {
        let field = |name: &String, place: Place| Field {
            name: name.clone(),
            text: text(&place, first),
            place,
        };
        let place: Place = run.into_values().collect();
        let is_tile = |&at: &usize| !first.get(at).is_some_and(|cell| words::has_tiles(4, cell));
        match stem.filter(|_| place.len() >= 4 && place.iter().all(is_tile)) {
            Some(stem) => fields.push(field(&stem, place)),
            None => fields.extend(place.into_iter().map(|at| field(&names[at], vec![at]))),
        }
    }
    fields
}

/// In a run, an empty field is the blank.
fn text(place: &[usize], values: &[String]) -> String {
    let value = |&at: &usize| match values.get(at).map_or("", String::as_str) {
        "" if place.len() > 2 && at < values.len() => "_",
        value => value,
    };
    place.iter().map(value).collect::<Vec<_>>().join(" ")
}

/// The commonest kind of field, a valid board as one list of numbers, needs no layout.
fn listed(text: &str, notation: &Notation) -> Option<Entry> {
    let list = text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(text);
    let words = list.split([',', ' ']).filter(|word| !word.is_empty());
    let numbers: Option<Vec<_>> =
        words.map(|word| word.parse::<u16>().ok().map(|own| Some(own.into()))).collect();
    notation.entry(&numbers.filter(|_| !notation.pairs)?).ok()
}

impl Schema {
    /// From the names, and the values of the first record. `Ok(None)` if nothing there is a board.
    pub fn new(
        names: &[String],
        first: &[String],
        stated: &Stated,
    ) -> Result<Option<Self>, Message> {
        let (fields, notation) = (fields(names, first), &stated.now);
        let is_chosen = |field: &Field| notation.column.as_ref().is_some_and(|name| field.is(name));
        let (mut goals, mut others): (Vec<_>, Vec<_>) =
            fields.iter().partition(|field| field.is_goal() && !is_chosen(field));
        if stated.is_of_goal && !goals.is_empty() && notation.column.is_none() {
            others = std::mem::take(&mut goals);
        }
        let has_role = |field: &Field, role| {
            labels::role(&field.name) == Some(role)
                && (field.text.is_empty() || is_like_board(&field.text))
        };
        let holds_board = |field: &Field| {
            let board = || {
                Plain::only(
                    (1, field.text.clone()),
                    true,
                    &mut Stated::new(Notation {
                        goal: None,
                        has_labels: notation.is_labelled(),
                        ..Notation::clone(notation)
                    }),
                )
            };
            field.place.len() > 1 || is_like_board(&field.text) && board().is_ok()
        };
        let rules: [&dyn Fn(&Field) -> bool; 7] = [
            &is_chosen,
            &|field| field.is("board") || names == [""],
            &|field| has_role(field, Role::Start),
            &|field| has_role(field, Role::Board) && !field.text.is_empty(),
            &holds_board,
            &|field| words::has_tiles(8, &field.text),
            &|field| {
                let is_named = matches!(labels::role(&field.name), Some(Role::Start | Role::Board));
                is_named && field.text.contains('_')
                    || words::has_labels(&field.text) && field.text.contains('_')
            },
        ];
        let rules = &rules[..if notation.column.is_some() { 1 } else { rules.len() }];
        let mut found = rules
            .iter()
            .map(|rule| Vec::from_iter(others.iter().copied().filter(|field| rule(field))));
        let names = |fields: &[&Field]| words::listed(fields.iter().map(|field| &field.name));
        let board = match found.find(|fields| !fields.is_empty()).as_deref() {
            None => return Ok(None),
            Some([board]) => board.place.clone(),
            Some(several) => {
                return Err(message![
                    format!("{} could each be the board; name it with ", names(several)),
                    Setting::new("column")
                ]);
            }
        };
        if goals.len() > 1 && stated.given().goal.is_none() {
            return Err(message![
                format!("{} could each be the goal; keep one, or give ", names(&goals)),
                Setting::new("goal")
            ]);
        }
        others.retain(|field| field.place != board && field.place.len() == 1);
        let find = |role| {
            others
                .iter()
                .find(|field| labels::role(&field.name) == Some(role))
                .map(|field| field.place[0])
        };
        let sides = find(Role::Rows).zip(find(Role::Columns)).map(|(rows, cols)| vec![rows, cols]);
        let has_word = |field: &Field, word| labels::mentions(&field.name, &[word]);
        let blank = others.iter().find(|field| {
            labels::role(&field.name) == Some(Role::Blank) && has_word(field, "blank")
        });
        let blank = blank.map(|field| field.place[0]);
        // A number or a truth is a fact about the goal, and no other goal.
        let is_fact = |text: &str| {
            text.is_empty()
                || text.parse::<f64>().is_ok()
                || ["true", "false"].contains(&&*text.to_lowercase())
        };
        let has_goal = others.iter().any(|field| has_word(field, "goal") && !is_fact(&field.text));
        let has_blank =
            others.iter().any(|field| has_word(field, "blank") || has_word(field, "empty"));
        let unread =
            [("goal", has_goal && goals.is_empty()), ("blank", has_blank && blank.is_none())];
        Ok(Some(Self {
            unread: unread
                .into_iter()
                .filter_map(|(word, is_unread)| is_unread.then_some(word))
                .collect(),
            board,
            id: others.iter().find(|field| field.is("id")).map(|field| field.place[0]),
            goal: goals.first().map(|field| field.place.clone()),
            size: sides.or(find(Role::Size).map(|at| vec![at])),
            blank,
        }))
    }

    /// Why there is no schema for these names.
    pub fn missing(names: &[String], stated: &Stated) -> Message {
        let found = if names.is_empty() { "none".to_owned() } else { words::listed(names) };
        match &stated.now.column {
            Some(name) => format!("no column is called `{name}`; found {found}").into(),
            None => message![
                format!("none of {found} holds a board; name its place with "),
                Setting::new("column")
            ],
        }
    }

    /// Whether it reads more than a board and an id.
    pub fn states_more(&self) -> bool {
        self.goal.is_some() || self.size.is_some() || self.blank.is_some()
    }

    pub fn board(&self, values: &[String]) -> String {
        text(&self.board, values)
    }

    /// A board that is none in numbers is read again as labels, if the record has a goal for those.
    pub fn entry(&self, line: usize, values: &[String], stated: &mut Stated) -> Read<Entry> {
        let fault = match stated.for_one(|stated| self.read(line, values, stated)) {
            Err(fault) if self.goal.is_some() || words::has_labels(&self.board(values)) => fault,
            read => return read,
        };
        let read = stated.for_one(|stated| {
            stated.change(|now| now.has_labels = true);
            self.read(line, values, stated)
        });
        match read {
            Ok(entry) if entry.needs_labels() => Ok(entry),
            Err(own) if words::surplus_letters(&self.board(values)) > 1 => Err(own),
            _ => Err(fault),
        }
    }

    fn read(&self, line: usize, values: &[String], stated: &mut Stated) -> Read<Entry> {
        let field = |place: Option<&[usize]>| {
            Some(text(place?, values)).filter(|text| !words::is_empty(text))
        };
        let (goal, blank) =
            (field(self.goal.as_deref()), field(self.blank.as_ref().map(std::slice::from_ref)));
        for (role, name, value) in [
            (Role::Size, "size", field(self.size.as_deref())),
            (Role::Blank, "blank", blank.clone()),
        ] {
            if let Some(value) = value
                && !stated.take(line, role, &value)?
            {
                stated.pass_over(line, name);
            }
        }
        self.unread.iter().for_each(|word| stated.pass_over(line, word));
        // A record's own goal overrules a comment's, which may be of another size.
        if goal.is_some() {
            stated.change(|now| (now.pairs, now.goal) = (false, None));
        }
        let board = self.board(values);
        let mut entry = match listed(&board, &stated.now) {
            Some(entry) => stated
                .compare(entry.puzzle.board().size(), stated.now.size, line)
                .map(|()| entry)?,
            None => {
                Plain::only((line, board), true, stated).map_err(|fault| Fault { line, ..fault })?
            }
        };
        let board = entry.puzzle.board();
        if let Some(number) = blank.as_deref().and_then(words::number).filter(|&number| number > 0)
            && stated.given().blank.is_none()
            && let Some(zero) = board
                .tiles()
                .iter()
                .position(|&tile| entry.puzzle.numbering().label(tile) == Label::Number(0))
            && [zero, zero + 1].contains(&(number as usize))
        {
            let cause = format!(
                "{number} may be the blank's number, or the cell of 0; say which is the blank with "
            );
            return Err(Fault::new(line, message![cause, Setting::new("blank")]));
        }
        if let Some(goal) = goal {
            stated.change(|now| now.size = Some(board.size()));
            stated.take(line, Role::Goal, &goal)?;
            let goal = stated.now.goal.as_ref().or(stated.given().goal.as_ref());
            entry = entry.with_goal(goal.cloned().unwrap_or_default()).map_err(Fault::on(line))?;
        } else if stated.now.has_labels
            && stated.now.goal.is_none()
            && !stated.now.pairs
            && !stated.is_of_goal
        {
            return Err(Fault::new(line, needs_goal()));
        }
        let id = self.id.and_then(|at| values.get(at)).filter(|id| !id.is_empty());
        entry.with_id(id.cloned()).map_err(Fault::on(line))
    }
}
