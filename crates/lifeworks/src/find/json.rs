//! Requests and findings as JSON. The findings are what the command prints, and what a worker sends back.

use lifeworks_render::bounds_json;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Value, json};

use super::{Find, Findings};
use crate::{Document, Format, Halt, Pattern, Reader, Rule, WriteError};

/// It has every state, so it can stand for any rule where only the cells matter.
const ANY_RULE: &str = "//256";
const HALTS: [(Halt, &str); 3] =
    [(Halt::Cancelled, "interrupted"), (Halt::Deadline, "time"), (Halt::OutOfMemory, "memory")];

/// A pattern that is written as macrocell, and read from any format.
#[derive(Clone)]
pub(super) struct Cells(pub(super) Pattern);

/// A rule that is written as its spelling.
#[derive(Clone, Default)]
pub(super) struct Spelled(pub(super) Rule);

impl From<&Pattern> for Cells {
    fn from(pattern: &Pattern) -> Self {
        Self(pattern.clone())
    }
}

fn text_of(document: &Document, format: Format) -> Result<String, WriteError> {
    let mut bytes = Vec::new();
    crate::write(document, &mut bytes, format)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl Serialize for Cells {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rule =
            if self.0.highest_state() > 1 { ANY_RULE.parse().unwrap_or_default() } else { Rule::default() };
        let text =
            text_of(&Document::new(self.0.clone(), rule), Format::Macrocell).map_err(ser::Error::custom)?;
        // The first line names the program's version, which must not part a checkpoint from its search.
        format!("[M2]\n{}", text.split_once('\n').unwrap_or_default().1).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Cells {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let reading = Reader::new().rule(ANY_RULE).read(String::deserialize(deserializer)?.as_bytes());
        Ok(reading.map_err(de::Error::custom)?.document().pattern().into())
    }
}

impl Serialize for Spelled {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Spelled {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

fn rle(document: &Document) -> Option<String> {
    text_of(document, Format::Rle).ok()
}

fn find_json(find: &Find) -> Value {
    json!({
        "rle": rle(&find.document),
        "population": find.document.pattern().population().to_string(),
        "bounds": find.document.pattern().bounds().as_ref().map(bounds_json),
        "description": find.description,
        "name": find.name,
        "apgcode": find.apgcode,
        "leaves": find.leaves,
    })
}

/// What `lifeworks find --json` prints.
pub fn to_json(findings: &Findings) -> Value {
    json!({
        "result": findings.verdict.to_string(),
        "count": findings.finds.len(),
        "patterns": findings.finds.iter().map(find_json).collect::<Vec<_>>(),
        "ruled_out": findings.ruled_out,
        "stopped_by": HALTS.iter().find(|halt| Some(halt.0) == findings.halt).map(|halt| halt.1),
        "partial": findings.partial.as_ref().and_then(rle),
        "method": findings.method,
    })
}

/// The findings that [`to_json`] was given. `None` if it is not from there.
pub fn from_json(value: &Value) -> Option<Findings> {
    let text = |value: &Value| value.as_str().map(str::to_owned);
    let document = |rle: &Value| Some(Reader::new().read(rle.as_str()?.as_bytes()).ok()?.into_document());
    let find = |find: &Value| {
        Some(Find {
            document: document(&find["rle"])?,
            description: text(&find["description"])?,
            name: text(&find["name"]),
            apgcode: text(&find["apgcode"]),
            leaves: Deserialize::deserialize(&find["leaves"]).ok()?,
        })
    };
    let finds = value["patterns"].as_array()?.iter().map(find).collect::<Option<_>>()?;
    let halt = HALTS.iter().find(|halt| value["stopped_by"] == halt.1).map(|halt| halt.0);
    let findings = Findings::new(finds, text(&value["ruled_out"]), halt, value["method"].as_str()?);
    Some(Findings { partial: document(&value["partial"]), ..findings })
}
