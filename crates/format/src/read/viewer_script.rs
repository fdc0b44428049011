//! The cells that a LifeViewer script adds: `[[ RLE ship bo$2bo$3o! PASTE ship 10 0 FLIPX ]]`.
//!
//! A paste at the start becomes part of the pattern and is taken out of the comments, so that a saved file does
//! not make it twice. Any other paste stays a comment, and is counted in a note. The viewer makes the [`timed`] ones
//! among them as it plays.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use lifeworks_pattern::frame::Frame;
use lifeworks_pattern::{Bounds, Pattern, states};
use lifeworks_rule::transition::TransitionFunction;
use lifeworks_rule::{Parts, Rule};
use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::Reading;
use super::found::check_size;
use super::rle::is_body;
use super::runs::Runs;
use crate::Document;

/// What each note about pastes holds.
pub const PASTE_NOTE: &str = "of LifeViewer's PASTE commands";

/// The most delays in all of a script's lists. Recipes may name recipes, so a short text could ask for any number.
const MOST_DELAYS: usize = 1 << 20;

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

/// When pastes are made.
#[derive(Clone)]
enum Times {
    /// At these generations, which are in order.
    Listed(Rc<[u64]>),
    /// Again and again.
    Every { period: u64, first: u64, last: u64 },
}

impl Times {
    fn is_start(&self) -> bool {
        matches!(self, Self::Listed(times) if **times == [0])
    }
}

struct Script<'a> {
    words: &'a [Word<'a>],
    next: usize,
    /// `None` for a snippet that we cannot make.
    named: FxHashMap<&'a str, Option<Snippet>>,
    mode: &'a str,
    /// `None` where we cannot tell.
    times: Option<Times>,
    /// How far a repeated paste moves each time.
    drift: (i64, i64),
    /// Named lists of delays.
    recipes: FxHashMap<&'a str, Vec<u64>>,
    delays_read: usize,
}

impl<'a> Script<'a> {
    fn new(words: &'a [Word<'a>]) -> Self {
        let (named, recipes, times) =
            (Default::default(), Default::default(), Some(Times::Listed([0].into())));
        Self { words, next: 0, named, mode: "OR", times, drift: (0, 0), recipes, delays_read: 0 }
    }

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

    fn count(&mut self) -> Option<u64> {
        self.take_if(|word| word.parse().ok())
    }

    /// Reads numbers and the names of recipes.
    fn delays(&mut self) -> Vec<u64> {
        let mut delays = Vec::new();
        while let Some(word) = self.words.get(self.next)
            && self.delays_read + delays.len() <= MOST_DELAYS
        {
            match (word.text.parse(), self.recipes.get(word.text)) {
                (Ok(delay), _) => delays.push(delay),
                (_, Some(recipe)) => delays.extend(recipe),
                _ => break,
            }
            self.next += 1;
        }
        self.delays_read += delays.len();
        delays
    }

    /// Reads `EVERY period [first [last]]`, or a generation and the delays that follow it.
    fn times(&mut self) -> Option<Times> {
        if self.take_if(|word| word.eq_ignore_ascii_case("EVERY").then_some(())).is_some() {
            let period = self.count().filter(|&period| period > 0)?;
            let (first, last) = (self.count().unwrap_or(0), self.count().unwrap_or(u64::MAX));
            return Some(Times::Every { period, first, last });
        }
        let mut times = vec![self.count()?];
        for delay in self.delays() {
            times.push(times[times.len() - 1].checked_add(delay)?);
        }
        (self.delays_read <= MOST_DELAYS).then(|| Times::Listed(times.into()))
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
            let is_number = word.bytes().all(|byte| b"0123456789+-.".contains(&byte));
            (is_series || word.starts_with('#') || is_number).then_some(())
        };
        if self.take_if(goes_on).is_some() {
            // A series of pastes moves the time on.
            self.times.take_if(|_| ["XT", "YT"].contains(&self.words[self.next - 1].text));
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
                "PASTET" => self.times = self.times(),
                "PASTEDELTA" => self.drift = (self.number().unwrap_or(0), self.number().unwrap_or(0)),
                "RECIPE" => {
                    let (name, delays) = (self.word()?, self.delays());
                    self.recipes.entry(name).or_insert(delays);
                }
                "RLE" => {
                    let (name, snippet) = (self.word()?, self.snippet());
                    self.named.entry(name).or_insert(snippet);
                }
                "PASTE" => {
                    let snippet = self.snippet();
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
    let mut script = Script::new(&words);
    let (mut made, mut left_out, mut blocks, mut spent) = (0, 0, 0, Vec::new());
    while let Some((command, snippet)) = script.next_paste() {
        // A script that is still there after a run has had its day.
        let snippet = snippet
            .filter(|_| *generation == BigUint::ZERO && script.times.as_ref().is_some_and(Times::is_start));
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
    let commands = |count: u64| format!("{count} {PASTE_NOTE}");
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

/// The document without the pastes that reading it as RLE of this size would make. They come from a format in which
/// they were only comments, or from a later generation, and would add cells that it does not have.
pub(crate) fn without_pastes(document: &Document, size: (u64, u64)) -> Result<Cow<'_, Document>, String> {
    if !document.comments().any(|line| line.contains("[[")) {
        return Ok(Cow::Borrowed(document));
    }
    let (mut kept, mut cells) = (document.clone(), document.pattern.clone());
    let (origin, transition) = (origin(&document.rule, size), Parts::of(&document.rule).transition);
    paste(&mut cells, &mut kept.about.comments, origin, transition, &document.generation)?;
    Ok(Cow::Owned(kept))
}

/// A paste that is made at some generations of a run.
pub struct TimedPaste {
    snippet: Snippet,
    mode: String,
    times: Times,
    drift: (i64, i64),
}

impl TimedPaste {
    /// The first generation at which it is made, from this one on.
    pub fn next_from(&self, generation: u64) -> Option<u64> {
        match self.times {
            Times::Listed(ref times) => times.get(times.partition_point(|&time| time < generation)).copied(),
            Times::Every { period, first, last } => {
                let delay = generation.saturating_sub(first).checked_next_multiple_of(period)?;
                first.checked_add(delay).filter(|&time| time <= last)
            }
        }
    }

    /// The cells of a generation after the paste. `None` where LifeViewer would mix the bits of two states.
    pub fn made(&self, onto: &Pattern, generation: u64, rule: &Rule) -> Option<Pattern> {
        let repeats = match self.times {
            Times::Listed(_) => BigInt::ZERO,
            Times::Every { period, first, .. } => (generation.saturating_sub(first) / period).into(),
        };
        let moved = |cells: &Pattern| cells.translated(&repeats * self.drift.0, &repeats * self.drift.1);
        pasted(onto, &self.snippet.changed(moved), &self.mode, Parts::of(rule).transition)
    }
}

/// The pastes that reading left in the comments: those that can be made in their time, and how many cannot.
pub fn timed(reading: &Reading) -> (Vec<TimedPaste>, usize) {
    let Some(size) = reading.size_of_runs else { return (Vec::new(), 0) };
    let origin = origin(reading.document.rule(), size);
    let words = words(&reading.document.about.comments);
    let (mut script, mut pastes, mut left_out) = (Script::new(&words), Vec::new(), 0);
    while let Some((_, snippet)) = script.next_paste() {
        let paste = snippet.zip(script.times.clone()).map(|(snippet, times)| TimedPaste {
            snippet: snippet.changed(|cells| cells.translated(origin.0, origin.1)),
            mode: script.mode.to_owned(),
            times,
            drift: script.drift,
        });
        let can_be_made = |paste: &TimedPaste| {
            !paste.times.is_start() && paste.made(&Pattern::default(), 0, reading.document.rule()).is_some()
        };
        match paste.filter(can_be_made) {
            Some(paste) => pastes.push(paste),
            None => left_out += 1,
        }
    }
    (pastes, left_out)
}

/// Where a script's (0, 0) is, beside runs of this width and height.
pub(super) fn origin(rule: &Rule, (width, height): (u64, u64)) -> (i64, i64) {
    if Parts::of(rule).grid.is_bounded() { (-((width / 2) as i64), -((height / 2) as i64)) } else { (0, 0) }
}

/// The width and height of the RLE's runs, from whose middle a script measures its camera.
pub fn size_of_runs(reading: &Reading) -> Option<(u64, u64)> {
    reading.size_of_runs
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
