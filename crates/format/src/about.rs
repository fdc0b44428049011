//! Changing the text that comes with a pattern.

use lifeworks_rule::rule_file_name;

use crate::Document;

/// `None` if there is nothing but blanks.
fn one_line(text: &str) -> Option<String> {
    Some(text.replace(char::is_control, " ").trim().to_owned()).filter(|line| !line.is_empty())
}

/// With this name, or with none for an empty one.
pub fn with_name(mut document: Document, name: &str) -> Document {
    document.about.name = one_line(name);
    document
}

/// With this author, or with none for an empty one.
pub fn with_author(mut document: Document, author: &str) -> Document {
    document.about.author = one_line(author);
    document
}

/// With these lines in place of its comments.
pub fn with_comments(mut document: Document, text: &str) -> Document {
    document.about.comments.clear();
    document.with_comment(text.trim_end())
}

/// The text of the rule file that travels along.
pub fn rule_file(document: &Document) -> Option<&str> {
    document.about.rule_file.as_deref()
}

/// With a rule file that travels along, unless it has one for that rule already.
pub fn with_rule_file(mut document: Document, text: String) -> Document {
    if document.about.rule_file.as_deref().and_then(rule_file_name) != rule_file_name(&text) {
        document.about.rule_file = Some(text);
    }
    document
}
