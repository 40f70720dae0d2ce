//! CSV and TSV files with a `board` column.

/// Where the fields that matter are.
pub(super) struct Columns {
    delimiter: u8,
    count: usize,
    board: usize,
    id: Option<usize>,
    size: Option<usize>,
    goal: Option<usize>,
}

pub(super) struct Record {
    pub board: String,
    pub id: Option<String>,
    pub size: Option<String>,
    pub goal: Option<String>,
}

pub(super) fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).buffer_capacity(256);
    let record = builder.from_reader(line.as_bytes()).into_records().next();
    let record = record.and_then(Result::ok).unwrap_or_default();
    record.iter().map(|field| field.trim().trim_matches('"').to_owned()).collect()
}

impl Columns {
    /// `Some` if the line is a header with a `board` among several columns.
    pub fn from_header(line: &str) -> Option<Self> {
        b"\t;,|".iter().find_map(|&delimiter| {
            let names = fields(line, delimiter);
            let find = |name: &str| names.iter().position(|field| field.eq_ignore_ascii_case(name));
            let board = find("board")
                .filter(|_| names.iter().filter(|name| !name.is_empty()).count() > 1)?;
            let (id, size, goal) = (find("id"), find("size"), find("goal"));
            Some(Self { delimiter, count: names.len(), board, id, size, goal })
        })
    }

    /// `None` for a row with nothing in it, or the header once more.
    pub fn record(&self, line: &str) -> Option<Record> {
        let mut fields = fields(line, self.delimiter);
        // A board whose commas were not quoted has spread over the surplus fields.
        let is_spread = fields.get(self.board).is_some_and(|first| first.len() <= 5);
        if is_spread && fields.len() > self.count {
            let spread = self.board..=self.board + fields.len() - self.count;
            let board = fields[spread.clone()].join(" ");
            fields.splice(spread, [board]);
        }
        let field =
            |index: Option<usize>| fields.get(index?).filter(|text| !text.is_empty()).cloned();
        let board = field(Some(self.board)).unwrap_or_default();
        if fields.iter().all(String::is_empty) || board.eq_ignore_ascii_case("board") {
            return None;
        }
        Some(Record { board, id: field(self.id), size: field(self.size), goal: field(self.goal) })
    }
}
