//! Opening and saving, and Golly's folders.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use lifeworks::internal::files::gzipped;
use lifeworks::{Document, Format, Pattern, Reading};

use super::{Function, function, give};
use crate::error::{Result, Stop, fail};
use crate::lists::{CellList, cells_of, pattern_of};
use crate::running::Language;
use crate::session::Session;
use crate::value::{Args, Value};

pub(super) const FUNCTIONS: &[Function] = &[
    function("open", open),
    function("help", |session, args| refer_to(session, &path_of(session, args, 0)?)),
    function("save", save),
    function("load", load),
    function("store", store),
    function("getdir", |session, args| folder(session, &args.text(0)?)),
    function("appdir", |session, _| folder(session, "app")),
    function("datadir", |session, _| folder(session, "data")),
    function("setdir", set_folder),
    function("getfiles", list_folder),
    function("getpath", |session, _| give(session.sheet().path.as_deref().map(text_of).unwrap_or_default())),
    function("getinfo", comments),
];

const FORMATS: [&str; 4] = ["rle", "rle.gz", "mc", "mc.gz"];

fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

fn name_of(path: &Path) -> String {
    text_of(path.file_name().unwrap_or_default().as_ref())
}

fn path_of(session: &Session, args: Args, at: usize) -> Result<PathBuf> {
    Ok(session.folders.script.join(&*args.text(at)?))
}

fn read(session: &mut Session, path: &Path) -> Result<Reading> {
    if !path.exists() {
        return fail(format!("there is no file {}", path.display()));
    }
    let reading = session.reader().open(path)?;
    reading.notes().for_each(|note| session.say(&format!("{}: {note}", name_of(path))));
    Ok(reading)
}

/// In place of showing a page or a text.
fn refer_to(session: &mut Session, path: &Path) -> Result<Value> {
    session.say(&format!("See {}", path.display()));
    give(())
}

fn open(session: &mut Session, args: Args) -> Result<Value> {
    let path = path_of(session, args, 0)?;
    if Language::of(&path).is_some() {
        Language::of_script(&path)?;
        session.opened_script = Some(path);
        return give(());
    }
    let name = name_of(&path).to_lowercase();
    if name.contains("readme")
        || [".htm", ".html", ".txt", ".doc"].iter().any(|ending| name.ends_with(ending))
    {
        return refer_to(session, &path);
    }
    if name.ends_with(".rule") {
        let rule = session.reader().parse_rule(&text_of(&path))?;
        session.folders.note_opened(&path);
        session.scratch = None;
        return give(session.sheet().set_rule(rule)?);
    }
    let document = match read(session, &path) {
        // Golly does not load these either: it lists such a zip, and gives three dimensions to a script of their own.
        Err(Stop::Failed(cause)) if path.is_file() && (name.ends_with(".zip") || name.ends_with(".rle3")) => {
            session.say(&format!("Not opened: {cause}"));
            return give(());
        }
        reading => reading?.into_document(),
    };
    session.folders.note_opened(&path);
    session.pane().name = name_of(&path);
    session.move_view().fit(document.pattern().bounds().as_ref());
    session.scratch = None;
    let sheet = session.sheet();
    sheet.wipe();
    sheet.path = Some(path);
    give(sheet.load(&document)?)
}

fn write(document: &Document, path: &Path, format: Format, is_packed: bool) -> Result {
    let saved = lifeworks::save_with(path, |file| match is_packed {
        true => gzipped(file, |packer| lifeworks::write(document, packer, format)),
        false => lifeworks::write(document, file, format),
    });
    saved.or_else(|error| fail(format!("cannot write {}: {error}", path.display())))
}

fn save(session: &mut Session, args: Args) -> Result<Value> {
    let (path, name) = (path_of(session, args, 0)?, FORMATS[args.choice(1, FORMATS.into_iter())?]);
    let format = if name.starts_with("rle") { Format::Rle } else { Format::Macrocell };
    write(&session.sheet().document()?, &path, format, name.ends_with(".gz"))?;
    session.pane().name = name_of(&path);
    session.sheet().path = Some(path);
    give(())
}

/// The cells come with the corner of their bounding box at (0, 0).
fn load(session: &mut Session, args: Args) -> Result<Value> {
    let document = read(session, &path_of(session, args, 0)?)?.into_document();
    let at_origin = |bounds: lifeworks::Bounds| document.pattern().translated(-bounds.left(), -bounds.top());
    let cells = cells_of(
        &document.pattern().bounds().map_or_else(Pattern::default, at_origin),
        session.cells().room(),
    )?;
    give(CellList { cells, has_states: document.rule().states() > 2 })
}

fn store(session: &mut Session, args: Args) -> Result<Value> {
    let (list, path, cells) = (args.cells(0)?, path_of(session, args, 1)?, session.cells());
    cells.check(&list.cells)?;
    give(write(&Document::new(pattern_of(&list.cells), cells.rule().clone()), &path, Format::Rle, false)?)
}

fn changeable_folder<'a>(session: &'a mut Session, name: &str) -> Result<&'a mut PathBuf> {
    match name {
        "rules" => Ok(&mut session.folders.rules),
        "files" | "patterns" | "scripts" => Ok(&mut session.folders.files),
        "download" => Ok(&mut session.folders.download),
        "app" | "data" | "temp" => fail(format!("the folder {name:?} cannot be changed")),
        _ => {
            fail(format!("there is no folder {name:?}; there are app, data, temp, rules, files and download"))
        }
    }
}

fn folder(session: &mut Session, name: &str) -> Result<Value> {
    let path = match name {
        "app" => session.folders.app.clone(),
        "data" => session.folders.data.clone(),
        "temp" => session.folders.temp()?.to_owned(),
        _ => changeable_folder(session, name)?.clone(),
    };
    // A script that only reads there must not fail for want of a home folder.
    _ = std::fs::create_dir_all(&path);
    give(text_of(&path.join("")))
}

fn set_folder(session: &mut Session, args: Args) -> Result<Value> {
    let path = path_of(session, args, 1)?;
    if !path.is_dir() {
        return fail(format!("there is no folder at {}", path.display()));
    }
    *changeable_folder(session, &args.text(0)?)? = path;
    give(())
}

/// Files come first, and then folders, each with a separator at its end.
fn list_folder(session: &mut Session, args: Args) -> Result<Value> {
    let Ok(entries) = std::fs::read_dir(path_of(session, args, 0)?) else { return give(()) };
    let mut found: Vec<_> =
        entries.flatten().map(|entry| (entry.path().is_dir(), name_of(&entry.path()))).collect();
    found.sort();
    let spelled = |(is_folder, name)| if is_folder { format!("{name}{MAIN_SEPARATOR}") } else { name };
    Ok(Value::Texts(found.into_iter().map(spelled).collect()))
}

fn comments(session: &mut Session, _: Args) -> Result<Value> {
    let about = session.sheet().about();
    let credits =
        [('N', about.name()), ('O', about.author())].into_iter().filter_map(|(tag, text)| Some((tag, text?)));
    let lines = credits.chain(about.comments().map(|comment| ('C', comment)));
    give(lines.map(|(tag, text)| format!("#{tag} {text}\n")).collect::<String>())
}
