//! The runs of cells in RLE and in MCell's format.

use lifeworks_pattern::{Builder, LEAF_SIDE, Pattern};

use super::found::check_size;
use super::long_runs::{self, LongRun};
use super::markup;
use crate::limits;

/// A fault at a byte of the line being read.
pub(super) type Fault = (usize, String);

/// The length from which a run of live cells is not spelled out.
const LONG: u64 = 1024;

/// What a byte means on the fast path: a digit's value, or one of these.
const DEAD: u8 = 16;
const LIVE: u8 = 17;
const OTHER: u8 = 255;

const MEANINGS: [u8; 256] = {
    let mut meanings = [OTHER; 256];
    let mut digit = 0;
    while digit < 10 {
        meanings[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    meanings[b'b' as usize] = DEAD;
    meanings[b'o' as usize] = LIVE;
    meanings
};

pub(super) struct Runs {
    builder: Builder,
    long_runs: Vec<LongRun>,
    /// The letter that adds 24 to the next state; each later letter adds 24 more.
    first_prefix: u8,
    x: u64,
    y: u64,
    /// The width of the longest row before this one.
    widest: u64,
    /// The count typed so far, or 0.
    count: u64,
    /// A prefix letter that waits for the next byte to say what it is.
    prefix: Option<u8>,
    /// The highest state so far, and its line.
    highest: (u8, usize),
}

impl Runs {
    pub(super) fn new(first_prefix: u8) -> Self {
        Self {
            builder: Builder::default(),
            long_runs: Vec::new(),
            first_prefix,
            x: 0,
            y: 0,
            widest: 0,
            count: 0,
            prefix: None,
            highest: (0, 0),
        }
    }

    /// Rows begun so far.
    pub(super) fn rows(&self) -> u64 {
        self.y + 1
    }

    /// The width and height of all that was written, dead cells included.
    pub(super) fn size(&self) -> (u64, u64) {
        (self.widest.max(self.x), self.rows())
    }

    /// Reads one line, or the rest of one. If it holds the closing `!`, gives the place after that.
    pub(super) fn feed(&mut self, line: &[u8], mut at: usize, number: usize) -> Result<Option<usize>, Fault> {
        while at < line.len() {
            if self.first_prefix == b'p' && self.prefix.is_none() && self.x < limits::EXTENT {
                at += self.short_runs(&line[at..]);
            }
            let Some(&byte) = line.get(at) else { break };
            let skipped = match line[at..] {
                [b' ' | b'\t' | 0x0c | 0x1a, ..] => Some(1),
                // A no-break space, as web pages leave, in UTF-8 or Latin-1.
                [0xc2, 0xa0, ..] => Some(2),
                [0xa0, ..] => Some(1),
                [b'[' | b'<', ..] => markup::tag_length(&line[at..]),
                _ => None,
            };
            if skipped.is_none() && self.take(byte, number).map_err(|cause| (at, cause))? {
                return Ok(Some(at + 1));
            }
            at += skipped.unwrap_or(1);
        }
        self.check_size().map_err(|cause| (0, cause))?;
        Ok(None)
    }

    /// Reads two-state runs into words of 64 cells with almost no branches, and says how many bytes it took.
    /// It stops before anything unusual.
    #[inline]
    fn short_runs(&mut self, bytes: &[u8]) -> usize {
        let (mut count, mut word, mut filled, mut taken) = (self.count, 0u64, 0u64, 0);
        for &byte in bytes.iter().take(4096) {
            let meaning = MEANINGS[usize::from(byte)];
            if (meaning == OTHER) | (count > 63) | (u64::from(meaning) | count == 0) {
                break;
            }
            let is_cell = u64::from(meaning >> 4).wrapping_neg();
            let length = count.max(1) & is_cell;
            if filled + length > 63 {
                self.builder.put_bits(self.x as i64, self.y as i64, 0, word);
                (self.x, word, filled) = (self.x + filled, 0, 0);
            }
            word |= ((u64::from(meaning & 1) << length) - u64::from(meaning & 1)) << filled;
            filled += length;
            count = (count * 10 + u64::from(meaning)) & !is_cell;
            taken += 1;
        }
        self.builder.put_bits(self.x as i64, self.y as i64, 0, word);
        (self.x, self.count) = (self.x + filled, count);
        taken
    }

    /// Reads any one byte, and says whether it ended the pattern.
    fn take(&mut self, byte: u8, line: usize) -> Result<bool, String> {
        if let Some(prefix) = self.prefix.take() {
            if let b'A'..=b'X' = byte {
                let state = 24 * (u32::from(prefix - self.first_prefix) + 1) + u32::from(byte - b'A') + 1;
                let state =
                    u8::try_from(state).map_err(|_| format!("state {state} is past the highest, 255"))?;
                return self.run(state, line).map(|()| false);
            }
            self.run(1, line)?;
        }
        match byte {
            b'0' if self.count == 0 => return Err("a count cannot start with 0".to_owned()),
            b'0'..=b'9' => {
                self.count = self.count.saturating_mul(10).saturating_add((byte - b'0').into());
                if self.count > limits::EXTENT {
                    return Err("the count is too large: the limit is 2^62".to_owned());
                }
            }
            _ if (self.first_prefix..self.first_prefix + 10).contains(&byte) => self.prefix = Some(byte),
            b'b' | b'.' => self.run(0, line)?,
            b'o' => self.run(1, line)?,
            b'A'..=b'X' => self.run(byte - b'A' + 1, line)?,
            b'$' => {
                self.widest = self.widest.max(self.x);
                (self.x, self.y) = (0, further(self.y, std::mem::take(&mut self.count).max(1))?);
            }
            b'!' => return Ok(true),
            b' '..=b'~' => {
                return Err(format!(
                    "{:?} is not part of RLE, where b is dead, o is alive and $ ends a row",
                    char::from(byte)
                ));
            }
            _ => return Err("this character is not part of RLE".to_owned()),
        }
        Ok(false)
    }

    fn run(&mut self, state: u8, line: usize) -> Result<(), String> {
        let length = std::mem::take(&mut self.count).max(1);
        let end = further(self.x, length)?;
        if state != 0 {
            if length > limits::LIVE_RUN {
                return Err(format!(
                    "the count is too large: the limit for a run of live cells is {}",
                    limits::LIVE_RUN
                ));
            }
            if length < LONG {
                self.spell_out(self.x, end, state);
            } else {
                self.long_run(end, state);
            }
            if state > self.highest.0 {
                self.highest = (state, line);
            }
        }
        self.x = end;
        self.check_size()
    }

    #[inline]
    fn spell_out(&mut self, start: u64, end: u64, state: u8) {
        for x in (start..end).step_by(64) {
            self.builder.put_cells(x as i64, self.y as i64, state, u64::MAX >> 64u64.saturating_sub(end - x));
        }
    }

    #[cold]
    fn long_run(&mut self, end: u64, state: u8) {
        let side = LEAF_SIDE as u64;
        let middle =
            LongRun { y: self.y, start: self.x.next_multiple_of(side), end: end - end % side, state };
        self.spell_out(self.x, middle.start, state);
        self.spell_out(middle.end, end, state);
        self.long_runs.push(middle);
    }

    fn check_size(&self) -> Result<(), String> {
        check_size(self.builder.blocks() + self.long_runs.len() as u64)
    }

    /// The cells, and the first line with the highest state.
    pub(super) fn finish(mut self) -> Result<(Pattern, usize), String> {
        self.take(b'!', self.highest.1)?;
        let mut cells = self.builder.finish();
        if !self.long_runs.is_empty() {
            cells = &cells | &long_runs::pattern(&self.long_runs);
        }
        Ok((cells, self.highest.1))
    }

    /// Whether a count has been typed with nothing after it.
    pub(super) fn in_count(&self) -> bool {
        self.count > 0 && self.prefix.is_none()
    }
}

fn further(from: u64, by: u64) -> Result<u64, String> {
    Some(from + by)
        .filter(|&end| end <= limits::EXTENT)
        .ok_or_else(|| "the pattern is past the limit of 2^62 cells across for RLE".to_owned())
}
