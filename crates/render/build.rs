//! Cuts the font down, for the feature `ascii-font`.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    #[cfg(feature = "ascii-font")]
    {
        let font = font_subset::Font::opentype(dejavu::sans::regular()).expect("the font is built in");
        let ascii = font.subset(&(' '..='~').collect()).expect("the font has all of ASCII");
        let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("Cargo sets it"));
        std::fs::write(folder.join("ascii.ttf"), ascii.to_opentype()).expect("Cargo made the folder");
    }
}
