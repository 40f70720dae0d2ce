//! Tables in Markdown and LaTeX. The first row is the heading, and every cell is shown as the text it is.

pub fn markdown(rows: &[Vec<String>]) -> String {
    let escaped = |own: char| match own {
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '$' | '!' | '#'
        | '@' | '^' => format!("\\{own}"),
        _ => on_one_line(own),
    };
    let line = |row: &Vec<String>| format!("| {} |\n", cells(row, escaped).join(" | "));
    let rule = format!("|:--{}|\n", "|--:".repeat(rows[0].len() - 1));
    [line(&rows[0]), rule].into_iter().chain(rows[1..].iter().map(line)).collect()
}

/// It needs no package.
pub fn latex(rows: &[Vec<String>]) -> String {
    let escaped = |own: char| match own {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{own}"),
        '\\' => "\\textbackslash{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        '~' => "$\\sim$".into(),
        '≤' => "$\\le$".into(),
        '≥' => "$\\ge$".into(),
        '–' => "--".into(),
        // The first two would be arguments of the `\\` before their row, and the others join into ligatures.
        '[' | '*' | '-' | '`' | '\'' => format!("{{{own}}}"),
        _ => on_one_line(own),
    };
    let line = |row: &Vec<String>| format!("{} \\\\\n", cells(row, escaped).join(" & "));
    format!(
        "\\begin{{tabular}}{{l{}}}\n\\hline\n{}\\hline\n{}\\hline\n\\end{{tabular}}\n",
        "r".repeat(rows[0].len() - 1),
        line(&rows[0]),
        rows[1..].iter().map(line).collect::<String>(),
    )
}

fn on_one_line(own: char) -> String {
    if own.is_control() { ' ' } else { own }.into()
}

fn cells(row: &[String], escaped: impl Fn(char) -> String) -> Vec<String> {
    row.iter().map(|cell| cell.chars().map(&escaped).collect()).collect()
}
