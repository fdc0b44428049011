//! What `lifeworks` alone prints: the commands, grouped by what a person wants to do.

use std::fmt::Write;

use clap::Command;
use clap::builder::StyledStr;

/// clap has no headings among commands, so they are laid out here.
pub const GROUPS: [(&str, &[&str]); 6] = [
    ("Learn and teach", &["board", "catalog", "quiz"]),
    ("Draw, play and show", &["edit", "watch", "render", "plot"]),
    ("Understand", &["identify", "rule", "gliders", "diff"]),
    ("Run and change", &["run", "pattern", "script", "bgolly"]),
    ("Discover and build", &["find", "census", "circuit"]),
    ("Set up your shell", &["completions", "man"]),
];

pub const EXAMPLES: &str = "\
Examples:
  lifeworks edit gosper-gun        # a pattern is a name, a file or RLE
  lifeworks identify r-pentomino
  lifeworks help render            # each command has flags and examples";

/// The program, with this overview as its help.
pub fn with_overview(program: Command) -> Command {
    let (heading, literal) = (program.get_styles().get_header(), program.get_styles().get_literal());
    let width = program.get_subcommands().map(|command| command.get_name().len()).max().unwrap_or_default();
    let mut template = StyledStr::from("{about}\n\n{usage-heading} {usage}, or --version\n");
    for (purpose, names) in GROUPS {
        _ = write!(template, "\n{heading}{purpose}:{heading:#}");
        for command in names.iter().filter_map(|name| program.find_subcommand(name)) {
            let (name, about) = (command.get_name(), command.get_about().cloned().unwrap_or_default());
            _ = write!(template, "\n  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    template.push_str("{after-help}");
    program.help_template(template)
}
