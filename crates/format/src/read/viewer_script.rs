//! The cells that a LifeViewer script adds: `[[ RLE ship bo$2bo$3o! PASTE ship 10 0 FLIPX ]]`.
//!
//! A paste at the start becomes part of the pattern and is taken out of the comments, so that a saved file does
//! not make it twice. Any other paste stays a comment, and is counted in a note.

use std::ops::Range;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern, states};
use lifeworks_rule::transition::TransitionFunction;
use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::found::check_size;
use super::rle::is_body;
use super::runs::Runs;

/// Each transformation, as quarter turns clockwise and then whether x is negated.
const TRANSFORMATIONS: [(&str, (i32, bool)); 8] = [
    ("IDENTITY", (0, false)),
    ("RCW", (1, false)),
    ("FLIP", (2, false)),
    ("RCCW", (3, false)),
    ("FLIPX", (0, true)),
    ("SWAPXY", (1, true)),
    ("FLIPY", (2, true)),
    ("SWAPXYFLIP", (3, true)),
];

/// Whether a script is still open after a line, given whether one was open before it.
pub(super) fn is_open_after(line: &str, was_open: bool) -> bool {
    line.split_whitespace().rfind(|word| ["[[", "]]"].contains(word)).map_or(was_open, |word| word == "[[")
}

struct Word<'a> {
    text: &'a str,
    comment: usize,
    start: usize,
}

/// The words between `[[` and `]]`, without quoted text.
fn words(comments: &[String]) -> Vec<Word<'_>> {
    let (mut words, mut in_script, mut in_quotes) = (Vec::new(), false, false);
    for (comment, line) in comments.iter().enumerate() {
        let mut start = 0;
        for piece in line.split_inclusive(char::is_whitespace) {
            match piece.trim_end() {
                "" => {}
                text if in_script && (in_quotes || text.starts_with('"')) => {
                    in_quotes ^= text.replace("\\\"", "").matches('"').count() % 2 == 1
                }
                text @ ("[[" | "]]") => in_script = text == "[[",
                text if in_script => words.push(Word { text, comment, start }),
                _ => {}
            }
            start += piece.len();
        }
    }
    words
}

/// Cells, and the corners of the rectangle that was written, which `PASTEMODE COPY` clears.
#[derive(Clone)]
struct Snippet {
    cells: Pattern,
    corners: Pattern,
}

impl Snippet {
    fn parse(text: &str) -> Option<Self> {
        let mut runs = Runs::new(b'p');
        runs.feed(text.as_bytes(), 0, 0).ok()?;
        let (width, height) = runs.size();
        let corners = Pattern::from_cells([(0, 0), (width.max(1) as i64 - 1, height as i64 - 1)]);
        Some(Self { cells: runs.finish().ok()?.0, corners })
    }

    fn changed(&self, change: impl Fn(&Pattern) -> Pattern) -> Self {
        Self { cells: change(&self.cells), corners: change(&self.corners) }
    }

    fn area(&self) -> Option<Bounds> {
        self.corners.bounds()
    }
}

struct Script<'a> {
    words: &'a [Word<'a>],
    next: usize,
    /// `None` for a snippet that we cannot make.
    named: FxHashMap<&'a str, Option<Snippet>>,
    mode: &'a str,
    /// Whether pastes are now made once, at the start.
    at_start: bool,
}

impl<'a> Script<'a> {
    fn take_if<T>(&mut self, parse: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = parse(self.words.get(self.next)?.text)?;
        self.next += 1;
        Some(value)
    }

    fn word(&mut self) -> Option<&'a str> {
        self.take_if(Some)
    }

    fn number(&mut self) -> Option<i64> {
        self.take_if(|word| word.parse().ok())
    }

    /// Reads a name or RLE, then perhaps x, y and a transformation. `None` for random cells, for evolved ones
    /// (`ship[4]`), and where a variable stands for a number.
    fn snippet(&mut self) -> Option<Snippet> {
        let first = self.word().filter(|&word| word != "RANDCELLS" && !word.ends_with(']'))?;
        let snippet = match self.named.get(first) {
            Some(snippet) => snippet.clone()?,
            None => {
                // Long RLE is wrapped over several lines. A word in capitals alone is the next command.
                let goes_on = |word: &&str| is_body(word) && word.contains(['b', 'o', '.', '$', '!']);
                let mut text = first.to_owned();
                while !text.ends_with('!')
                    && let Some(more) = self.take_if(|word| Some(word).filter(goes_on))
                {
                    text += more;
                }
                Snippet::parse(&text)?
            }
        };
        let (x, y) = (self.number().unwrap_or(0), self.number().unwrap_or(0));
        let known = |word: &str| TRANSFORMATIONS.into_iter().find(|known| known.0.eq_ignore_ascii_case(word));
        let (turns, mirrored) = self.take_if(known).map_or((0, false), |known| known.1);
        let goes_on = |word: &str| {
            let is_series = ["XT", "YT"].contains(&word);
            (is_series || word.starts_with('#') || word.parse::<f64>().is_ok()).then_some(())
        };
        if self.take_if(goes_on).is_some() {
            // A series of pastes moves the time on.
            self.at_start &= !["XT", "YT"].contains(&self.words[self.next - 1].text);
            return None;
        }
        Some(snippet.changed(|cells| {
            let turned = cells.rotated(turns);
            if mirrored { turned.flipped_left_right() } else { turned }.translated(x, y)
        }))
    }

    /// Reads up to the end of the next `PASTE`. Gives its words, and what it pastes if we can do that.
    fn next_paste(&mut self) -> Option<(Range<usize>, Option<Snippet>)> {
        loop {
            let first = self.next;
            match self.word()?.to_ascii_uppercase().as_str() {
                // `COLOR PASTE red` sets the colour of the editor's paste box.
                "COLOR" | "COLOUR" => _ = self.word(),
                "PASTEMODE" => self.mode = self.word()?,
                "PASTET" => self.at_start = self.number() == Some(0) && self.number().is_none(),
                "RLE" => {
                    let (name, snippet) = (self.word()?, self.snippet());
                    self.named.entry(name).or_insert(snippet);
                }
                "PASTE" => {
                    let snippet = self.snippet().filter(|_| self.at_start);
                    return Some((first..self.next, snippet));
                }
                _ => {}
            }
        }
    }
}

/// `None` in an unusual mode, and where LifeViewer would mix the bits of two states.
fn pasted(onto: &Pattern, snippet: &Snippet, mode: &str, transition: &TransitionFunction) -> Option<Pattern> {
    let cells = &snippet.cells;
    if u16::from(cells.highest_state()) >= transition.states() {
        return None;
    }
    let is_two_state = transition.states() == 2;
    match mode.to_ascii_uppercase().as_str() {
        "COPY" | "X" => Some(&(onto - &onto.cropped(&snippet.area()?)) | cells),
        "OR" if transition.odd_states_are_alive() => {
            let live = |pattern| states::changed(pattern, |state| state % 2);
            let born = &live(cells) - &live(onto);
            Some(&(onto - &born) | &born)
        }
        "OR" if is_two_state || (onto & cells).is_empty() => Some(onto | cells),
        "XOR" if is_two_state => Some(onto ^ cells),
        _ => None,
    }
}

/// Makes the pastes in `comments`, whose (0, 0) is at `origin`. Gives a note on what was and was not done.
pub(super) fn paste(
    pattern: &mut Pattern,
    comments: &mut Vec<String>,
    origin: (i64, i64),
    transition: &TransitionFunction,
    generation: &BigUint,
) -> Result<Vec<String>, String> {
    let words = words(comments);
    let mut script = Script { words: &words, next: 0, named: Default::default(), mode: "OR", at_start: true };
    let (mut made, mut left_out, mut blocks, mut spent) = (0, 0, 0, Vec::new());
    while let Some((command, snippet)) = script.next_paste() {
        // A script that is still there after a run has had its day.
        let snippet = snippet.filter(|_| *generation == BigUint::ZERO);
        let snippet = snippet.map(|snippet| snippet.changed(|cells| cells.translated(origin.0, origin.1)));
        blocks += snippet.as_ref().map_or(0, |snippet| u64::from(Frame::of(&snippet.cells).leaf_count()));
        check_size(blocks)?;
        match snippet.and_then(|snippet| pasted(pattern, &snippet, script.mode, transition)) {
            Some(result) => {
                (*pattern, made) = (result, made + 1);
                let place = |word: &Word| (word.comment, word.start..word.start + word.text.len());
                spent.extend(words[command].iter().map(place));
            }
            None => left_out += 1,
        }
    }
    remove(comments, &spent);
    let commands = |count: u64| format!("{count} of LifeViewer's PASTE commands");
    let notes = [
        (made > 0).then(|| format!("added the cells from {}", commands(made))),
        (left_out > 0).then(|| {
            format!(
                "left out the cells from {}: only a plain paste at generation 0 is made",
                commands(left_out)
            )
        }),
    ];
    Ok(notes.into_iter().flatten().collect())
}

/// Cuts out words, which are in order, and any comment that they leave empty.
fn remove(comments: &mut Vec<String>, words: &[(usize, Range<usize>)]) {
    let mut by_comment = words.chunk_by(|a, b| a.0 == b.0).peekable();
    let mut index = 0;
    comments.retain_mut(|comment| {
        index += 1;
        let Some(words) = by_comment.next_if(|words| words[0].0 == index - 1) else { return true };
        let (mut kept, mut from) = (String::new(), 0);
        for (_, word) in words {
            kept += comment[from..word.start].trim_end();
            from = word.end;
        }
        *comment = (kept + &comment[from..]).trim().to_owned();
        !comment.is_empty()
    });
}
