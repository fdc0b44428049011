//! What has been learnt from one folder or zip file, as it is stored.
//!
//! It is text. The first line gives the versions of this layout, of the records and of Lifeworks, and the second is a
//! checksum of the rest. Then each pattern has a [`Line`], whose fields are separated by tabs.

use std::fmt::Write as _;
use std::fs;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use lifeworks_analysis::NAME_RECORD_VERSION;
use sha2::{Digest, Sha256};

const TITLE: &str = "Lifeworks name index";
const VERSION: u32 = 1;

pub(super) type Hash = u64;
/// Stands where there is no hash to trust.
pub(super) const NO_HASH: Hash = 0;

pub(super) fn hash(parts: &[&[u8]]) -> Hash {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize()[..8].iter().fold(0, |hash, &byte| hash << 8 | Hash::from(byte))
}

/// One pattern.
#[derive(Clone, PartialEq)]
pub(super) struct Line {
    /// Of its file on the disk, which may be a zip file.
    pub(super) stamp: Hash,
    /// Of its file's name and bytes.
    pub(super) digest: Hash,
    /// Of the rule files around it, if they could make a difference.
    pub(super) rules: Hash,
    /// Whether its name is stated in its file.
    pub(super) is_stated: bool,
    /// Empty if it was skipped.
    pub(super) record: Arc<str>,
}

impl Line {
    /// Whether it still holds among these rule files.
    pub(super) fn holds(&self, rules: Hash) -> bool {
        [NO_HASH, rules].contains(&self.rules)
    }

    fn parse(text: &str) -> Option<Self> {
        let mut fields = text.splitn(5, '\t');
        let mut number = || Hash::from_str_radix(fields.next()?, 16).ok();
        let (stamp, digest, rules, is_stated) = (number()?, number()?, number()?, number()? == 1);
        Some(Self { stamp, digest, rules, is_stated, record: fields.next()?.into() })
    }
}

/// Where an index is kept. `None` if the user has no cache folder.
pub(super) struct Index(Option<PathBuf>);

/// A later Lifeworks may read a file that this one skips.
fn heading() -> String {
    format!("{TITLE} {VERSION}.{NAME_RECORD_VERSION} {}", env!("CARGO_PKG_VERSION"))
}

fn checksum(body: &str) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(body.as_bytes());
    format!("{:08x}", crc.sum())
}

impl Index {
    pub(super) fn of(collection: &Path, folder: Option<PathBuf>) -> Self {
        let folder = folder.or_else(|| Some(dirs::cache_dir()?.join("lifeworks").join("names")));
        let name = format!("{:016x}.index", hash(&[collection.as_os_str().as_encoded_bytes()]));
        Self(folder.map(|folder| folder.join(name)))
    }

    /// No lines if there is no index to read. An error says why the one that is there will not do.
    pub(super) fn load(&self) -> Result<Vec<Line>, &'static str> {
        const DAMAGED: &str = "it was damaged";
        let Some(Ok(bytes)) = self.0.as_ref().map(fs::read) else { return Ok(Vec::new()) };
        let (first, rest) =
            str::from_utf8(&bytes).ok().and_then(|text| text.split_once('\n')).ok_or(DAMAGED)?;
        if first != heading() {
            return Err(if first.starts_with(TITLE) {
                "another version of Lifeworks made it"
            } else {
                DAMAGED
            });
        }
        let (_, body) = rest.split_once('\n').filter(|(sum, body)| *sum == checksum(body)).ok_or(DAMAGED)?;
        body.lines().map(|line| Line::parse(line).ok_or(DAMAGED)).collect()
    }

    pub(super) fn save(&self, lines: &[Line]) -> io::Result<()> {
        let path = self.0.as_deref().ok_or_else(|| io::Error::other("there is no cache folder"))?;
        let mut body = String::new();
        for Line { stamp, digest, rules, is_stated, record } in lines {
            _ = writeln!(body, "{stamp:x}\t{digest:x}\t{rules:x}\t{}\t{record}", u8::from(*is_stated));
        }
        let text = format!("{}\n{}\n{body}", heading(), checksum(&body));
        let saved = fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| crate::save_with(path, |file| file.write_all(text.as_bytes())));
        saved.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    }
}
