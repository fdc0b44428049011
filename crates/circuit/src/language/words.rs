//! Arithmetic on words, as gates. A result has as many bits as it needs, so nothing overflows.

use num_bigint::BigUint;

use super::tokens::Binary;
use crate::logic::{FALSE, Logic, TRUE};
use crate::netlist::{Operator, Value};

/// The most bits in a value on its way to a name.
pub const MAX_BITS: usize = 4096;

/// A whole number in two's complement. Only a difference can be negative.
#[derive(Clone, Debug)]
pub struct Word {
    /// Lowest first. There is at least one.
    pub bits: Vec<Value>,
    /// What all the higher bits are, in arithmetic.
    sign: Value,
    /// What they are beside a wider word, bit by bit. It differs from the sign only after a `not`, so that
    /// `x & ~3` keeps the high bits of `x`, and yet `~x == y` compares two unsigned words.
    padding: Value,
}

impl Word {
    pub fn unsigned(bits: Vec<Value>) -> Self {
        Self { bits, sign: FALSE, padding: FALSE }
    }

    pub fn constant(number: &BigUint) -> Self {
        Self::unsigned((0..number.bits().max(1)).map(|bit| FALSE.negated_if(number.bit(bit))).collect())
    }

    pub fn zero() -> Self {
        Self::unsigned(vec![FALSE])
    }

    pub fn width(&self) -> usize {
        self.bits.len()
    }

    fn bit(&self, index: usize) -> Value {
        self.bits.get(index).copied().unwrap_or(self.sign)
    }

    fn padded_bit(&self, index: usize) -> Value {
        self.bits.get(index).copied().unwrap_or(self.padding)
    }

    fn is_signed(&self) -> bool {
        self.sign != FALSE
    }

    /// A word of this width, given each bit. The one after the last is the sign.
    fn from_fn(width: usize, mut bit: impl FnMut(usize) -> Value) -> Self {
        let (bits, sign) = ((0..width).map(&mut bit).collect(), bit(width));
        Self { bits, sign, padding: sign }
    }

    /// Two words joined bit by bit. It can be negative only if one of them can.
    fn zipped(&self, other: &Self, width: usize, mut join: impl FnMut(Value, Value) -> Value) -> Self {
        let word = Self::from_fn(width, |index| join(self.padded_bit(index), other.padded_bit(index)));
        if self.is_signed() || other.is_signed() { word } else { Self { sign: FALSE, ..word } }
    }

    /// Its lowest bits, as an unsigned word.
    pub fn cut(&self, width: usize) -> Self {
        Self::unsigned((0..width).map(|index| self.padded_bit(index)).collect())
    }

    /// With every bit turned over. The opposite of a truth value stays one bit, beside any word.
    pub fn inverted(&self, is_truth_value: bool) -> Self {
        let bits = self.bits.iter().map(|&bit| !bit).collect();
        match is_truth_value {
            true => Self::unsigned(bits),
            false => Self { bits, sign: self.sign.negated_if(self.is_signed()), padding: !self.padding },
        }
    }

    pub fn is_constant(&self) -> bool {
        self.bits.iter().all(|bit| bit.node == FALSE.node)
    }

    /// The value of its bits if they are constant, or the largest `usize` if it is larger.
    pub fn as_index(&self) -> Option<usize> {
        let value = |higher: usize, &bit: &Value| higher.saturating_mul(2) | usize::from(bit == TRUE);
        self.is_constant().then(|| self.bits.iter().rev().fold(0, value))
    }

    /// Whether it is a constant that a word of this width cannot hold.
    pub fn is_too_large_for(&self, width: usize) -> bool {
        self.is_constant() && !self.is_signed() && self.bits.iter().skip(width).any(|&bit| bit == TRUE)
    }

    fn shifted_left(&self, by: usize) -> Self {
        Self::from_fn(self.width() + by, |index| index.checked_sub(by).map_or(FALSE, |index| self.bit(index)))
    }

    fn shifted_right(&self, by: usize) -> Self {
        Self::from_fn(self.width().saturating_sub(by).max(1), |index| self.bit(index.saturating_add(by)))
    }
}

/// What a bit of a shift's distance is worth.
fn weight(bit: usize) -> usize {
    1 << bit.min(MAX_BITS.ilog2() as usize + 1)
}

impl Logic {
    pub fn is_nonzero(&mut self, word: &Word) -> Value {
        word.bits.iter().fold(word.sign, |any, &bit| self.or(any, bit))
    }

    pub fn choose_word(&mut self, condition: Value, when_true: &Word, when_false: &Word) -> Word {
        let width = when_true.width().max(when_false.width());
        self.spend(width);
        when_true.zipped(when_false, width, |first, second| self.choose(condition, first, second))
    }

    fn bitwise(&mut self, operator: Operator, a: &Word, b: &Word) -> Word {
        let masks = [a, b].into_iter().filter(|word| operator == Operator::And && word.padding == FALSE);
        let width = masks.map(Word::width).min().unwrap_or(a.width().max(b.width()));
        a.zipped(b, width, |a, b| self.gate(operator, a, b))
    }

    /// `a + b` or `a - b`, to this many bits and one more for the sign.
    fn ripple(&mut self, a: &Word, b: &Word, subtracts: bool, width: usize) -> Word {
        let mut carry = FALSE.negated_if(subtracts);
        Word::from_fn(width, |index| {
            let (a, b) = (a.bit(index), b.bit(index).negated_if(subtracts));
            let odd = self.xor(a, b);
            let sum = self.xor(odd, carry);
            let (both, passed_on) = (self.and(a, b), self.and(odd, carry));
            carry = self.or(both, passed_on);
            sum
        })
    }

    pub fn difference(&mut self, a: &Word, b: &Word) -> Word {
        let width = a.width().max(b.width()) + usize::from(a.is_signed() || b.is_signed());
        self.ripple(a, b, true, width)
    }

    fn product(&mut self, a: &Word, b: &Word) -> Word {
        let is_signed = a.is_signed() || b.is_signed();
        let width = a.width() + b.width() + usize::from(is_signed);
        let (mut low, mut high) = (Vec::new(), Word::zero());
        // Each row finishes one bit. The one after the last is the sign.
        for row in 0..=width {
            if b.bit(row) != FALSE && !self.is_exhausted() {
                let term = Word::from_fn(a.width(), |index| self.and(a.bit(index), b.bit(row)));
                high = self.ripple(&high, &term, false, a.width() + 1);
            }
            low.push(high.bit(0));
            high = high.shifted_right(1);
        }
        Word::from_fn(width, |index| low[index])
    }

    /// The quotient and the remainder, by long division. Dividing by 0 gives all ones, and leaves `a`.
    fn divided(&mut self, a: &Word, b: &Word) -> [Word; 2] {
        let (b, mut quotient, mut rest) = (b.cut(b.width()), a.bits.clone(), Vec::new());
        let kept = if b.as_index().is_some_and(|divisor| divisor > 0) { b.width() } else { a.width() };
        for index in (0..a.width()).rev() {
            if self.is_exhausted() {
                break;
            }
            rest.insert(0, a.bits[index]);
            let before = Word::unsigned(rest);
            let less = self.difference(&before, &b);
            quotient[index] = !less.sign;
            rest = self.choose_word(less.sign, &before, &less).cut(before.width().min(kept)).bits;
        }
        [Word::unsigned(quotient), Word::unsigned(rest).cut(kept.min(a.width()))]
    }

    /// From the highest bit down, so that tests of one word against several constants share their gates.
    pub fn are_equal(&mut self, a: &Word, b: &Word) -> Value {
        (0..=a.width().max(b.width())).rev().fold(TRUE, |so_far, index| {
            let differs = self.xor(a.bit(index), b.bit(index));
            self.and(so_far, !differs)
        })
    }

    /// One stage for each bit of the distance. It stops once the word is too wide to be accepted.
    pub fn shift(&mut self, word: &Word, distance: &Word, is_left: bool) -> Word {
        let mut word = Word { padding: word.sign, ..word.clone() };
        for (index, &bit) in distance.bits.iter().enumerate().rev() {
            if bit == FALSE || word.width() > MAX_BITS || self.is_exhausted() {
                continue;
            }
            let moved =
                if is_left { word.shifted_left(weight(index)) } else { word.shifted_right(weight(index)) };
            word = if bit == TRUE { moved } else { self.choose_word(bit, &moved, &word) };
        }
        word
    }

    /// An entry of a table, or 0 past its end. Each bit of the index halves the candidates.
    pub fn entry(&mut self, mut entries: Vec<Word>, index: &Word) -> Word {
        let zero = Word::zero();
        for &bit in &index.bits {
            let pairs = entries.chunks(2);
            entries =
                pairs.map(|pair| self.choose_word(bit, pair.get(1).unwrap_or(&zero), &pair[0])).collect();
        }
        entries.swap_remove(0)
    }

    pub fn apply(&mut self, operator: Binary, a: &Word, b: &Word) -> Word {
        let truth = match operator {
            Binary::Bitwise(operator) => return self.bitwise(operator, a, b),
            Binary::Add => return self.ripple(a, b, false, a.width().max(b.width()) + 1),
            Binary::Subtract => return self.difference(a, b),
            Binary::Multiply => return self.product(a, b),
            Binary::Divide | Binary::Remainder => {
                let [quotient, remainder] = self.divided(a, b);
                return if operator == Binary::Divide { quotient } else { remainder };
            }
            Binary::ShiftLeft => return self.shift(a, b, true),
            Binary::ShiftRight => return self.shift(a, b, false),
            Binary::Equal => self.are_equal(a, b),
            Binary::Unequal => !self.are_equal(a, b),
            Binary::Less => self.difference(a, b).sign,
            Binary::AtLeast => !self.difference(a, b).sign,
            Binary::Greater => self.difference(b, a).sign,
            Binary::AtMost => !self.difference(b, a).sign,
        };
        Word::unsigned(vec![truth])
    }
}
