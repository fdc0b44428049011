//! Help text for the arguments that several commands declare, so that they read the same everywhere.

pub const PATTERN: &str = "A file, - for standard input, a catalogue name, an apgcode, an RLE body in single quotes, or soup:WxH[:SEED][:DENSITY]";
pub const OUTPUT: &str =
    "Save the pattern as .rle, .mc, .cells, .txt, .lif, .csv or .apg, perhaps with .gz; - is standard output";
pub const FORMAT: &str = "Save in this format, whatever the extension";
pub const JSON: &str = "Print one JSON object";
pub const THEME: &str = "The colours of the picture";
