//! What a pattern file holds.

use lifeworks_pattern::Pattern;
use lifeworks_rule::Rule;
use num_bigint::BigUint;

/// A pattern with its rule, its generation and its comments.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub(crate) pattern: Pattern,
    pub(crate) rule: Rule,
    pub(crate) generation: BigUint,
    pub(crate) about: About,
}

/// All the text that came with a pattern. No entry holds a line break, except the rule file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct About {
    pub(crate) name: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) comments: Vec<String>,
    /// The text of a `.rule` file that travels with the pattern.
    pub(crate) rule_file: Option<String>,
}

/// Starts each line of a rule file that is stored among the comments.
pub(crate) const RULE_LINE: &str = "@|";

impl Document {
    /// A document at generation 0, without comments.
    pub fn new(pattern: Pattern, rule: Rule) -> Self {
        Self { pattern, rule, ..Self::default() }
    }

    /// The same rule and comments, with other cells at another generation.
    pub fn with_state(self, pattern: Pattern, generation: impl Into<BigUint>) -> Self {
        Self { pattern, generation: generation.into(), ..self }
    }

    /// The same cells and comments, under another rule.
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same, with a comment added for each line of `text`.
    pub fn with_comment(mut self, text: &str) -> Self {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        self.about.comments.extend(lines.map(|line| line.trim_end().replace('\0', "")));
        self
    }

    /// The cells.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The rule, which is Life if the file named none.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The generation that the cells are at.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// The pattern's name, if the file gave one.
    pub fn name(&self) -> Option<&str> {
        self.about.name.as_deref()
    }

    /// Who found the pattern, if the file said.
    pub fn author(&self) -> Option<&str> {
        self.about.author.as_deref()
    }

    /// The other comments, a line each. They are the file's own text, and may hold control characters.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.about.comments.iter().map(String::as_str)
    }
}

impl About {
    /// Takes the text of a comment.
    pub(crate) fn add(&mut self, text: &str) {
        match (text.strip_prefix(RULE_LINE), &mut self.rule_file) {
            (Some(line), Some(file)) => file.extend([line, "\n"]),
            (Some(line), None) if line.starts_with("@RULE") => self.rule_file = Some(format!("{line}\n")),
            _ => self.comments.push(text.trim_end().to_owned()),
        }
    }

    /// Takes a line that starts with `#`: `#N` is the name, `#O` the author, `#C` and `#D` comments.
    pub(crate) fn add_hash_line(&mut self, line: &str) {
        let (tag, rest) = line[1..].split_at_checked(1).unwrap_or(("", ""));
        let spaced = rest.strip_prefix([' ', '\t']);
        match (tag, spaced) {
            ("N", Some(name)) if self.name.is_none() => self.name = Some(name.trim().to_owned()),
            ("O", Some(author)) if self.author.is_none() => self.author = Some(author.trim().to_owned()),
            ("C" | "c" | "D" | "d" | "N" | "O", Some(text)) => self.add(text),
            ("C" | "D", None) if !rest.starts_with(char::is_alphabetic) => self.add(rest),
            _ => self.add(line[1..].trim_start()),
        }
    }

    /// Takes what follows the `!` of a plaintext comment.
    pub(crate) fn add_plaintext_line(&mut self, text: &str) {
        let text = text.strip_prefix(' ').unwrap_or(text);
        match (text.strip_prefix("Name:"), text.strip_prefix("Author:")) {
            (Some(name), _) if self.name.is_none() && self.comments.is_empty() => {
                self.name = Some(name.trim().to_owned())
            }
            (_, Some(author)) if self.author.is_none() => self.author = Some(author.trim().to_owned()),
            _ => self.add(text),
        }
    }
}
