//! Comments in Life 1.06, spelled so that LifeViewer passes over them.
//!
//! LifeViewer knows no comments in this format. It makes a cell of any line that has a space between two digits,
//! and takes any hyphen for a minus sign. So these are written as their no-break twins, which look the same.

/// What stands before the name in place of `#N`, when the rule is not Life.
pub(crate) const NAME_IN_OTHER_RULES: &str = "#n";

const NO_BREAK_SPACE: char = '\u{a0}';
const NO_BREAK_HYPHEN: char = '\u{2011}';
/// An invisible mark before a character that stands for itself.
const VERBATIM: char = '\u{2060}';

pub(crate) fn disguised(text: &str) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let between_digits = text.find(is_digit).unwrap_or(0)..text.rfind(is_digit).unwrap_or(0);
    let mut spelled = String::new();
    for (at, c) in text.char_indices() {
        match c {
            ' ' if between_digits.contains(&at) => spelled.push(NO_BREAK_SPACE),
            '-' => spelled.push(NO_BREAK_HYPHEN),
            NO_BREAK_SPACE | NO_BREAK_HYPHEN | VERBATIM => spelled.extend([VERBATIM, c]),
            _ => spelled.push(c),
        }
    }
    spelled
}

/// A whole comment line as it would be in RLE.
pub(crate) fn revealed(line: &str) -> String {
    let (tag, spelled) = line.strip_prefix(NAME_IN_OTHER_RULES).map_or(("", line), |name| ("#N", name));
    let (mut text, mut characters) = (tag.to_owned(), spelled.chars());
    while let Some(c) = characters.next() {
        match c {
            NO_BREAK_SPACE => text.push(' '),
            NO_BREAK_HYPHEN => text.push('-'),
            VERBATIM => text.extend(characters.next()),
            _ => text.push(c),
        }
    }
    text
}
