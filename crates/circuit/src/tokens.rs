//! The words and signs of a description.

use crate::CircuitError;
use crate::netlist::Operator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Name,
    Constant(bool),
    Binary(Operator),
    Not,
    Open,
    Close,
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
        Some(_) if rest.starts_with("&&") || rest.starts_with("||") => &rest[..2],
        Some(sign) => &rest[..sign.len_utf8()],
    };
    let fault = |cause: &str| Err(CircuitError::new(source, at, format!("{} {cause}", quoted(text))));
    let kind = match text.to_ascii_lowercase().as_str() {
        "and" | "&" | "&&" | "∧" => Kind::Binary(Operator::And),
        "or" | "|" | "||" | "∨" => Kind::Binary(Operator::Or),
        "xor" | "^" | "⊕" => Kind::Binary(Operator::Xor),
        "not" | "!" | "~" | "¬" => Kind::Not,
        "0" | "false" => Kind::Constant(false),
        "1" | "true" => Kind::Constant(true),
        "(" => Kind::Open,
        ")" => Kind::Close,
        "=" => Kind::Equals,
        "," => Kind::Comma,
        ";" => Kind::Semicolon,
        "\n" => Kind::LineBreak,
        _ if word.is_empty() => return fault("means nothing here; the operators are and, or, xor and not"),
        _ if word.starts_with(char::is_numeric) => {
            return fault("is not 0 or 1, and a name starts with a letter");
        }
        _ => Kind::Name,
    };
    Ok(Token { kind, text, at })
}
