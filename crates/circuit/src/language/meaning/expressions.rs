//! The value of an expression, as gates.

use super::{Meaning, Meant, Origin, Thing};
use crate::language::parser::{Expression, Step};
use crate::language::tokens::{self, Token};
use crate::language::words::{MAX_BITS, Word};
use crate::netlist::Value;
use crate::numbers::stem;

impl<'a> Meaning<'a> {
    pub(super) fn check_index(&self, token: Token, index: &Word, indexed: &Thing) -> Meant {
        let (count, what) = match indexed {
            Thing::Word(word) => (word.width(), "bits"),
            Thing::Table(entries) => (entries.len(), "entries"),
        };
        match index.as_index() {
            Some(index) if index >= count => Err(self
                .fault(token, format!("this is past the end: the {what} are numbered 0 to {}", count - 1))),
            _ => Ok(()),
        }
    }

    /// The word and the bit that a name such as `a3` stands for.
    fn bit_named(&self, name: &str) -> Option<(usize, Value)> {
        let (place, digits) = (*self.places.get(stem(name))?, &name[stem(name).len()..]);
        let Thing::Word(word) = &self.bindings[place].thing else { return None };
        word.bits.get(digits.parse::<usize>().ok()?).filter(|_| word.width() > 1).map(|&bit| (place, bit))
    }

    fn look_up(&mut self, name: Token<'a>) -> Meant<Thing> {
        let (place, thing) = match (self.places.get(name.text), self.bit_named(name.text)) {
            (Some(&place), _) => (place, self.bindings[place].thing.clone()),
            (None, Some((place, bit))) => {
                self.read_as_bits.insert(name.text);
                (place, Thing::Word(Word::unsigned(vec![bit])))
            }
            (None, None) => return self.add_input(name, 1, false).and_then(|()| self.look_up(name)),
        };
        let binding = &mut self.bindings[place];
        binding.is_used |= binding.origin == Origin::Defined;
        Ok(thing)
    }

    fn word(&self, thing: Thing, token: Token) -> Meant<Word> {
        match thing {
            Thing::Word(word) => Ok(word),
            Thing::Table(_) => Err(self.fault(token, "a table is not a number; pick an entry, as in `t[i]`")),
        }
    }

    pub(super) fn evaluate_word(&mut self, expression: &Expression<'a>) -> Meant<Word> {
        let thing = self.evaluate(expression)?;
        self.word(thing, expression[0].1)
    }

    pub(super) fn evaluate(&mut self, expression: &Expression<'a>) -> Meant<Thing> {
        let mut stack = Vec::new();
        for &(step, token) in expression {
            let Some(thing) = self.step(step, token, &mut stack)? else { continue };
            if thing.words().iter().any(|word| word.width() > MAX_BITS) {
                let cause = "this could have more than 4,096 bits; take a slice of an operand";
                return Err(self.fault(token, cause).past_limit());
            }
            self.logic.spend(thing.bit_count());
            self.check_count(token, 0, "")?;
            stack.push(thing);
        }
        Ok(stack.pop().expect("an expression has a value"))
    }

    /// Takes a step's operands from the stack, and gives its result if it has one.
    fn step(&mut self, step: Step, token: Token<'a>, stack: &mut Vec<Thing>) -> Meant<Option<Thing>> {
        let count = match step {
            Step::Name | Step::Number | Step::ExpectBits(..) => 0,
            Step::Not | Step::Negate | Step::Index(_) => 1,
            Step::Binary(_) => 2,
            Step::If | Step::Slice => 3,
            Step::Table(count) => count,
        };
        let operands = stack.drain(stack.len() - count..).map(|thing| self.word(thing, token));
        let operands = operands.collect::<Meant<Vec<_>>>()?;
        let word = match step {
            Step::Name => return self.look_up(token).map(Some),
            Step::Table(_) => return Ok(Some(Thing::Table(operands))),
            Step::ExpectBits(count, cause) => {
                let are_bits = stack.iter().rev().take(count).all(|thing| thing.bit_count() == 1);
                return if are_bits { Ok(None) } else { Err(self.fault(token, cause)) };
            }
            Step::Number => Word::constant(&tokens::number(token.text).expect("it was read as a number")),
            Step::Not => operands[0].inverted(operands[0].width() == 1 && token.text != "~"),
            Step::Negate => self.logic.difference(&Word::zero(), &operands[0]),
            Step::Binary(operator) => self.logic.apply(operator, &operands[0], &operands[1]),
            Step::If => {
                let condition = self.logic.is_nonzero(&operands[0]);
                self.logic.choose_word(condition, &operands[1], &operands[2])
            }
            Step::Index(is_written) => {
                let thing = stack.pop().expect("something is indexed");
                if is_written {
                    self.check_index(token, &operands[0], &thing)?;
                }
                match thing {
                    Thing::Table(entries) => self.logic.entry(entries, &operands[0]),
                    Thing::Word(word) => {
                        self.logic.shift(&word.cut(word.width()), &operands[0], false).cut(1)
                    }
                }
            }
            Step::Slice => self.slice(&operands, token)?,
        };
        Ok(Some(Thing::Word(word)))
    }

    /// Of a word, its highest bit and its lowest.
    fn slice(&self, operands: &[Word], token: Token) -> Meant<Word> {
        self.check_index(token, &operands[1], &Thing::Word(operands[0].clone()))?;
        match (operands[1].as_index(), operands[2].as_index()) {
            (Some(high), Some(low)) if low <= high => {
                Ok(Word::unsigned(operands[0].bits[low..=high].to_vec()))
            }
            (Some(_), Some(_)) => {
                Err(self.fault(token, "a slice names its highest bit first, as in `a[7:4]`"))
            }
            _ => Err(self.fault(token, "the ends of a slice must be constants; shift the word instead")),
        }
    }
}
