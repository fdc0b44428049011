//! The words and signs of a description.

use num_bigint::BigUint;

use crate::CircuitError;
use crate::netlist::Operator;

/// Longer numbers are too wide for any word, and slow to read.
const MAX_DIGITS: usize = 5_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Bitwise(Operator),
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Also `if`, `register` and the like, which are keywords only where a name would make no sense.
    Name,
    Number,
    Binary(Binary),
    Not,
    Open,
    Close,
    OpenSquare,
    CloseSquare,
    Colon,
    Equals,
    Comma,
    Semicolon,
    LineBreak,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Its first byte in the description.
    pub at: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.kind == Kind::Name && self.text.eq_ignore_ascii_case(keyword)
    }

    /// How an error refers to it.
    pub fn mention(&self) -> String {
        match self.kind {
            Kind::End => "the end".to_owned(),
            Kind::LineBreak => "the end of the line".to_owned(),
            _ => quoted(self.text),
        }
    }
}

pub fn quoted(text: &str) -> String {
    text.char_indices().nth(40).map_or_else(|| format!("`{text}`"), |(cut, _)| format!("`{}…`", &text[..cut]))
}

/// Reads `9`, `0b1001`, `0x9`, `1_000`, `true` or `false`.
pub fn number(text: &str) -> Option<BigUint> {
    let text = Some(text).filter(|text| text.len() <= MAX_DIGITS)?.to_ascii_lowercase();
    let (digits, radix) = match (text.as_str(), text.split_at_checked(2)) {
        ("false", _) => ("0", 2),
        ("true", _) => ("1", 2),
        (_, Some(("0b", digits))) => (digits, 2),
        (_, Some(("0x", digits))) => (digits, 16),
        (digits, _) => (digits, 10),
    };
    BigUint::parse_bytes(digits.as_bytes(), radix)
}

/// The first token at or after byte `from`.
pub fn next(source: &str, from: usize) -> Result<Token<'_>, CircuitError> {
    let mut rest =
        source[from..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n' || c == '\u{feff}');
    if rest.starts_with('#') {
        rest = rest.trim_start_matches(|c| c != '\n');
    }
    let at = source.len() - rest.len();
    let word = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
    let text = match rest.chars().next() {
        None => return Ok(Token { kind: Kind::End, text: "", at }),
        Some(_) if !word.is_empty() => word,
        Some(_)
            if ["&&", "||", "==", "!=", "<=", ">=", "<<", ">>"].iter().any(|sign| rest.starts_with(sign)) =>
        {
            &rest[..2]
        }
        Some(sign) => &rest[..sign.len_utf8()],
    };
    let fault = |cause: &str| Err(CircuitError::new(source, at, format!("{} {cause}", quoted(text))));
    let kind = match text.to_ascii_lowercase().as_str() {
        "and" | "&" | "&&" | "∧" => Kind::Binary(Binary::Bitwise(Operator::And)),
        "or" | "|" | "||" | "∨" => Kind::Binary(Binary::Bitwise(Operator::Or)),
        "xor" | "^" | "⊕" => Kind::Binary(Binary::Bitwise(Operator::Xor)),
        "not" | "!" | "~" | "¬" => Kind::Not,
        "==" => Kind::Binary(Binary::Equal),
        "!=" | "≠" => Kind::Binary(Binary::Unequal),
        "<" => Kind::Binary(Binary::Less),
        "<=" | "≤" => Kind::Binary(Binary::AtMost),
        ">" => Kind::Binary(Binary::Greater),
        ">=" | "≥" => Kind::Binary(Binary::AtLeast),
        "<<" => Kind::Binary(Binary::ShiftLeft),
        ">>" => Kind::Binary(Binary::ShiftRight),
        "+" => Kind::Binary(Binary::Add),
        "-" | "−" => Kind::Binary(Binary::Subtract),
        "*" | "×" => Kind::Binary(Binary::Multiply),
        "/" => Kind::Binary(Binary::Divide),
        "%" => Kind::Binary(Binary::Remainder),
        "[" => Kind::OpenSquare,
        "]" => Kind::CloseSquare,
        ":" => Kind::Colon,
        "false" | "true" => Kind::Number,
        "(" => Kind::Open,
        ")" => Kind::Close,
        "=" => Kind::Equals,
        "," => Kind::Comma,
        ";" => Kind::Semicolon,
        "\n" => Kind::LineBreak,
        _ if word.is_empty() => return fault("means nothing in a circuit"),
        _ if !word.starts_with(char::is_numeric) => Kind::Name,
        _ if word.len() > MAX_DIGITS => {
            return fault("is past the limit of 5,000 digits").map_err(CircuitError::past_limit);
        }
        _ if number(word).is_some() => Kind::Number,
        _ => return fault("is not a number, and a name starts with a letter"),
    };
    Ok(Token { kind, text, at })
}
