//! From a description to its statements, by recursive descent.
//!
//! ```text
//! statement  = [ "table" ] declared "=" expression | expression
//!            | "input" declared { "," declared }
//!            | ( "output" | "register" ) declared [ "=" expression ] { "," … }
//!            | "next" name [ "[" expression "]" ] "=" expression
//! declared   = name [ ":" number ]
//! expression = operands joined by the operators of `precedence`
//! operand    = { "not" | "-" } primary { "[" expression [ ":" expression ] "]" }
//! primary    = name | number | "(" expression ")" | "[" expression { "," expression } "]"
//!            | "if" expression "then" expression "else" expression
//! ```
//!
//! A semicolon, a comma or a line break ends a statement, but a line goes on after an operator, inside
//! brackets, and around `then` and `else`.

use super::tokens::{self, Binary, Kind, Token};
use crate::CircuitError;
use crate::netlist::Operator;

/// The most bits that a name may be declared with.
const MAX_WIDTH: usize = 1024;
/// The most brackets and `if`s inside one another.
const MAX_DEPTH: usize = 500;
/// The most tokens in a description.
const MAX_TOKENS: usize = 500_000;
/// The precedence of the comparisons.
const COMPARING: u8 = 3;

/// What is done to a stack of values. A list of steps needs no recursion, however long its chains are.
#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Name,
    Number,
    Not,
    Negate,
    Binary(Binary),
    If,
    /// With whether the index is written as a number, and so can be held to the range.
    Index(bool),
    Slice,
    /// Of this many entries.
    Table(usize),
    /// Refuses for this cause, unless so many values on top are single bits.
    ExpectBits(usize, &'static str),
}

/// Its steps in postfix order, each with the token that an error points at.
pub type Expression<'a> = Vec<(Step, Token<'a>)>;

pub enum Role<'a> {
    /// A value without a name. The statement's name is then its first token.
    Bare,
    Definition,
    Input,
    Output,
    Register,
    /// With the index, for a register of a table.
    Next(Option<Expression<'a>>),
}

pub struct Statement<'a> {
    pub role: Role<'a>,
    pub name: Token<'a>,
    pub width: Option<usize>,
    pub value: Option<Expression<'a>>,
}

/// Whether the last value of these steps is written as a number.
pub fn is_number(steps: &Expression) -> bool {
    steps.last().is_some_and(|(step, _)| *step == Step::Number)
}

/// From loosest to tightest.
fn precedence(operator: Binary) -> u8 {
    use Binary::*;
    match operator {
        Bitwise(Operator::Or) => 0,
        Bitwise(Operator::Xor) => 1,
        Bitwise(Operator::And) => 2,
        Equal | Unequal | Less | AtMost | Greater | AtLeast => COMPARING,
        ShiftLeft | ShiftRight => 4,
        Add | Subtract => 5,
        Multiply | Divide | Remainder => 6,
    }
}

struct Parser<'a> {
    source: &'a str,
    token: Token<'a>,
    tokens_read: usize,
    open_brackets: usize,
    depth: usize,
    /// Of the expression that is being read.
    steps: Expression<'a>,
    statements: Vec<Statement<'a>>,
}

type Parsed<T = ()> = Result<T, CircuitError>;

pub fn parse(source: &str) -> Parsed<Vec<Statement<'_>>> {
    let mut parser = Parser {
        source,
        token: tokens::next(source, 0)?,
        tokens_read: 0,
        open_brackets: 0,
        depth: 0,
        steps: Vec::new(),
        statements: Vec::new(),
    };
    loop {
        match parser.token.kind {
            Kind::End if parser.statements.is_empty() => {
                return Err(parser.expected("an expression, such as `a xor b`"));
            }
            Kind::End => return Ok(parser.statements),
            Kind::Semicolon | Kind::Comma | Kind::LineBreak => _ = parser.advance()?,
            _ => parser.statement()?,
        }
    }
}

impl<'a> Parser<'a> {
    /// Moves on, and gives the token that is left behind.
    fn advance(&mut self) -> Parsed<Token<'a>> {
        let left = self.token;
        self.tokens_read += 1;
        if self.tokens_read > MAX_TOKENS {
            return Err(self
                .fault(left, "a description may have at most 500,000 words and signs")
                .past_limit());
        }
        self.token = tokens::next(self.source, left.end())?;
        if self.open_brackets > 0 || matches!(left.kind, Kind::Binary(_) | Kind::Not | Kind::Equals) {
            self.skip_line_breaks()?;
        }
        Ok(left)
    }

    fn skip_line_breaks(&mut self) -> Parsed {
        while self.token.kind == Kind::LineBreak {
            self.token = tokens::next(self.source, self.token.end())?;
        }
        Ok(())
    }

    /// Moves on if the token is of this kind.
    fn accept(&mut self, kind: Kind) -> Parsed<bool> {
        Ok(self.token.kind == kind && self.advance().map(|_| true)?)
    }

    fn next_kind(&self) -> Parsed<Kind> {
        Ok(tokens::next(self.source, self.token.end())?.kind)
    }

    fn fault(&self, token: Token, cause: impl AsRef<str>) -> CircuitError {
        CircuitError::new(self.source, token.at, cause)
    }

    fn expected(&self, what: &str) -> CircuitError {
        self.fault(self.token, format!("expected {what}, but found {}", self.token.mention()))
    }

    fn statement(&mut self) -> Parsed {
        let (first, second) = (self.token, self.next_kind()?);
        // Two names in a row mean nothing else, so anywhere else these are names like any other.
        let starts = |keywords: &[&str]| second == Kind::Name && keywords.iter().any(|word| first.is(word));
        if starts(&["input", "inputs"]) {
            self.list(|| Role::Input)?;
        } else if starts(&["output", "outputs"]) {
            self.list(|| Role::Output)?;
        } else if starts(&["register", "registers"]) {
            self.list(|| Role::Register)?;
        } else if starts(&["next"]) {
            self.advance()?;
            self.next_value()?;
        } else if starts(&["table"]) {
            self.advance()?;
            self.declaration(Role::Definition)?;
        } else if first.kind == Kind::Name && matches!(second, Kind::Equals | Kind::Colon) {
            self.declaration(Role::Definition)?;
        } else {
            let value = Some(self.whole(Self::any_expression)?);
            self.statements.push(Statement { role: Role::Bare, name: first, width: None, value });
        }
        match self.token.kind {
            Kind::Semicolon | Kind::Comma | Kind::LineBreak | Kind::End => Ok(()),
            Kind::Close | Kind::CloseSquare => Err(self.fault(self.token, "this bracket was never opened")),
            _ if self.statements.last().is_some_and(|last| last.value.is_none()) => {
                Err(self.expected("a comma"))
            }
            _ => Err(self.expected("an operator or a semicolon")),
        }
    }

    /// Starts on the keyword.
    fn list(&mut self, role: fn() -> Role<'a>) -> Parsed {
        loop {
            self.advance()?;
            self.skip_line_breaks()?;
            self.declaration(role())?;
            if self.token.kind != Kind::Comma {
                return Ok(());
            }
        }
    }

    fn declaration(&mut self, role: Role<'a>) -> Parsed {
        if self.token.kind != Kind::Name {
            return Err(self.expected("a name"));
        }
        let name = self.advance()?;
        let width = if self.accept(Kind::Colon)? { Some(self.width()?) } else { None };
        let value = match (&role, self.token.kind) {
            (Role::Input, Kind::Equals) => {
                return Err(self.fault(self.token, "an input gets its value when the circuit is run"));
            }
            (Role::Definition, _) | (_, Kind::Equals) => Some(self.assigned()?),
            _ => None,
        };
        self.statements.push(Statement { role, name, width, value });
        Ok(())
    }

    fn width(&mut self) -> Parsed<usize> {
        let width = tokens::number(self.token.text).map(|width| usize::try_from(width).unwrap_or(usize::MAX));
        match width {
            None | Some(0) => Err(self.expected("a width of 1 or more bits")),
            Some(width @ ..=MAX_WIDTH) => self.advance().map(|_| width),
            Some(_) => Err(self.fault(self.token, "a word may have at most 1,024 bits").past_limit()),
        }
    }

    fn next_value(&mut self) -> Parsed {
        let name = self.advance()?;
        let index = match self.token.kind {
            Kind::OpenSquare => {
                let index = self.whole(|this| this.bracketed(Kind::CloseSquare, Self::any_expression))?;
                Some(index)
            }
            _ => None,
        };
        let value = Some(self.assigned()?);
        self.statements.push(Statement { role: Role::Next(index), name, width: None, value });
        Ok(())
    }

    /// Starts on the equals sign.
    fn assigned(&mut self) -> Parsed<Expression<'a>> {
        if !self.accept(Kind::Equals)? {
            return Err(self.expected("`=`"));
        }
        self.whole(Self::any_expression)
    }

    fn whole(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed<Expression<'a>> {
        parse(self)?;
        Ok(std::mem::take(&mut self.steps))
    }

    /// An expression inside something else, or at the top.
    fn any_expression(&mut self) -> Parsed {
        if self.depth > MAX_DEPTH {
            let cause = format!("a circuit may have at most {MAX_DEPTH} brackets or ifs inside one another");
            return Err(self.fault(self.token, cause).past_limit());
        }
        self.depth += 1;
        self.expression(0)?;
        self.depth -= 1;
        Ok(())
    }

    /// Reads on while the operators are at least this tight, and tells whether that was a comparison.
    fn expression(&mut self, loosest: u8) -> Parsed<bool> {
        self.operand()?;
        let mut is_comparison = false;
        while let Kind::Binary(operator) = self.token.kind
            && precedence(operator) >= loosest
        {
            let (sign, compares) = (self.advance()?, precedence(operator) == COMPARING);
            if compares && is_comparison {
                return Err(self.fault(sign, "comparisons do not chain; write `a < b and b < c`"));
            }
            // `n & 1 == 0` would silently be `n & (1 == 0)`.
            if self.expression(precedence(operator) + 1)? || is_comparison {
                let cause = "this joins a word with a comparison, which binds tighter; add brackets";
                self.steps.push((Step::ExpectBits(2, cause), sign));
            }
            self.steps.push((Step::Binary(operator), sign));
            is_comparison = compares;
        }
        Ok(is_comparison)
    }

    fn operand(&mut self) -> Parsed {
        let mut prefixes = Vec::new();
        while matches!(self.token.kind, Kind::Not | Kind::Binary(Binary::Subtract)) {
            let sign = self.advance()?;
            prefixes.push((if sign.kind == Kind::Not { Step::Not } else { Step::Negate }, sign));
        }
        self.primary()?;
        while self.token.kind == Kind::OpenSquare {
            self.bracketed(Kind::CloseSquare, Self::subscript)?;
        }
        self.steps.extend(prefixes.into_iter().rev());
        Ok(())
    }

    fn primary(&mut self) -> Parsed {
        let starts_operand = |kind| {
            matches!(
                kind,
                Kind::Name | Kind::Number | Kind::Not | Kind::Open | Kind::Binary(Binary::Subtract)
            )
        };
        let step = match self.token.kind {
            Kind::Name if self.token.is("if") && starts_operand(self.next_kind()?) => return self.choice(),
            Kind::Name => Step::Name,
            Kind::Number => Step::Number,
            Kind::Open => return self.bracketed(Kind::Close, Self::any_expression),
            Kind::OpenSquare => return self.bracketed(Kind::CloseSquare, Self::entries),
            _ => return Err(self.expected("a name, a number, not or a bracket")),
        };
        let token = self.advance()?;
        self.steps.push((step, token));
        Ok(())
    }

    fn choice(&mut self) -> Parsed {
        let keyword = self.advance()?;
        self.any_expression()?;
        if let Some(&(Step::Not, sign)) = self.steps.last() {
            let cause = "this turns over every bit of a word; to test for 0, write `== 0`";
            self.steps.push((Step::ExpectBits(1, cause), sign));
        }
        for branch in ["then", "else"] {
            self.skip_line_breaks()?;
            if !self.token.is(branch) {
                return Err(self.expected(&format!("`{branch}`")));
            }
            self.advance()?;
            self.skip_line_breaks()?;
            self.any_expression()?;
        }
        self.steps.push((Step::If, keyword));
        Ok(())
    }

    fn subscript(&mut self) -> Parsed {
        let first = self.token;
        self.any_expression()?;
        let step = if self.accept(Kind::Colon)? {
            self.any_expression().map(|()| Step::Slice)?
        } else {
            Step::Index(is_number(&self.steps))
        };
        self.steps.push((step, first));
        Ok(())
    }

    fn entries(&mut self) -> Parsed {
        let first = self.token;
        for count in 1.. {
            self.any_expression()?;
            if !self.accept(Kind::Comma)? || self.token.kind == Kind::CloseSquare {
                self.steps.push((Step::Table(count), first));
                break;
            }
        }
        Ok(())
    }

    /// Starts on the opening bracket.
    fn bracketed(&mut self, closing: Kind, inside: fn(&mut Self) -> Parsed) -> Parsed {
        self.open_brackets += 1;
        let opening = self.advance()?;
        inside(self)?;
        self.open_brackets -= 1;
        match self.token.kind {
            kind if kind == closing => self.advance().map(drop),
            Kind::End | Kind::Semicolon => Err(self.fault(opening, "this bracket is never closed")),
            _ => Err(self.expected("an operator or a closing bracket")),
        }
    }
}
