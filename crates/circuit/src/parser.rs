//! From a description to a [`Netlist`], by recursive descent.
//!
//! ```text
//! statement  = name "=" expression | expression | "output" name { "," name }
//! expression = operands joined by "and", which binds tightest, "xor" and "or"
//! operand    = { "not" } ( name | "0" | "1" | "(" expression ")" )
//! ```
//!
//! A semicolon, a comma or a line break ends a statement, but a line goes on after an operator or
//! inside brackets.

use std::collections::HashSet;

use crate::netlist::{Netlist, Node, Operator, Value};
use crate::tokens::{self, Kind, Token, quoted};
use crate::{Circuit, CircuitError};

const LOOSEST_FIRST: [Operator; 3] = [Operator::Or, Operator::Xor, Operator::And];
/// The name of a bare expression.
const BARE: &str = "out";

struct Parser<'a> {
    source: &'a str,
    token: Token<'a>,
    netlist: Netlist,
    gates: usize,
    open_brackets: usize,
    used: HashSet<&'a str>,
    /// The names in `output` statements.
    listed: Vec<Token<'a>>,
}

pub fn parse(source: &str) -> Result<Netlist, CircuitError> {
    let mut parser = Parser {
        source,
        token: tokens::next(source, 0)?,
        netlist: Netlist::default(),
        gates: 0,
        open_brackets: 0,
        used: HashSet::new(),
        listed: Vec::new(),
    };
    loop {
        match parser.token.kind {
            Kind::End => return parser.finish(),
            Kind::Semicolon | Kind::Comma | Kind::LineBreak => _ = parser.advance()?,
            _ => parser.statement()?,
        }
    }
}

impl<'a> Parser<'a> {
    /// Moves on, and gives the token that is left behind.
    fn advance(&mut self) -> Result<Token<'a>, CircuitError> {
        let left = self.token;
        let goes_on =
            self.open_brackets > 0 || matches!(left.kind, Kind::Binary(_) | Kind::Not | Kind::Equals);
        self.token = tokens::next(self.source, left.end())?;
        while goes_on && self.token.kind == Kind::LineBreak {
            self.token = tokens::next(self.source, self.token.end())?;
        }
        Ok(left)
    }

    fn next_kind(&self) -> Result<Kind, CircuitError> {
        Ok(tokens::next(self.source, self.token.end())?.kind)
    }

    fn fault(&self, token: Token, cause: impl AsRef<str>) -> CircuitError {
        CircuitError::new(self.source, token.at, cause)
    }

    fn expected(&self, what: &str) -> CircuitError {
        self.fault(self.token, format!("expected {what}, but found {}", self.token.mention()))
    }

    fn check_limit(&self, count: usize, what: &str) -> Result<(), CircuitError> {
        if count <= Circuit::MAX_GATES {
            return Ok(());
        }
        let cause = format!("a circuit may have at most {} {what}", Circuit::MAX_GATES);
        Err(self.fault(self.token, cause).past_limit())
    }

    fn pass_gate(&mut self) -> Result<(), CircuitError> {
        self.gates += 1;
        self.check_limit(self.gates, "gates")?;
        self.advance().map(drop)
    }

    fn statement(&mut self) -> Result<(), CircuitError> {
        // Anywhere else, `output` is a name like any other.
        let is_list = ["output", "outputs"].contains(&self.token.text.to_ascii_lowercase().as_str())
            && self.next_kind()? == Kind::Name;
        let follower = if is_list {
            self.output_list()?;
            "a comma"
        } else {
            self.definition()?;
            "and, or, xor or a semicolon"
        };
        match self.token.kind {
            Kind::Semicolon | Kind::Comma | Kind::LineBreak | Kind::End => Ok(()),
            Kind::Close => Err(self.fault(self.token, "this bracket was never opened")),
            _ => Err(self.expected(follower)),
        }
    }

    fn output_list(&mut self) -> Result<(), CircuitError> {
        loop {
            self.advance()?;
            if self.token.kind != Kind::Name {
                return Err(self.expected("the name of an output"));
            }
            self.check_limit(self.listed.len() + 1, "outputs")?;
            let name = self.advance()?;
            self.listed.push(name);
            if self.token.kind != Kind::Comma {
                return Ok(());
            }
        }
    }

    fn definition(&mut self) -> Result<(), CircuitError> {
        self.check_limit(self.netlist.names.len() + 1, "named values")?;
        let first = self.token;
        let is_named = first.kind == Kind::Name && self.next_kind()? == Kind::Equals;
        if is_named {
            self.advance()?;
            self.advance()?;
        }
        let name = if is_named { first.text } else { BARE };
        let value = self.expression(0)?;
        let cause = match (is_named, self.netlist.named(name).is_some(), self.used.contains(name)) {
            (_, false, false) => {
                self.netlist.names.push((name.to_owned(), value));
                return Ok(());
            }
            (false, ..) => format!("this needs a name, as in `x = …`, because `{BARE}` is taken"),
            (true, true, _) => format!("{} is defined twice", quoted(name)),
            (true, false, _) => {
                format!("{} is used before it is defined, and a circuit has no loops", quoted(name))
            }
        };
        Err(self.fault(first, cause))
    }

    fn expression(&mut self, level: usize) -> Result<Value, CircuitError> {
        let Some(&operator) = LOOSEST_FIRST.get(level) else { return self.operand() };
        let mut left = self.expression(level + 1)?;
        while self.token.kind == Kind::Binary(operator) {
            self.pass_gate()?;
            let right = self.expression(level + 1)?;
            left = self.netlist.add(Node::Gate(operator, [left.min(right), left.max(right)]));
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Value, CircuitError> {
        let mut negated = false;
        while self.token.kind == Kind::Not {
            self.pass_gate()?;
            negated = !negated;
        }
        let Token { kind, text, .. } = self.token;
        let value = match kind {
            Kind::Name => {
                self.used.insert(text);
                self.netlist.named(text).unwrap_or_else(|| self.netlist.add(Node::Input(text.to_owned())))
            }
            Kind::Constant(value) => self.netlist.add(Node::Constant(value)),
            Kind::Open => self.bracketed()?,
            _ => return Err(self.expected("a name, 0, 1, not or a bracket")),
        };
        self.advance()?;
        Ok(if negated { !value } else { value })
    }

    /// Stops on the closing bracket.
    fn bracketed(&mut self) -> Result<Value, CircuitError> {
        self.open_brackets += 1;
        self.check_limit(self.open_brackets, "brackets inside one another")?;
        let opening = self.advance()?;
        let value = self.expression(0)?;
        self.open_brackets -= 1;
        match self.token.kind {
            Kind::Close => Ok(value),
            Kind::End | Kind::Semicolon => Err(self.fault(opening, "this bracket is never closed")),
            _ => Err(self.expected("and, or, xor or a closing bracket")),
        }
    }

    fn finish(mut self) -> Result<Netlist, CircuitError> {
        let mut outputs: Vec<(String, Value)> = Vec::new();
        for &token in &self.listed {
            let fault = |cause| self.fault(token, format!("{} {cause}", token.mention()));
            let value = self.netlist.named(token.text).ok_or_else(|| fault("is not defined"))?;
            if outputs.iter().any(|(name, _)| name == token.text) {
                return Err(fault("is listed twice"));
            }
            outputs.push((token.text.to_owned(), value));
        }
        if outputs.is_empty() {
            outputs
                .extend(self.netlist.names.iter().filter(|(name, _)| !self.used.contains(&**name)).cloned());
        }
        if outputs.is_empty() {
            return Err(self.expected("an expression, such as `a xor b`"));
        }
        self.netlist.outputs = outputs;
        Ok(self.netlist)
    }
}
