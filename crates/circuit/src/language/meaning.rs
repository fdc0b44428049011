//! From statements to a [`Netlist`]: what each name stands for, and which are shown.
//!
//! Inputs are declared first, and `next` values are worked out last, so those may stand anywhere. Everything
//! else must come before its uses.

use rustc_hash::{FxHashMap, FxHashSet};

use super::parser::{Expression, Role, Statement, Step, is_number};
use super::tokens::{self, Token, quoted};
use super::words::{MAX_BITS, Word};
use crate::logic::{FALSE, Logic, TRUE};
use crate::netlist::{Labelled, Netlist, Value, too_many};
use crate::numbers::stem;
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

/// The label of each bit of these things. The bits of `a` are `a0`, `a1` and so on, or `a[0]` where that could
/// be misread. The entries of a table `m` are `m0`, `m1` and so on, or else `m[0]`.
fn labelled(bindings: &[&Binding]) -> Vec<Labelled> {
    let stems = bindings.iter().filter(|binding| stem(binding.name) != binding.name);
    let stems: FxHashSet<_> = stems.map(|binding| stem(binding.name)).collect();
    let part = |name: &str, index: usize| match stem(name) == name && !stems.contains(name) {
        true => format!("{name}{index}"),
        false => format!("{name}[{index}]"),
    };
    let mut labels = Vec::new();
    for Binding { name, thing, .. } in bindings {
        for (entry, word) in thing.words().iter().enumerate() {
            let name = if matches!(thing, Thing::Table(_)) { part(name, entry) } else { (*name).to_owned() };
            match word.bits[..] {
                [bit] => labels.push((name, bit)),
                _ => {
                    labels.extend(word.bits.iter().enumerate().map(|(index, &bit)| (part(&name, index), bit)))
                }
            }
        }
    }
    labels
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

    fn check_index(&self, token: Token, index: &Word, indexed: &Thing) -> Meant {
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

    fn evaluate_word(&mut self, expression: &Expression<'a>) -> Meant<Word> {
        let thing = self.evaluate(expression)?;
        self.word(thing, expression[0].1)
    }

    fn evaluate(&mut self, expression: &Expression<'a>) -> Meant<Thing> {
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

    /// Those that `output` lists, or else the registers and the words that nothing uses.
    fn outputs(&self, statements: &[Statement]) -> Meant<Vec<&Binding<'a>>> {
        let (mut outputs, mut listed) = (Vec::new(), FxHashSet::default());
        for Statement { name, width, .. } in statements.iter().filter(|it| matches!(it.role, Role::Output)) {
            let binding = self.places.get(name.text).map(|&place| &self.bindings[place]);
            let Some(binding) = binding.filter(|it| it.origin != Origin::Input { is_declared: false }) else {
                return self.refuse(*name, "is not defined");
            };
            let own_width = binding.thing.words()[0].width();
            if width.is_some_and(|width| width != own_width) {
                return self.refuse(
                    *name,
                    &format!("has a width of {own_width}; give the width where it is defined"),
                );
            }
            if !listed.insert(name.text) {
                return self.refuse(*name, "is listed twice");
            }
            outputs.push(binding);
        }
        if outputs.is_empty() {
            outputs.extend(self.bindings.iter().filter(|binding| match binding.origin {
                Origin::Defined => !binding.is_used && matches!(binding.thing, Thing::Word(_)),
                Origin::Register { .. } => true,
                Origin::Input { .. } => false,
            }));
        }
        let end = CircuitError::new(self.source, self.source.len(), "the circuit has no output");
        if outputs.iter().map(|output| output.thing.bit_count()).sum::<usize>() > Circuit::GATE_LIMIT {
            return Err(CircuitError::general(too_many("bits of output")).past_limit());
        }
        if outputs.is_empty() { Err(end) } else { Ok(outputs) }
    }

    fn finish(self, statements: &[Statement]) -> Meant<Netlist> {
        let those = |is_wanted: fn(Origin) -> bool| {
            labelled(&self.bindings.iter().filter(|binding| is_wanted(binding.origin)).collect::<Vec<_>>())
        };
        Ok(Netlist {
            inputs: those(|origin| matches!(origin, Origin::Input { .. })),
            state: those(|origin| matches!(origin, Origin::Register { .. })),
            outputs: labelled(&self.outputs(statements)?),
            has_words: statements.iter().any(|it| it.width.is_some() || matches!(it.role, Role::Register)),
            ..self.logic.netlist
        })
    }
}
