//! What the text between boards says.

use super::screen::Screen;

const GENERATION_WORDS: [&str; 9] =
    ["gen", "gén", "step", "iteration", "tick", "round", "turn", "cycle", "day"];

/// Text further than this from a board says nothing of it.
const MOST_LINES: usize = 25;

/// The text before a board.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Caption {
    /// Its words without their numbers, which are the same for all boards that one statement prints.
    pub(crate) wording: String,
    /// The number in the nearest heading, such as `Generation 3`.
    pub(crate) generation: Option<u64>,
}

impl Caption {
    /// The lines come nearest to the board first.
    pub(super) fn of<'a>(lines: impl Iterator<Item = &'a str>) -> Self {
        let mut caption = Self::default();
        for line in lines.take(MOST_LINES) {
            caption.wording.extend(line.chars().filter(|c| !c.is_ascii_digit() && !c.is_whitespace()));
            caption.wording.push('\n');
            caption.generation = caption.generation.or_else(|| generation_in(line));
        }
        caption
    }
}

/// The first number after a word for a generation, or else the last before it.
fn generation_in(line: &str) -> Option<u64> {
    let line = Some(line).filter(|line| line.bytes().any(|byte| byte.is_ascii_digit()))?.to_lowercase();
    let starts_word = |&at: &usize| !line[..at].ends_with(char::is_alphabetic);
    let at = GENERATION_WORDS
        .iter()
        .find_map(|word| line.match_indices(word).map(|(at, _)| at).find(starts_word))?;
    let numbers = |text: &str| -> Vec<u64> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
    };
    numbers(&line[at..]).first().or(numbers(&line[..at]).last()).copied().filter(|&number| number < 1 << 62)
}

/// What Java, Python, C, C++, Rust, Go, C# and JavaScript print when a program dies.
const CRASH_MARKS: [&str; 12] = [
    "Exception in thread",
    "Traceback (most recent call last)",
    "Segmentation fault",
    "core dumped",
    "terminate called",
    "stack smashing detected",
    "AddressSanitizer",
    "panicked at",
    "panic: ",
    "Unhandled exception",
    "Exception: ",
    "Error: ",
];

/// The line that best tells how a program crashed, if it did after line `after`.
pub(crate) fn crash_in(screen: &Screen, after: usize) -> Option<(usize, &str)> {
    let lines = screen.lines.iter().filter(|line| line.number >= after);
    let mut marked = lines.filter_map(|line| {
        let at = CRASH_MARKS.iter().find_map(|mark| {
            // "IndexError: " is an exception, and "Error: " alone is the program's own message.
            let at = line.text.find(mark)?;
            (!mark.ends_with("r: ") || line.text[..at].ends_with(char::is_alphabetic)).then_some(at)
        })?;
        // It may come in the middle of a row.
        let start = line.text[..at].trim_end_matches(|c: char| c.is_alphabetic()).len();
        Some((line.number, line.text[start..].trim()))
    });
    let first = marked.next()?;
    // Python names the exception last.
    Some(if first.1.starts_with("Traceback") { marked.next_back().unwrap_or(first) } else { first })
}
