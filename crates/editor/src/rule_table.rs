//! A rule table as it is pasted: whole, inside a forum post, or without its titles.

use lifeworks::internal::files::with_rule_text;
use lifeworks::{Reader, Rule};
use lifeworks_format::about;
use lifeworks_rule::{rule_file_has_transitions, rule_file_name};

use crate::wire::{Outcome, Refusal, refuse};

const TITLE: &str = "@RULE";
const UNNAMED: &str = "Untitled";

pub(crate) struct RuleTable {
    /// The name that it gives itself.
    pub(crate) name: String,
    /// All of a rule file but its first line.
    body: String,
    /// What to add to the number of a line in that file, for its number in what was pasted.
    line_offset: isize,
}

/// The titles that a table lacks. Golly's old `.table` and `.tree` files have none.
fn missing_titles(text: &str) -> &'static str {
    match text {
        _ if text.contains(TITLE) => "",
        _ if text.contains("@TABLE") || text.contains("@TREE") => "@RULE\n",
        _ if text.contains("num_nodes") => "@RULE\n@TREE\n",
        _ if text.contains("n_states") => "@RULE\n@TABLE\n",
        _ => "",
    }
}

impl RuleTable {
    pub(crate) fn find(pasted: &str) -> Outcome<Self> {
        let pasted = pasted.trim_start_matches('\u{feff}');
        let titles = missing_titles(pasted);
        // The reader knows how to take a rule file out of the post that follows a pattern.
        let post =
            Reader::new().read(format!("x = 1, y = 1\no!\n{titles}{pasted}").as_bytes())?.into_document();
        let Some(file) = about::rule_file(&post).filter(|file| rule_file_has_transitions(file)) else {
            return refuse("there is no rule table here; one has a @TABLE or a @TREE section");
        };
        let lines_before = pasted.lines().position(|line| line.contains(TITLE)).unwrap_or(0);
        Ok(Self {
            name: rule_file_name(file).map_or(UNNAMED, |name| name.trim_start_matches(':')).to_owned(),
            body: file.split_once('\n').unwrap_or_default().1.to_owned(),
            line_offset: lines_before as isize - titles.lines().count() as isize,
        })
    }

    /// Its own name, without what would make it a path or a grid, and then the same with numbers.
    pub(crate) fn possible_names(&self) -> impl Iterator<Item = String> {
        let stem = self.name.trim_end_matches(".rule");
        let mut plain = stem.replace(|c: char| "/\\:".contains(c) || c.is_control(), "_");
        if plain.to_ascii_lowercase().contains(".rule") {
            plain = plain.replace('.', "_");
        }
        if plain.is_empty() {
            plain = UNNAMED.to_owned();
        }
        // A table that has been numbered before counts on.
        let numbered = plain.rsplit_once('-').and_then(|(stem, last)| Some((stem, last.parse::<u8>().ok()?)));
        let (stem, last) = numbered.map_or((plain.clone(), 1), |(stem, last)| (stem.to_owned(), last));
        std::iter::once(plain).chain((u64::from(last) + 1..).map(move |number| format!("{stem}-{number}")))
    }

    /// The text of its rule file, under a name.
    pub(crate) fn file(&self, name: &str) -> String {
        format!("{TITLE} {name}\n{}", self.body)
    }

    /// Whether a rule file is this table, whatever it is called.
    pub(crate) fn is_in(&self, file: &str) -> bool {
        file.trim().lines().skip(1).map(str::trim).eq(self.body.trim_end().lines().map(str::trim))
    }

    /// Its rule under a name. `None` if that name spells another rule, as `b3s23` does, which no file can replace.
    pub(crate) fn rule(&self, name: &str) -> Outcome<Option<Rule>> {
        let file = self.file(name);
        let rule = with_rule_text(Reader::new(), name, &file).parse_rule(name);
        let rule = rule.map_err(|error| self.placed(&error.to_string(), &file))?;
        Ok((rule.name() == Some(name) && rule.to_string() == name).then_some(rule))
    }

    /// A fault with the number of its line in what was pasted, and with that line.
    fn placed(&self, fault: &str, file: &str) -> Refusal {
        let on_line = || {
            let (number, cause) = fault.split_once(", line ")?.1.split_once(": ")?;
            let number: usize = number.parse().ok()?;
            let line: String = file.lines().nth(number.checked_sub(1)?)?.chars().take(200).collect();
            Some(match number.checked_add_signed(self.line_offset) {
                Some(number @ 1..) => format!("line {number}: {cause}\n{line}"),
                _ => cause.to_owned(),
            })
        };
        Refusal(on_line().unwrap_or_else(|| fault.to_owned()))
    }
}
