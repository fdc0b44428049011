//! 64×64 cells in registers.
//!
//! A row is a wide lane, and there are `R` vectors. Vector `v` holds the rows whose number is `v` modulo `R`, so the
//! rows above and below are the neighbouring vectors. A field stores its rows in the same order, and so a window can
//! be loaded from anywhere without a transposition.

use lifeworks_rule::transition::{HEXAGONAL, MOORE};

use super::{MIDDLE, SIDE, WINDOW};
use crate::simd::{MAX_LANES, Vector};
use crate::sliced::Conway;
use crate::sliced::adder::{Line, Sum, Verdict, full_add, half_add};
use crate::sliced::shuffle::Tables;

/// Room for one window, in whichever order.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Stored(pub(super) [u64; WINDOW]);

/// Words after each run of rows, so that the runs do not share sets of the cache.
const PADDING: usize = 8;

/// The words of a strip 64 cells wide, when rows are dealt into `runs` runs.
pub(super) const fn strip_words(runs: usize) -> usize {
    SIDE as usize + runs * PADDING
}

/// Where a row is within its strip. `runs` is a power of two.
#[inline(always)]
pub(super) const fn row_index(y: usize, runs: usize) -> usize {
    let bits = runs.trailing_zeros();
    (y & (runs - 1)) * ((SIDE as usize >> bits) + PADDING) + (y >> bits)
}

#[derive(Clone, Copy)]
pub(super) struct Window<V, const R: usize>(pub(super) [V; R]);

/// Every wide lane moved on by `by` of them.
const fn rotation(runs: usize, by: usize) -> [u32; MAX_LANES] {
    let (mut from, mut lane) = ([0; MAX_LANES], 0);
    while lane < MAX_LANES {
        from[lane] = ((lane + 2 * by) % (2 * WINDOW / runs)) as u32;
        lane += 1;
    }
    from
}

impl<V: Vector, const R: usize> Window<V, R> {
    const LANES: usize = WINDOW / R;
    const LANE_ABOVE: [u32; MAX_LANES] = rotation(R, Self::LANES - 1);
    const LANE_BELOW: [u32; MAX_LANES] = rotation(R, 1);
    const ROW_BITS: Stored = Self::dealt(false);
    const MIDDLE_ROWS: Stored = Self::dealt(true);

    /// In the place of row `y`, bit `y` alone; or else all bits, if the row is in the middle.
    const fn dealt(middle: bool) -> Stored {
        let (mut words, mut y) = ([0; WINDOW], 0);
        while y < WINDOW {
            words[y % R * Self::LANES + y / R] = if middle { (MIDDLE >> y & 1) * u64::MAX } else { 1 << y };
            y += 1;
        }
        Stored(words)
    }

    #[inline(always)]
    pub(super) fn restore(stored: &Stored) -> Self {
        let mut rows = [V::splat(0); R];
        for (v, row) in rows.iter_mut().enumerate() {
            *row = V::load_wide(&stored.0[v * Self::LANES..]);
        }
        Self(rows)
    }

    #[inline(always)]
    pub(super) fn store(&self, stored: &mut Stored) {
        for v in 0..R {
            self.0[v].store_wide(&mut stored.0[v * Self::LANES..]);
        }
    }

    /// The two strips that a column and the 63 after it lie in.
    #[inline(always)]
    fn strips(x: i32) -> std::ops::Range<usize> {
        let first = x as usize / WINDOW * strip_words(R);
        first..first + 2 * strip_words(R)
    }

    /// Where a vector starts in each of them. The remainder spares the bounds checks.
    #[inline(always)]
    fn starts(y: i32, v: usize) -> [usize; 2] {
        let start = row_index((y as usize + v) % SIDE as usize, R);
        [start, start + strip_words(R)]
    }

    /// The window with this top-left cell. If it is to be `rotated`, each row is left as it lies in the strips,
    /// rotated left by `x`.
    #[inline(always)]
    pub(super) fn load(words: &[u64], (x, y): (i32, i32), rotated: bool) -> Self {
        let (mut rows, words, shift) = ([V::splat(0); R], &words[Self::strips(x)], x as u32 % 64);
        let in_left = V::splat_wide(u64::MAX << shift);
        for (v, row) in rows.iter_mut().enumerate() {
            let [left, right] = Self::starts(y, v);
            let (left, right) = (V::load_wide(&words[left..]), V::load_wide(&words[right..]));
            *row = match rotated {
                true => left & in_left | right.without(in_left),
                false => left.shr_wide(shift) | right.shl_wide(64 - shift),
            };
        }
        Self(rows)
    }

    /// Writes the middle into the field, or only its live cells. Gives the cells that this changed, rotated.
    #[inline(always)]
    pub(super) fn write(
        &self,
        words: &mut [u64],
        (x, y): (i32, i32),
        rotated: bool,
        only_live: bool,
    ) -> Self {
        let (mut changes, words, shift) = (self.0, &mut words[Self::strips(x)], x as u32 % 64);
        let (middle, rows) = (V::splat_wide(MIDDLE), Self::restore(&Self::MIDDLE_ROWS));
        let masks = [middle.shl_wide(shift), middle.shr_wide(64 - shift)];
        for (v, changed) in changes.iter_mut().enumerate() {
            let parts =
                if rotated { [*changed; 2] } else { [changed.shl_wide(shift), changed.shr_wide(64 - shift)] };
            *changed = V::splat(0);
            for (side, start) in Self::starts(y, v).into_iter().enumerate() {
                let old = V::load_wide(&words[start..]);
                let new = if only_live { parts[side] | old } else { parts[side] };
                let mask = masks[side] & rows.0[v];
                if V::HAS_TERNARY {
                    let written = V::ternary::<0xCA>(mask, new, old);
                    written.store_wide(&mut words[start..]);
                    *changed = V::ternary::<0xF6>(*changed, written, old);
                } else {
                    let flips = (new ^ old) & mask;
                    (old ^ flips).store_wide(&mut words[start..]);
                    *changed = *changed | flips;
                }
            }
        }
        Self(changes)
    }

    /// Every cell that is in one of these columns and one of these rows.
    #[inline(always)]
    pub(super) fn mask(columns: u64, rows: u64) -> Self {
        let mut mask = Self::restore(&Self::ROW_BITS);
        for row in &mut mask.0 {
            *row = V::splat_wide(columns).where_wide(*row & V::splat_wide(rows));
        }
        mask
    }

    #[inline(always)]
    pub(super) fn and(mut self, other: &Self) -> Self {
        for v in 0..R {
            self.0[v] = self.0[v] & other.0[v];
        }
        self
    }

    #[inline(always)]
    pub(super) fn or(mut self, other: &Self) -> Self {
        for v in 0..R {
            self.0[v] = self.0[v] | other.0[v];
        }
        self
    }

    #[inline(always)]
    pub(super) fn xor(mut self, other: &Self) -> Self {
        for v in 0..R {
            self.0[v] = self.0[v] ^ other.0[v];
        }
        self
    }

    #[inline(always)]
    pub(super) fn without(mut self, other: &Self) -> Self {
        for v in 0..R {
            self.0[v] = self.0[v].without(other.0[v]);
        }
        self
    }

    /// The columns and the rows that have any cell.
    #[inline(always)]
    pub(super) fn shadows(&self) -> (u64, u64) {
        let (mut columns, mut rows, bits) = (V::splat(0), V::splat(0), Self::restore(&Self::ROW_BITS));
        for v in 0..R {
            (columns, rows) = (columns | self.0[v], rows | bits.0[v].where_wide(self.0[v]));
        }
        (Self::folded(columns), Self::folded(rows))
    }

    #[inline(always)]
    fn folded(vector: V) -> u64 {
        let mut words = [0; MAX_LANES / 2];
        vector.store_wide(&mut words);
        words.into_iter().fold(0, |all, word| all | word)
    }
}

/// One generation of a two-state rule, which spoils the border.
pub(super) trait Step {
    /// Whether it takes a row for a ring, and so works on a rotated window. AVX-512 rotates as fast as it shifts.
    #[inline(always)]
    fn rotates<V: Vector>(&self) -> bool {
        V::HAS_TERNARY
    }

    fn step<V: Vector, const R: usize>(&self, window: &mut Window<V, R>);
}

/// A rule that counts these neighbours.
pub(super) struct Counted<'a, T, const NEIGHBOURS: u16>(pub(super) &'a T);

/// A row, and what it adds to the counts of the rows below and above it.
#[inline(always)]
fn sums<V: Vector, const NEIGHBOURS: u16>(row: V) -> (Line<V>, Sum<V>, Sum<V>) {
    let (mut west, mut east) = (row.shl_wide(1), row.shr_wide(1));
    if V::HAS_TERNARY {
        (west, east) = (west | row.shr_wide(63), east | row.shl_wide(63));
    }
    let mut line = Line::new(west, row, east);
    if V::HAS_TERNARY {
        // That instruction overwrites an input. With the twos made from the ones, no input needs a copy.
        line.all.1 = V::ternary::<0xB2>(east, line.all.0, row);
    }
    match NEIGHBOURS {
        MOORE => (line, line.all, line.all),
        HEXAGONAL => (line, half_add(west, row), half_add(row, east)),
        _ => (line, (row, V::splat(0)), (row, V::splat(0))),
    }
}

impl<T: Verdict, const NEIGHBOURS: u16> Step for Counted<'_, T, NEIGHBOURS> {
    #[inline(always)]
    fn step<V: Vector, const R: usize>(&self, Window(rows): &mut Window<V, R>) {
        let (above, below) = (&Window::<V, R>::LANE_ABOVE, &Window::<V, R>::LANE_BELOW);
        let (first, last) = (sums::<V, NEIGHBOURS>(rows[0]), sums::<V, NEIGHBOURS>(rows[R - 1]));
        let (mut over, mut own) = ((last.1.0.permute(above), last.1.1.permute(above)), first);
        for v in 0..R - 2 {
            let next = sums::<V, NEIGHBOURS>(rows[v + 1]);
            rows[v] = self.0.lives(over, own.0, next.2);
            (over, own) = (own.1, next);
        }
        rows[R - 2] = self.0.lives(over, own.0, last.2);
        rows[R - 1] = self.0.lives(own.1, last.0, (first.2.0.permute(below), first.2.1.permute(below)));
    }
}

/// The next state of two rows, from the sums of three cells in each and in the rows beside them. The two share what they
/// know of each other.
#[inline(always)]
fn two_rows_of_life<V: Vector>([over, upper, lower, under]: [Sum<V>; 4], mut rows: [V; 2]) -> [V; 2] {
    if V::HAS_TERNARY {
        // These tables come from a SAT solver.
        let carried = V::ternary::<0x6A>(upper.0, lower.0, lower.1);
        let twos = V::ternary::<0xBE>(upper.1, lower.1, carried);
        let ones = V::ternary::<0x7C>(upper.0, lower.0, twos);
        let fours = V::ternary::<0xE4>(upper.1, lower.1, carried);
        for (row, outer) in rows.iter_mut().zip([over, under]) {
            let high = V::ternary::<0x9E>(twos, fours, outer.1);
            let low = V::ternary::<0xBC>(ones, outer.0, *row);
            *row = V::ternary::<0x26>(fours, high, V::ternary::<0x54>(*row, high, low));
        }
        return rows;
    }
    let (ones, carry) = half_add(upper.0, lower.0);
    let (twos, fours) = full_add(upper.1, lower.1, carry);
    for (row, outer) in rows.iter_mut().zip([over, under]) {
        // Nine cells make 3 or 4 with one two and some ones, or with two twos and no ones. A 4 needs a live cell.
        let one_or_two_twos = (twos | outer.1) ^ fours;
        let two_twos = twos & outer.1 ^ fours;
        *row = (ones ^ outer.0 | *row) & one_or_two_twos & (two_twos ^ (ones | outer.0));
    }
    rows
}

impl Step for Conway {
    #[inline(always)]
    fn step<V: Vector, const R: usize>(&self, window: &mut Window<V, R>) {
        let (above, below) = (&Window::<V, R>::LANE_ABOVE, &Window::<V, R>::LANE_BELOW);
        let Window(rows) = window;
        let (first, last) = (sums::<V, MOORE>(rows[0]).1, sums::<V, MOORE>(rows[R - 1]).1);
        let (mut over, mut upper) = ((last.0.permute(above), last.1.permute(above)), first);
        for pair in 0..R / 2 {
            let v = 2 * pair;
            let (lower, under) = match v + 2 == R {
                true => (last, (first.0.permute(below), first.1.permute(below))),
                false => (sums::<V, MOORE>(rows[v + 1]).1, sums::<V, MOORE>(rows[v + 2]).1),
            };
            [rows[v], rows[v + 1]] = two_rows_of_life([over, upper, lower, under], [rows[v], rows[v + 1]]);
            (over, upper) = (lower, under);
        }
    }
}

impl Step for &Tables {
    #[inline(always)]
    fn rotates<V: Vector>(&self) -> bool {
        false
    }

    #[inline(always)]
    fn step<V: Vector, const R: usize>(&self, Window(rows): &mut Window<V, R>) {
        let mut over = rows[R - 1].permute(&Window::<V, R>::LANE_ABOVE);
        let under_last = rows[0].permute(&Window::<V, R>::LANE_BELOW);
        for v in 0..R {
            let own = rows[v];
            rows[v] = self.step_row([over, own, if v + 1 < R { rows[v + 1] } else { under_last }]);
            over = own;
        }
    }
}
