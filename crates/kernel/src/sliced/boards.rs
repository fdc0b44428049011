//! Many boards of one size at once, for two states or Generations on a 3×3 block.
//!
//! A board is cut into *strips* of 62 columns, so that a row of a strip fits one word with a *ghost* cell at either
//! end. A strip also has a ghost row above and below. Words are ordered by strip, then by row, and then by board. So the
//! rows above and below any word are a fixed distance away, and a generation is one flat loop, whatever the size and
//! the number of the boards. Before it, the ghosts are filled in from the next strip, or from across a joined edge.

use lifeworks_rule::transition::{HEXAGONAL, MOORE, TransitionFunction, VON_NEUMANN};
use lifeworks_rule::{Parts, Rule};

use super::adder::{Line, Verdict, half_add};
use super::{Conway, Core, age};
use crate::simd::{Job, MAX_LANES, Vector};
use crate::{MAX_PLANES, Simd};

const STRIP: usize = 62;
/// Words that the last vector of a loop may run over by.
const SLACK: usize = MAX_LANES / 2;

/// Whether empty space is alive before an even generation's step, and after it. A rule with B0 is stored in terms of
/// the cells that differ from that, and a board holds the cells themselves.
pub fn backgrounds(rule: &Rule) -> (bool, bool) {
    let Parts { has_live_background, background_flashes, .. } = Parts::of(rule);
    (has_live_background && !background_flashes, has_live_background)
}

/// Some boards, and a rule for them.
pub struct Boards {
    simd: Simd,
    core: Core,
    states: u16,
    backgrounds: (bool, bool),
    shape: Shape,
    /// The bits of each cell's state. What lies in the ghosts means nothing.
    planes: Vec<Vec<u64>>,
    /// The cells in state 1, with their ghosts.
    alive: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Shape {
    width: usize,
    height: usize,
    wraps: bool,
    count: usize,
}

impl Shape {
    fn strips(self) -> usize {
        self.width.div_ceil(STRIP)
    }

    fn strip_words(self) -> usize {
        (self.height + 2) * self.count
    }

    fn words(self) -> usize {
        self.strips() * self.strip_words()
    }

    fn columns(self, strip: usize) -> usize {
        (self.width - strip * STRIP).min(STRIP)
    }

    /// The bits of a strip's words that are cells of its own.
    fn mask(self, strip: usize) -> u64 {
        ((1 << self.columns(strip)) - 1) << 1
    }

    /// Gives `visit` each word in the order of the cells: its index, its first cell's, and how many cells it has.
    #[inline(always)]
    fn each_word(self, mut visit: impl FnMut(usize, usize, usize)) {
        for board in 0..self.count {
            for y in 0..self.height {
                let (word, cell) = ((y + 1) * self.count + board, (board * self.height + y) * self.width);
                if self.width <= STRIP {
                    visit(word, cell, self.width);
                    continue;
                }
                for strip in 0..self.strips() {
                    visit(word + strip * self.strip_words(), cell + strip * STRIP, self.columns(strip));
                }
            }
        }
    }
}

impl Boards {
    /// No boards yet. `None` if the rule is of another kind. Neither side may be 0.
    pub fn new(rule: &Rule, (width, height): (usize, usize), wraps: bool, simd: Simd) -> Option<Self> {
        let Parts { transition, has_live_background, .. } = Parts::of(rule);
        let (TransitionFunction::Binary([transitions, _])
        | TransitionFunction::Generations { cores: [transitions, _], .. }) = transition
        else {
            return None;
        };
        (has_live_background || !transition.alternates()).then(|| Self {
            simd,
            core: Core::new(transitions),
            states: rule.states(),
            backgrounds: backgrounds(rule),
            shape: Shape { width, height, wraps, count: 0 },
            planes: vec![Vec::new(); (rule.states() - 1).ilog2() as usize + 1],
            alive: Vec::new(),
        })
    }

    /// Takes whole boards, row by row, with a byte for each state. Gives the highest of those.
    pub fn load(&mut self, cells: &[u8]) -> u8 {
        self.shape.count = cells.len() / (self.shape.width * self.shape.height);
        for words in self.planes.iter_mut().chain([&mut self.alive]) {
            words.resize(self.shape.words() + SLACK, 0);
        }
        self.simd.run(Load(self, cells))
    }

    /// Gives them back in the same form.
    pub fn store(&self, cells: &mut [u8]) {
        self.simd.run(Store(self, cells));
    }

    /// Advances them by one generation.
    pub fn step(&mut self) {
        self.simd.run(Step(self));
    }

    /// Adds to each board's number its cells that are not in state 0.
    pub fn count(&self, populations: &mut [u64]) {
        self.simd.run(Count(self, populations));
    }

    #[inline(always)]
    fn fill_ghosts(&mut self) {
        let Self { shape, planes, alive, .. } = self;
        let (length, last, row) = (shape.strip_words(), shape.strips() - 1, shape.count);
        for strip in 0..=last {
            let (words, mask) = (&mut alive[strip * length..][..length], shape.mask(strip));
            words.iter_mut().zip(&planes[0][strip * length..]).for_each(|(word, ones)| *word = ones & mask);
            for plane in &planes[1..] {
                words.iter_mut().zip(&plane[strip * length..]).for_each(|(word, dying)| *word &= !dying);
            }
            if shape.wraps {
                words.copy_within(length - 2 * row..length - row, 0);
                words.copy_within(row..2 * row, length - row);
            } else {
                words[..row].fill(0);
                words[length - row..].fill(0);
            }
        }
        for left in 0..last + usize::from(shape.wraps) {
            let (right, columns) = ((left + 1) % (last + 1), shape.columns(left));
            let (first_cell, last_cell) =
                (|word: u64| (word & 2) << columns, |word: u64| word >> columns & 1);
            match alive.get_disjoint_mut([left, right].map(|strip| strip * length..(strip + 1) * length)) {
                Ok([left, right]) => left.iter_mut().zip(right).for_each(|(left, right)| {
                    (*left, *right) = (*left | first_cell(*right), *right | last_cell(*left));
                }),
                // A single strip is its own neighbour.
                Err(_) => alive.iter_mut().for_each(|word| *word |= first_cell(*word) | last_cell(*word)),
            }
        }
        if self.backgrounds.0 {
            alive.iter_mut().for_each(|word| *word = !*word);
        }
    }

    #[inline(always)]
    fn step_with<V: Vector>(&mut self, rule: impl RowRule) {
        let (row, background) = (self.shape.count, V::splat(if self.backgrounds.1 { u32::MAX } else { 0 }));
        let (mut state, depth) = ([V::splat(0); MAX_PLANES], self.planes.len());
        for at in (row..self.shape.words() - row).step_by(V::LANES / 2) {
            let [over, own, under] = [&self.alive[at - row..], &self.alive[at..], &self.alive[at + row..]];
            let lives = rule.lives([V::load_wide(over), V::load_wide(own), V::load_wide(under)]) ^ background;
            if depth == 1 {
                lives.store_wide(&mut self.planes[0][at..]);
                continue;
            }
            for (bit, plane) in state.iter_mut().zip(&self.planes) {
                *bit = V::load_wide(&plane[at..]);
            }
            age(&mut state[..depth], lives, self.states);
            for (bit, plane) in state.iter().zip(&mut self.planes) {
                bit.store_wide(&mut plane[at..]);
            }
        }
    }
}

/// A two-state rule, as what becomes of the middle one of three rows.
trait RowRule {
    fn lives<V: Vector>(&self, rows: [V; 3]) -> V;
}

/// A rule that counts these neighbours.
struct Counted<'a, T, const NEIGHBOURS: u16>(&'a T);

#[inline(always)]
fn line<V: Vector>(row: V) -> Line<V> {
    Line::new(row.shl_wide(1), row, row.shr_wide(1))
}

impl<T: Verdict, const NEIGHBOURS: u16> RowRule for Counted<'_, T, NEIGHBOURS> {
    #[inline(always)]
    fn lives<V: Vector>(&self, [over, own, under]: [V; 3]) -> V {
        let (before, after) = match NEIGHBOURS {
            MOORE => (line(over).all, line(under).all),
            HEXAGONAL => (half_add(over.shl_wide(1), over), half_add(under, under.shr_wide(1))),
            _ => ((over, V::splat(0)), (under, V::splat(0))),
        };
        self.0.lives(before, line(own), after)
    }
}

impl RowRule for &super::Tables {
    #[inline(always)]
    fn lives<V: Vector>(&self, rows: [V; 3]) -> V {
        self.step_row(rows)
    }
}

struct Step<'a>(&'a mut Boards);

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(boards) = self;
        boards.fill_ghosts();
        let core = std::mem::replace(&mut boards.core, Core::Conway);
        match &core {
            Core::Conway => boards.step_with::<V>(Counted::<_, MOORE>(&Conway)),
            Core::Moore(rule) => boards.step_with::<V>(Counted::<_, MOORE>(rule)),
            Core::Hexagonal(rule) => boards.step_with::<V>(Counted::<_, HEXAGONAL>(rule)),
            Core::VonNeumann(rule) => boards.step_with::<V>(Counted::<_, VON_NEUMANN>(rule)),
            Core::Any(tables) => boards.step_with::<V>(tables),
        }
        boards.core = core;
    }
}

/// One bit of each of the first 32 states, or of as many as there are.
#[inline(always)]
fn packed<V: Vector>(states: &[u8], plane: usize) -> u64 {
    let mut bytes = [0; 32];
    match states.first_chunk() {
        Some(whole) => bytes = *whole,
        None => bytes[..states.len()].copy_from_slice(states),
    }
    for four in bytes.as_chunks_mut().0 {
        *four = (u32::from_le_bytes(*four) << (7 - plane)).to_le_bytes();
    }
    V::bytes_to_bits(&bytes).into()
}

struct Load<'a>(&'a mut Boards, &'a [u8]);

impl Job for Load<'_> {
    type Output = u8;

    #[inline(always)]
    fn run<V: Vector>(self) -> u8 {
        let Self(Boards { shape, planes, .. }, cells) = self;
        let highest = cells.iter().fold(0, |highest, &state| state.max(highest));
        for (plane, words) in planes.iter_mut().enumerate() {
            shape.each_word(
                #[inline(always)]
                |word, cell, columns| {
                    let high = if columns > 32 { packed::<V>(&cells[cell + 32..], plane) } else { 0 };
                    words[word] = (high << 32 | packed::<V>(&cells[cell..], plane)) << 1;
                },
            );
        }
        highest
    }
}

struct Store<'a>(&'a Boards, &'a mut [u8]);

impl Job for Store<'_> {
    type Output = ();

    /// Each write runs over into cells that are written later.
    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(Boards { shape, planes, .. }, cells) = self;
        let (ones, higher) = (&planes[0][..], &planes[1..]);
        shape.each_word(
            #[inline(always)]
            |word, cell, columns| {
                for first in [0, 32].into_iter().take(columns.div_ceil(32)) {
                    let mut states = V::bits_to_bytes((ones[word] >> 1 >> first) as u32);
                    for (plane, words) in (1..).zip(higher) {
                        let bits = V::bits_to_bytes((words[word] >> 1 >> first) as u32);
                        states.iter_mut().zip(bits).for_each(|(state, bit)| *state |= bit << plane);
                    }
                    let rest = &mut cells[cell + first..];
                    match rest.first_chunk_mut() {
                        Some(whole) => *whole = states,
                        None => rest.copy_from_slice(&states[..rest.len()]),
                    }
                }
            },
        );
    }
}

struct Count<'a>(&'a Boards, &'a mut [u64]);

impl Job for Count<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let Self(Boards { shape, planes, .. }, populations) = self;
        for strip in 0..shape.strips() {
            for y in 1..=shape.height {
                let (start, mask) = (strip * shape.strip_words() + y * shape.count, shape.mask(strip));
                let ones = populations.iter_mut().zip(&planes[0][start..][..shape.count]);
                if planes.len() == 1 {
                    ones.for_each(|(population, word)| *population += u64::from((word & mask).count_ones()));
                    continue;
                }
                for (at, (population, &word)) in (start..).zip(ones) {
                    let occupied = planes[1..].iter().fold(word, |any, plane| any | plane[at]);
                    *population += u64::from((occupied & mask).count_ones());
                }
            }
        }
    }
}
