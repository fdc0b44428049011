//! What forums, mail and chat put around a pattern.

/// Tags that are dropped wherever they stand, in any letter case.
const TAGS: [&str; 13] = [
    "[code]", "[/code]", "[quote]", "[/quote]", "<pre>", "</pre>", "<code>", "</code>", "<br>", "<br/>",
    "<br />", "<p>", "</p>",
];

/// What phpBB puts over a code block. A copy of the page often runs it into the block's first line.
const CODE_LABEL: &str = "Code: Select all";

/// The line without the `>` marks of a quoted reply.
pub(super) fn unquoted(line: &str) -> &str {
    let mut rest = line;
    while let Some(inner) = rest.trim_start().strip_prefix('>') {
        rest = inner.strip_prefix(' ').unwrap_or(inner);
    }
    rest
}

/// The length of the tag that `text` starts with.
pub(super) fn tag_length(text: &[u8]) -> Option<usize> {
    TAGS.iter()
        .find(|tag| text.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag.as_bytes())))
        .map(|tag| tag.len())
}

pub(super) fn is_fence(line: &str) -> bool {
    let rest = line.trim().trim_start_matches(['`', '~']);
    (line.trim().starts_with("```") || line.trim().starts_with("~~~"))
        && rest.chars().all(char::is_alphanumeric)
}

/// The part of a line before any tag that ends a code block or a quotation.
pub(super) fn before_closing_tag(line: &str) -> &str {
    let lower = line.to_ascii_lowercase();
    let tags = ["[/code]", "[/quote]", "</code>", "</pre>"].into_iter().filter_map(|tag| lower.find(tag));
    &line[..tags.min().unwrap_or(line.len())]
}

/// Whether a line ends a code block or a quotation.
pub(super) fn closes_block(line: &str) -> bool {
    is_fence(unquoted(line)) || before_closing_tag(line) != line
}

/// The line without quoting, and without tags or backticks at either end. Its indentation is kept.
pub(super) fn bare(line: &str) -> &str {
    let mut line = unquoted(line.trim_start_matches('\u{feff}'));
    if is_fence(line) {
        return "";
    }
    if let Some((label, rest)) = line.trim_start().split_at_checked(CODE_LABEL.len())
        && label.eq_ignore_ascii_case(CODE_LABEL)
    {
        line = rest;
    }
    while let Some(length) = tag_length(line.trim_start().as_bytes()) {
        line = &line.trim_start()[length..];
    }
    // A comment is the user's text to its end.
    if let [b'#', b'A'..=b'Z', ..] | [b'!', b' ' | b'A'..=b'Z' | b'a'..=b'z', ..] =
        line.trim_start().as_bytes()
    {
        return line;
    }
    loop {
        let trimmed = line.trim_end();
        let closing = trimmed.ends_with([']', '>']).then(|| trimmed.rfind(['[', '<'])).flatten();
        match closing.filter(|&at| tag_length(&trimmed.as_bytes()[at..]) == Some(trimmed.len() - at)) {
            Some(at) => line = &trimmed[..at],
            None => return line.trim_matches('`'),
        }
    }
}
