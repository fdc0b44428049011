//! From statements to a [`Netlist`]: what each name stands for.
//!
//! Inputs are declared first, and `next` values are worked out last, so those may stand anywhere. Everything
//! else must come before its uses.

mod expressions;
mod shown;

use rustc_hash::{FxHashMap, FxHashSet};

use super::parser::{Expression, Role, Statement, is_number};
use super::tokens::{Token, quoted};
use super::words::Word;
use crate::logic::{FALSE, Logic, TRUE};
use crate::netlist::{Netlist, Value, too_many};
use crate::{Circuit, CircuitError};

/// The name of a bare expression.
const BARE: &str = "out";

#[derive(Clone)]
enum Thing {
    Word(Word),
    Table(Vec<Word>),
}

impl Thing {
    fn words(&self) -> &[Word] {
        match self {
            Self::Word(word) => std::slice::from_ref(word),
            Self::Table(entries) => entries,
        }
    }

    fn map(&self, mut change: impl FnMut(&Word) -> Word) -> Self {
        match self {
            Self::Word(word) => Self::Word(change(word)),
            Self::Table(entries) => Self::Table(entries.iter().map(change).collect()),
        }
    }

    fn bit_count(&self) -> usize {
        self.words().iter().map(Word::width).sum()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Defined,
    /// By a statement, or else by its first use.
    Input {
        is_declared: bool,
    },
    /// With the place of its first bit among the netlist's registers.
    Register {
        first: usize,
    },
}

struct Binding<'a> {
    name: &'a str,
    origin: Origin,
    thing: Thing,
    /// Whether something reads it. For a register, whether it has its `next`.
    is_used: bool,
}

struct Meaning<'a> {
    source: &'a str,
    logic: Logic,
    bindings: Vec<Binding<'a>>,
    places: FxHashMap<&'a str, usize>,
    /// Names such as `a0` that have been taken for a bit of a word.
    read_as_bits: FxHashSet<&'a str>,
    input_bits: usize,
    /// True in tick 0 only. It is made when a register starts from something that is not a constant.
    is_first_tick: Option<Value>,
}

type Meant<T = ()> = Result<T, CircuitError>;

pub fn of(source: &str, statements: &[Statement]) -> Meant<Netlist> {
    let mut meaning = Meaning {
        source,
        logic: Logic::new(),
        bindings: Vec::new(),
        places: FxHashMap::default(),
        read_as_bits: FxHashSet::default(),
        input_bits: 0,
        is_first_tick: None,
    };
    for Statement { name, width, .. } in statements.iter().filter(|it| matches!(it.role, Role::Input)) {
        meaning.add_input(*name, width.unwrap_or(1), true)?;
    }
    for statement in statements {
        match (&statement.role, &statement.value) {
            (Role::Bare | Role::Definition | Role::Output, Some(value)) => {
                meaning.define(statement, value)?
            }
            (Role::Register, _) => meaning.add_register(statement)?,
            _ => {}
        }
    }
    for statement in statements {
        if let (Role::Next(index), Some(value)) = (&statement.role, &statement.value) {
            meaning.set_next(statement.name, index.as_ref(), value)?;
        }
    }
    meaning.finish(statements)
}

impl<'a> Meaning<'a> {
    fn fault(&self, token: Token, cause: impl AsRef<str>) -> CircuitError {
        CircuitError::new(self.source, token.at, cause)
    }

    /// A fault that is told of the token itself.
    fn refuse<T>(&self, token: Token, cause: &str) -> Meant<T> {
        Err(self.fault(token, format!("{} {cause}", token.mention())))
    }

    fn check_count(&self, token: Token, count: usize, what: &str) -> Meant {
        if self.logic.is_exhausted() {
            let cause = format!("{}, and this is too large to simplify", too_many("gates"));
            return Err(self.fault(token, cause).past_limit());
        }
        if count > Circuit::GATE_LIMIT { Err(self.fault(token, too_many(what)).past_limit()) } else { Ok(()) }
    }

    fn bind(&mut self, token: Token, name: &'a str, origin: Origin, thing: Thing) -> Meant {
        let earlier = self.places.insert(name, self.bindings.len()).map(|place| self.bindings[place].origin);
        let cause = match earlier {
            None if !self.read_as_bits.contains(name) => {
                self.logic.spend(thing.bit_count());
                self.bindings.push(Binding { name, origin, thing, is_used: false });
                return self.check_count(token, 0, "");
            }
            _ if token.text != name => format!("this needs a name, as in `x = …`, because `{BARE}` is taken"),
            None | Some(Origin::Input { is_declared: false }) => {
                format!("{} is used before it is defined, and only a register can close a loop", quoted(name))
            }
            Some(Origin::Register { .. }) if origin == Origin::Defined => {
                format!("{} is a register; write `next` before it", quoted(name))
            }
            Some(_) => format!("{} is defined twice", quoted(name)),
        };
        Err(self.fault(token, cause))
    }

    fn add_input(&mut self, name: Token<'a>, width: usize, is_declared: bool) -> Meant {
        self.input_bits += width;
        self.check_count(name, self.input_bits, "bits of input")?;
        let word = Word::unsigned((0..width).map(|_| self.logic.input()).collect());
        self.bind(name, name.text, Origin::Input { is_declared }, Thing::Word(word))
    }

    /// A value as a name holds it: unsigned, and of the width that was declared, if any.
    fn fitted(&mut self, Statement { name, width, .. }: &Statement, thing: &Thing) -> Meant<Thing> {
        self.logic.spend(thing.words().len() * width.unwrap_or(0));
        self.check_count(*name, 0, "")?;
        Ok(thing.map(|word| word.cut(width.unwrap_or(word.width()))))
    }

    /// Refuses a number that is written out as the start of a register, or an entry of a table, and does not fit.
    fn check_constants(&self, statement: &Statement, thing: &Thing) -> Meant {
        match statement.width.filter(|&width| thing.words().iter().any(|word| word.is_too_large_for(width))) {
            Some(width) => {
                self.refuse(statement.name, &format!("is given a number of more than {width} bits"))
            }
            None => Ok(()),
        }
    }

    fn define(&mut self, statement: &Statement<'a>, value: &Expression<'a>) -> Meant {
        let name = if matches!(statement.role, Role::Bare) { BARE } else { statement.name.text };
        let thing = self.evaluate(value)?;
        if matches!(thing, Thing::Table(_)) {
            self.check_constants(statement, &thing)?;
        }
        let thing = self.fitted(statement, &thing)?;
        if let Thing::Word(Word { bits, .. }) = &thing {
            for (index, &bit) in bits.iter().enumerate() {
                let label = || if bits.len() == 1 { name.to_owned() } else { format!("{name}[{index}]") };
                self.logic.netlist.names.entry(bit).or_insert_with(label);
            }
        }
        self.bind(statement.name, name, Origin::Defined, thing)
    }

    fn add_register(&mut self, statement: &Statement<'a>) -> Meant {
        let (name, width) = (statement.name, statement.width.unwrap_or(1));
        let start = match &statement.value {
            Some(value) => self.evaluate(value)?,
            None => Thing::Word(Word::zero()),
        };
        if statement.width.is_none() && start.words().iter().any(|word| word.width() > 1) {
            return self.refuse(name, &format!("needs a width, as in `{}:8`", name.text));
        }
        self.check_constants(statement, &start)?;
        let count = self.logic.netlist.registers.len() + start.words().len() * width;
        self.check_count(name, count, "bits in registers")?;

        let is_constant = start.words().iter().all(|word| word.cut(width).is_constant());
        if !is_constant && self.is_first_tick.is_none() {
            self.is_first_tick = Some(self.logic.register(true));
            self.logic.netlist.registers.last_mut().expect("it was just added").next = FALSE;
        }
        let (logic, is_first_tick) = (&mut self.logic, self.is_first_tick.unwrap_or(FALSE));
        let first = logic.netlist.registers.len();
        let mut bit_from = |start: Value| {
            let stored = logic.register(start == TRUE);
            let loaded = if start == TRUE { FALSE } else { logic.and(start, is_first_tick) };
            let value = logic.or(stored, loaded);
            logic.netlist.registers.last_mut().expect("it was just added").next = value;
            value
        };
        let thing =
            start.map(|word| Word::unsigned(word.cut(width).bits.into_iter().map(&mut bit_from).collect()));
        self.bind(name, name.text, Origin::Register { first }, thing)
    }

    fn set_next(&mut self, name: Token<'a>, index: Option<&Expression<'a>>, value: &Expression<'a>) -> Meant {
        let place = self.places.get(name.text).copied();
        let Some((place, Origin::Register { first })) = place.map(|at| (at, self.bindings[at].origin)) else {
            return self.refuse(
                name,
                &format!("is not a register; declare it, as in `register {}:8 = 0`", name.text),
            );
        };
        let is_given = std::mem::replace(&mut self.bindings[place].is_used, true);
        let held = self.bindings[place].thing.clone();
        let is_written = index.is_some_and(is_number);
        let (count, width) = (held.words().len(), held.words()[0].width());
        let index = match (&held, index) {
            (Thing::Word(_), None) if is_given => return self.refuse(name, "has two `next` values"),
            (Thing::Word(_), None) => Word::zero(),
            (Thing::Word(_), Some(_)) => {
                return self.refuse(name, "is not a table, and takes its value whole");
            }
            (Thing::Table(_), None) => return self.refuse(name, "is a table; say which entry changes"),
            (Thing::Table(_), Some(index)) => self.evaluate_word(index)?,
        };
        if is_written {
            self.check_index(name, &index, &held)?;
        }
        let (index, value) = (index.cut(index.width()), self.evaluate_word(value)?.cut(width));
        for entry in 0..count {
            let is_chosen = self.logic.are_equal(&index, &Word::constant(&entry.into()));
            for (register, &bit) in (first + entry * width..).zip(&value.bits) {
                let otherwise = self.logic.netlist.registers[register].next;
                self.logic.netlist.registers[register].next = self.logic.choose(is_chosen, bit, otherwise);
            }
        }
        self.check_count(name, 0, "")
    }
}
