//! Users' text in a field of a CSV file.

/// A spreadsheet runs a field that starts like a formula, but not after an apostrophe.
pub fn as_text(field: &str) -> String {
    let is_formula = field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{field}") } else { field.to_owned() }
}
