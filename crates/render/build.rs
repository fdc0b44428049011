//! Cuts the font down, for the feature `ascii-font`.

#[allow(clippy::disallowed_methods, reason = "this runs in the build, and not in a browser")]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ascii-font")]
    {
        use ab_glyph::{Font, FontRef};

        let whole = dejavu::sans::regular();
        let font = FontRef::try_from_slice(whole).expect("the font is built in");
        let glyphs: Vec<u16> = (' '..='~').map(|letter| font.glyph_id(letter).0).collect();
        let ascii = subsetter::subset(whole, 0, &subsetter::GlyphRemapper::new_from_glyphs(&glyphs));
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
        std::fs::write(folder.join("ascii.ttf"), ascii.expect("it is TrueType"))
            .expect("Cargo made the folder");
    }
}
