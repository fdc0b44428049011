//! RLE: comments, a header, runs, and perhaps more text, a rule file or further patterns.

use super::found::{Found, Place, choose};
use super::lines::{Held, Lines, decode};
use super::runs::Runs;
use super::{Options, ReadError, markup, viewer_script};
use crate::stamp::Stamp;

/// Each try may look at the whole line, so without a bound a long line would take quadratic time.
const TRIES_IN_A_LINE: usize = 100;

/// `x = 3, y = 3, rule = B3/S23`, wherever in a line it stands.
#[derive(Default)]
pub(super) struct Header {
    size: (u64, u64),
    rule: Option<String>,
    /// How many bytes at the end of the line are already runs.
    body_length: usize,
    /// Whether nothing comes before it in its line.
    stands_alone: bool,
}

/// Whether text holds nothing but what runs are written with.
pub(super) fn is_body(text: &str) -> bool {
    text.chars().all(|c| {
        matches!(c, '0'..='9' | 'b' | 'o' | '.' | '$' | '!' | 'A'..='X' | 'p'..='y') || c.is_whitespace()
    })
}

/// What follows `key =`, in any letter case and spacing.
fn after_key<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    let (start, rest) =
        text.trim_start_matches(|c: char| c == ',' || c.is_whitespace()).split_at_checked(key.len())?;
    start
        .eq_ignore_ascii_case(key)
        .then(|| rest.trim_start().strip_prefix('='))
        .flatten()
        .map(str::trim_start)
}

/// A size that is negative or absurd counts as none, since nothing depends on it but centring.
fn size_and_rest(text: &str) -> Option<(u64, &str)> {
    let length = text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len());
    (length > 0).then(|| (text[..length].parse().unwrap_or(0), &text[length..]))
}

fn starts_runs(word: &str) -> bool {
    let word = word.split_inclusive('!').next().unwrap_or("");
    is_body(word) && (word.contains(['$', '!']) || word.len() > 20)
}

impl Header {
    pub(super) fn find(line: &str) -> Option<Self> {
        if !line.contains('=') || markup::bare(line).trim_start().starts_with(['#', '!']) {
            return None;
        }
        let starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
        let keys = starts.filter(|&at| line[at + 1..].trim_start().starts_with('='));
        keys.take(TRIES_IN_A_LINE).find_map(|at| {
            let header = Header { stands_alone: line[..at].trim().is_empty(), ..Self::parse(&line[at..])? };
            // "Put it at x = 3, y = 4" is prose.
            let alone = markup::bare(&line[..at]).trim().is_empty();
            (alone || header.rule.is_some() || header.body_length > 0).then_some(header)
        })
    }

    fn parse(text: &str) -> Option<Self> {
        let (width, rest) = size_and_rest(after_key(text, "x")?)?;
        let (height, mut rest) = size_and_rest(after_key(rest, "y")?)?;
        // Xlife adds offsets of its own.
        while let Some((_, after)) = ["h", "v"].iter().find_map(|key| size_and_rest(after_key(rest, key)?)) {
            rest = after;
        }
        let mut rule = None;
        if let Some(text) = after_key(rest, "rule").or_else(|| after_key(rest, "rules")) {
            let mut word_starts = text.match_indices(char::is_whitespace).map(|(at, space)| at + space.len());
            let runs = word_starts
                .find(|&at| starts_runs(text[at..].split(char::is_whitespace).next().unwrap_or("")));
            let end = runs.into_iter().chain(text.find(['<', '[', '`'])).min().unwrap_or(text.len());
            rule = Some(text[..end].trim().trim_end_matches(',').to_owned()).filter(|rule| !rule.is_empty());
            rest = &text[end..];
        }
        rest = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
        let first_word = markup::bare(rest).split_whitespace().next();
        let body_length = if first_word.is_some() { rest.len() } else { 0 };
        first_word.is_none_or(starts_runs).then_some(Self {
            size: (width, height),
            rule,
            body_length,
            stands_alone: true,
        })
    }
}

/// Reads from the header that `lines` is on. `before` is all the text before it.
pub(super) fn read(mut lines: Lines, mut before: Held, options: &Options) -> Result<Found, ReadError> {
    let wanted = options.pick.map_or(1, |pick| pick.get());
    let (mut count, mut found, mut rule_file) = (0, None, None);
    loop {
        let header = Header::find(&lines.text()).unwrap_or_default();
        let is_post = has_prose(&before) || !header.stands_alone;
        count += 1;
        let mut after = Held::starting_at(lines.number());
        if count == wanted {
            let (pattern, rest_of_line) = read_one(&mut lines, &header, &before, count == 1)?;
            after = Held::starting_at(lines.number());
            after.push(&rest_of_line)?;
            found = Some(pattern);
        } else {
            after.push("")?;
        }
        let mut more = false;
        while !more && lines.advance()? {
            more = Header::find(&lines.text()).is_some();
            if !more {
                after.push(&lines.text())?;
            }
        }
        rule_file = rule_file.or_else(|| rule_file_in(&before)).or_else(|| rule_file_in(&after));
        if let Some(found) = found.as_mut().filter(|_| count == wanted) {
            let rest: Vec<&str> = after.lines().map(|line| line.1).collect();
            // Comments that run on into the next header are that pattern's.
            let is_own = |line: &&str| !markup::bare(line).trim_start().starts_with('#');
            let end =
                if more { rest.iter().rposition(is_own).map_or(0, |last| last + 1) } else { rest.len() };
            trailing_comments(&rest[..end], is_post || more, found);
        }
        if !more {
            break;
        }
        before = after;
    }
    let mut found = found.unwrap_or_default();
    choose(count, options, &mut found.notes)?;
    found.about.rule_file = found.about.rule_file.or(rule_file);
    Ok(found)
}

/// Reads one pattern, and gives what follows its `!` on the same line.
fn read_one(
    lines: &mut Lines,
    header: &Header,
    before: &Held,
    first: bool,
) -> Result<(Found, String), ReadError> {
    let mut found = Found { place: Place::Loose(header.size.0, header.size.1), ..Found::default() };
    found.stated_size = Some(header.size).filter(|&(width, height)| width > 0 && height > 0);
    leading_comments(before, &mut found, first)?;
    found.rule = header.rule.clone().map(|rule| (rule, lines.number())).or(found.rule);
    let rest = read_body(lines, header, &mut found)?;
    Ok((found, rest))
}

/// Reads runs from the end of the header that `lines` is on, and gives what follows the `!` on its line.
fn read_body(lines: &mut Lines, header: &Header, found: &mut Found) -> Result<String, ReadError> {
    let quoted = lines.bytes().trim_ascii_start().starts_with(b">");
    let mut runs = Runs::new(b'p');
    let mut start = lines.bytes().len().saturating_sub(header.body_length);
    let rest = loop {
        if let Some(end) =
            runs.feed(lines.bytes(), start, lines.number()).map_err(|(at, cause)| lines.fault(at, cause))?
        {
            break decode(&lines.bytes()[end..]).into_owned();
        }
        if !lines.advance()?
            || lines.bytes().first().is_some_and(|&byte| b"`~>".contains(&byte))
                && markup::is_fence(markup::unquoted(&lines.text()))
        {
            if runs.in_count() || runs.rows() < header.size.1 {
                let of = if header.size.1 > 0 { format!(" of {}", header.size.1) } else { String::new() };
                let cause = format!(
                    "the pattern ends early, in row {}{of} and without its closing !; the file is truncated",
                    runs.rows()
                );
                return Err(ReadError::on_line(lines.number(), cause));
            }
            found.notes.push("the pattern has no closing !, so its end may be missing".to_owned());
            break String::new();
        }
        let line = lines.bytes();
        start =
            line.iter().take_while(|&&byte| byte == b' ' || byte == b'\t' || quoted && byte == b'>').count();
        if line.get(start) == Some(&b'#') {
            found.about.add_hash_line(&decode(&line[start..]));
            start = line.len();
        }
    };
    found.size_of_runs = Some(runs.size());
    let (cells, line) = runs.finish().map_err(|cause| ReadError::on_line(lines.number(), cause))?;
    (found.cells, found.highest_state_line) = (cells, Some(line));
    Ok(rest)
}

/// Each line that is not blank, without markup, and whether it is a `#` line or part of a LifeViewer script.
fn marked_as_comments<'a, T>(
    lines: impl Iterator<Item = (T, &'a str)> + Clone,
) -> impl Iterator<Item = (T, &'a str, bool)> + Clone {
    let lines = lines.map(|(tag, line)| (tag, markup::bare(line).trim())).filter(|line| !line.1.is_empty());
    lines.scan(false, |in_script, (tag, line)| {
        let is_comment = *in_script || line.starts_with('#') || line.split_whitespace().next() == Some("[[");
        *in_script = is_comment && viewer_script::is_open_after(line, *in_script);
        Some((tag, line, is_comment))
    })
}

/// Whether the text before a pattern shows it to be in a post, and not a file of its own.
fn has_prose(before: &Held) -> bool {
    let is_marked_up = |line: &str| markup::bare(line).trim() != line.trim();
    before.lines().any(|line| is_marked_up(line.1))
        || marked_as_comments(before.lines()).any(|(_, _, is_comment)| !is_comment)
}

fn add_comment(line: &str, found: &mut Found) {
    if line.starts_with('#') { found.about.add_hash_line(line) } else { found.about.add(line) }
}

/// Takes the comments just before a header. Text before those is prose.
fn leading_comments(before: &Held, found: &mut Found, note_prose: bool) -> Result<(), ReadError> {
    let lines = marked_as_comments(before.lines());
    let last_prose = lines.clone().filter(|(_, _, is_comment)| !is_comment).last().map_or(0, |line| line.0);
    if last_prose > 0 && note_prose {
        found
            .notes
            .push(format!("the text up to line {last_prose} is not part of the pattern, and was skipped"));
    }
    let mut at_start = true;
    for (number, line, _) in lines.filter(|line| line.0 > last_prose) {
        let position = line.strip_prefix("#CXRLE");
        at_start &= position.is_some();
        let is_offset = |text: &str| {
            text.split_whitespace().count() == 2
                && text.split_whitespace().all(|word| word.parse::<i64>().is_ok())
        };
        match (position, line.strip_prefix("#r ").or_else(|| line.strip_prefix("#R "))) {
            (Some(fields), _) if at_start => {
                found.apply(Stamp::fields(fields).map_err(|cause| ReadError::on_line(number, cause))?, number)
            }
            (Some(_), _) => {
                found.notes.push(format!("#CXRLE on line {number} is taken as a comment, as in Golly; it counts only on the first line"));
                found.about.add_hash_line(line);
            }
            (_, Some(rule)) if !is_offset(rule) => found.rule = Some((rule.trim().to_owned(), number)),
            _ => add_comment(line, found),
        }
    }
    Ok(())
}

fn is_rule_title(line: &str) -> bool {
    markup::bare(line).trim_start().starts_with("@RULE")
}

/// Takes what follows the `!`. In a file all of it is comment. In a post, the comments end with the code block or
/// at the first line of prose.
fn trailing_comments(lines: &[&str], is_post: bool, found: &mut Found) {
    let lines = &lines[..lines.iter().position(|line| is_rule_title(line)).unwrap_or(lines.len())];
    let last_in_block = lines.iter().position(|line| markup::closes_block(line));
    for (index, line, is_comment) in marked_as_comments(lines.iter().copied().enumerate()) {
        let is_prose = last_in_block.map_or(is_post && !is_comment, |last| {
            // What follows the closing tag on its own line is outside too.
            index > last || index == last && !is_comment
        });
        if is_prose {
            found.notes.push("the text after the pattern is not part of it, and was skipped".to_owned());
            return;
        }
        add_comment(
            if Some(index) == last_in_block { markup::before_closing_tag(line) } else { line },
            found,
        );
    }
}

/// From `@RULE` to the end of the text or of its code block.
fn rule_file_in(text: &Held) -> Option<String> {
    let closes = |line: &str| {
        markup::is_fence(markup::unquoted(line)) || line.to_ascii_lowercase().contains("[/code]")
    };
    let mut file = String::new();
    for (_, line) in text.lines().skip_while(|line| !is_rule_title(line.1)) {
        file.extend([markup::bare(line), "\n"]);
        if closes(line) {
            break;
        }
    }
    (!file.is_empty()).then(|| format!("{}\n", file.trim()))
}

/// The first and last line of each body that has no header.
fn bare_bodies(held: &Held) -> Vec<(usize, usize)> {
    let (mut bodies, mut open) = (Vec::new(), None);
    for (number, line) in held.lines().map(|(number, line)| (number, markup::bare(line).trim())) {
        let runs = line.split_inclusive('!').next().unwrap_or("");
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        // Without a `$`, only the first few states' letters tell runs from a word or a row of a grid.
        let surely = |text: &str| {
            let is_written_in =
                |letters: &str| text.chars().all(|c| c.is_ascii_digit() || letters.contains(c));
            text.contains('$')
                || text.ends_with('!') && text.len() > 1 && ["bo!", ".ABC!"].into_iter().any(is_written_in)
        };
        let start = open.take().unwrap_or((number, false));
        let sure =
            start.1 || surely(runs) && runs.contains(['o', 'A']) || runs.contains('$') && runs.ends_with('!');
        if runs.ends_with('!') && (start.1 || sure && (is_body(runs) || !runs.contains(' '))) {
            bodies.push((start.0, number));
        } else if start.1 || is_body(runs) && !runs.ends_with('!') {
            open = Some((start.0, sure));
        }
    }
    bodies.extend(open.filter(|open| open.1).map(|open| (open.0, usize::MAX)));
    bodies
}

pub(super) fn has_bare_body(held: &Held) -> bool {
    !bare_bodies(held).is_empty()
}

/// Reads runs that have no header, by giving them an empty one.
pub(super) fn read_bare(held: &Held, options: &Options) -> Result<Found, ReadError> {
    let (bodies, mut notes) = (bare_bodies(held), Vec::new());
    let (first, last) = bodies[choose(bodies.len(), options, &mut notes)?];
    let mut found = Found { notes, ..Found::default() };
    let (mut before, mut body, mut after) =
        (Held::starting_at(1), Held::starting_at(first), Held::starting_at(first));
    for (number, line) in held.lines() {
        match number {
            _ if number < first => before.push(line)?,
            _ if number > last => after.push(line)?,
            _ => body.push(markup::bare(line).trim())?,
        }
    }
    leading_comments(&before, &mut found, bodies.len() == 1)?;
    let body = body.into_text();
    let rest = read_body(&mut Lines::starting_at(first, &body), &Header::default(), &mut found)?;
    found.place = Place::around(&found.cells);
    if bodies.len() == 1 {
        let rest: Vec<&str> = rest.lines().chain(after.lines().map(|line| line.1)).collect();
        trailing_comments(&rest, has_prose(&before), &mut found);
    }
    Ok(found)
}
