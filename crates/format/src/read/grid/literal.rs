//! A grid written as an array in source code, or as a program prints one.

/// The rows of `{{0,1},{1,0}}`, `[[0 1] [1 0]]` or `[".O", "O."]`, each with its line, as text that the
/// grid reader understands. `None` if there is no such array.
pub(super) fn rows<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<Vec<(usize, String)>> {
    let (mut rows, mut strings) = (Vec::new(), Vec::new());
    // The text since the innermost bracket opened, unless that bracket was an index such as `int[3]`.
    let (mut depth, mut group, mut previous) = (0usize, None::<String>, ' ');
    for (number, line) in lines {
        let line = line.split("//").next().unwrap_or("");
        for c in line.chars() {
            match c {
                '{' | '[' | '(' => {
                    depth += 1;
                    group = (c == '{' || !(previous.is_alphanumeric() || previous == ']')).then(String::new);
                }
                '}' | ']' | ')' => {
                    if let Some(text) = group.take().filter(|text| !text.trim().is_empty()) {
                        let row = text.trim().trim_end_matches(',').replace('\n', " ");
                        // A row that stands alone on its line is how Python and Java print a list.
                        if is_row(&row) && (depth > 1 || line.trim().starts_with('[')) {
                            rows.push((number, row));
                        } else if strings.is_empty() {
                            strings = quoted_rows(&text, number);
                        }
                    }
                    depth = depth.saturating_sub(1);
                }
                _ => group.iter_mut().for_each(|text| text.push(c)),
            }
            previous = c;
        }
        group.iter_mut().for_each(|text| text.push('\n'));
        previous = ' ';
    }
    [rows, strings].into_iter().find(|rows| !rows.is_empty())
}

fn is_row(text: &str) -> bool {
    let style = super::Style::of_line(text);
    // A typing slip must reach the grid reader, to be reported there.
    style != super::Style::Packed && super::likeness(style.cells(text), None) >= 0.5
        || super::symbols::meaning(text).is_some()
}

/// The strings in a group that ends on line `last`, if they look like rows.
fn quoted_rows(group: &str, last: usize) -> Vec<(usize, String)> {
    let first = last - group.matches('\n').count();
    let lines = (first..).zip(group.split('\n'));
    let rows: Vec<_> = lines
        .flat_map(|(number, line)| {
            line.split(['"', '\'']).skip(1).step_by(2).map(move |row| (number, row.to_owned()))
        })
        .collect();
    let like_rows = rows.iter().all(|row| super::likeness(super::Style::Packed.cells(&row.1), None) >= 0.5);
    if rows.len() > 1 && like_rows { rows } else { Vec::new() }
}
