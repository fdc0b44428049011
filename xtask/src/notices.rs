//! `THIRD-PARTY.txt`: the notices of all that is built into the program, the wheel and the site.
//!
//! It is made from the locked dependencies' own files. It is kept in the repository, so that `pip install .` has it,
//! and `lint` refuses a stale one. It names no versions, so most updates leave it as it is.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use spdx::{Expression, Licensee, ParseMode};

use crate::packages::{Metadata, Package, TARGETS};
use crate::tools::{cargo, output_of, root};

pub const FILE: &str = "THIRD-PARTY.txt";

/// What is handed out as a binary. The wheel holds the command too.
const PRODUCTS: [&str; 3] = ["lifeworks-python", "lifeworks-viewer", "lifeworks-wasm"];

/// The licences that can go with ours, in the order in which we choose among them.
/// The last binds only its own files, which we do not change, and asks that their source be named.
const ACCEPTED: [&str; 8] =
    ["MIT", "Apache-2.0", "BSD-2-Clause", "BSD-3-Clause", "ISC", "Zlib", "Unicode-3.0", "MPL-2.0"];

const OPENING: &str = "\
Lifeworks' program, wheel and site hold the works below, each under its own licence. Not every build holds them all.
Where a work offers a choice of licences that includes MIT, we take that. `cargo xtask notices` writes this file.

They also hold parts of Rust's standard library (The Rust Project Contributors), and the site holds xz-decompress
(https://github.com/httptoolkit/xz-decompress), with parts by Steve Sanderson and Igalia, S.L. Both are under the MIT
licence, whose terms are below. Most patterns' cells, names and finders are from Stephen Silver's Life Lexicon.
";

/// Splits an MIT licence into the lines that name its holders, in which alone most crates differ, and its terms.
fn split_mit(licence: &str) -> Option<(&str, &str)> {
    // Other licences begin with the same words.
    let start = licence.find("Permission is hereby granted").filter(|_| licence.contains("substantial"))?;
    Some(licence.split_at(start))
}

/// Works that have the same terms.
#[derive(Default)]
struct Section {
    works: BTreeSet<String>,
    terms: String,
}

/// By their terms, whatever the spacing.
#[derive(Default)]
struct Sections(BTreeMap<String, Section>);

impl Sections {
    fn add(&mut self, work: &str, licence: &str) {
        let (holders, terms) = split_mit(licence).unwrap_or(("", licence));
        let holders = holders.lines().map(str::trim).filter(|line| !line.is_empty());
        let section = self.0.entry(terms.split_whitespace().collect()).or_default();
        section.works.insert(holders.fold(work.to_owned(), |work, line| work + "\n    " + line));
        section.terms =
            terms.trim_matches(['\n', '\r']).lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    }

    fn text(self) -> String {
        let mut sections: Vec<_> = self.0.into_values().collect();
        sections.sort_by(|a, b| a.works.cmp(&b.works));
        let text_of = |Section { works, terms }| {
            format!("\n{}\n{}\n\n{terms}", "=".repeat(80), Vec::from_iter(works).join("\n"))
        };
        sections.into_iter().map(text_of).collect()
    }
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The crates whose code is linked, and not those that only run in the build.
fn linked(metadata: &Metadata) -> Result<Vec<&Package>> {
    let mut tree = cargo();
    tree.args(["tree", "--quiet", "--locked", "--edges=normal,no-proc-macro", "--prefix=none"]);
    tree.args(PRODUCTS.map(|product| format!("--package={product}")));
    let tree = output_of(tree.args(TARGETS.map(|target| format!("--target={target}"))))?;
    let names: BTreeSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();
    let is_linked = |package: &&Package| {
        !package.is_ours() && names.contains(&*format!("{} v{}", package.name, package.version))
    };
    Ok(metadata.packages.iter().filter(is_linked).collect())
}

/// The licences under which we take a crate.
fn chosen(expression: &str) -> Result<Vec<String>> {
    let accepted = ACCEPTED.iter().map(|name| Licensee::parse(name)).collect::<Result<Vec<_>, _>>()?;
    let chosen = Expression::parse_mode(expression, ParseMode::LAX)?.minimized_requirements(&accepted);
    let chosen = chosen.ok().with_context(|| format!("{expression} is not known to go with our licence"))?;
    Ok(chosen.iter().map(ToString::to_string).collect())
}

/// Each text that a crate asks to have passed on.
fn licences_of(package: &Package) -> Result<Vec<String>> {
    let is_mit = chosen(package.license.as_deref().context("it names no licence")?)? == ["MIT"];
    let (mut licences, mut notices) = (Vec::new(), Vec::new());
    for entry in fs::read_dir(package.folder())? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        if name.starts_with("NOTICE") {
            notices.push(read(&entry.path())?);
        } else if name.starts_with("LICEN") || name.starts_with("COPYING") {
            licences.push(read(&entry.path())?);
        }
    }
    licences.retain(|text| !is_mit || split_mit(text).is_some());
    if licences.is_empty() {
        // Some are published without their file, and then their authors stand for its first line.
        ensure!(is_mit, "it has no licence file");
        let ours = read(&root().join("LICENSE-MIT"))?;
        let authors = package.authors.iter().filter_map(|author| author.split(" <").next());
        let (_, terms) = split_mit(&ours).context("LICENSE-MIT has changed")?;
        licences.push(authors.map(|author| format!("By {author}\n")).collect::<String>() + terms);
    }
    Ok([licences, notices].concat())
}

/// The C comment that holds these words, without its stars.
fn comment_with(words: &str, source: &str) -> Result<String> {
    let comment = source.split("/*").find(|comment| comment.contains(words));
    let lines = comment.with_context(|| format!("no comment has {words:?}"))?.lines().skip(1);
    let lines = lines.take_while(|line| !line.starts_with("****"));
    Ok(lines.map(|line| line.trim_start_matches('*').trim_start().to_owned() + "\n").collect())
}

/// What lies inside a crate, under other terms than the crate's.
fn inner_works(metadata: &Metadata) -> Result<[(&'static str, String); 4]> {
    let file = |name: &str, folder: &str, prefix: &str, file: &str| {
        let package = metadata.packages.iter().find(|package| package.name == name);
        let folder = package.with_context(|| format!("{name} is no longer used"))?.folder().join(folder);
        let mut entries = fs::read_dir(folder)?.flatten();
        let entry = entries.find(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
        read(&entry.with_context(|| format!("{name} has no {prefix}*"))?.path().join(file))
    };
    Ok([
        ("DejaVu Sans, the font", file("dejavu", "assets", "dejavu-fonts", "LICENSE")?),
        ("Lua", comment_with("Permission is hereby granted", &file("lua-src", "", "lua-5.4", "lua.h")?)?),
        // Its crate leaves this out.
        ("Lucide, the icons", include_str!("../notices/lucide.txt").to_owned()),
        (
            "SQLite",
            comment_with("disclaims copyright", &file("libsqlite3-sys", "", "sqlite3", "sqlite3.h")?)?,
        ),
    ])
}

fn text(metadata: &Metadata) -> Result<String> {
    let (mut inner, mut crates) = (Sections::default(), Sections::default());
    for (work, licence) in inner_works(metadata)? {
        inner.add(work, &licence);
    }
    for package in linked(metadata)? {
        let work = format!("{} {}", package.name, package.repository.as_deref().unwrap_or_default());
        for licence in licences_of(package).with_context(|| format!("cannot take {}", package.name))? {
            crates.add(work.trim_end(), &licence);
        }
    }
    Ok([OPENING, &inner.text(), &crates.text()].concat())
}

pub fn write(metadata: &Metadata) -> Result<()> {
    Ok(fs::write(root().join(FILE), text(metadata)?)?)
}

pub fn lint(metadata: &Metadata) -> Result<()> {
    let is_current = read(&root().join(FILE))?.lines().eq(text(metadata)?.lines());
    ensure!(is_current, "{FILE} is stale; `cargo xtask notices` writes it again");
    Ok(())
}

#[test]
fn a_licence_is_chosen_or_refused() {
    assert_eq!(chosen("Apache-2.0/MIT").unwrap(), ["MIT"]);
    assert_eq!(chosen("GPL-2.0-only OR Zlib").unwrap(), ["Zlib"]);
    assert_eq!(chosen("(Apache-2.0 OR MIT) AND BSD-3-Clause").unwrap(), ["MIT", "BSD-3-Clause"]);
    assert!(chosen("MIT AND GPL-3.0-or-later").is_err());
}
