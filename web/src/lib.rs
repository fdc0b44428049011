//! The editor's page, built into the program. **Internal to Lifeworks**: depend on the `lifeworks` crate instead.

use std::borrow::Cow;

use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The page names an icon as `#LuPlay`. They are Lucide's.
macro_rules! icons {
    ($($name:ident)+) => {
        [$((stringify!($name), icondata_lu::$name.data)),+]
    };
}

fn icon_sheet() -> String {
    let icons = icons!(
        LuBookOpen LuChartLine LuCheck LuChevronLeft LuChevronRight LuCircleHelp LuClipboardPaste LuCopy LuCpu
        LuCrop LuCrosshair LuDices LuDownload LuExternalLink LuEye LuFastForward
        LuFlipHorizontal2 LuFlipVertical2 LuFolderOpen LuGauge LuGhost LuGrab LuGraduationCap LuGrid3x3 LuHand
        LuHexagon LuLasso LuLibrary LuMoon LuMoveDownRight LuPause LuPencil LuPipette LuPlay LuPlus LuPuzzle LuRedo2 LuRotateCcw LuRotateCw LuScan
        LuScanSearch LuScissors LuSkipBack LuSlash LuSnowflake LuSquare LuSquareDashed LuStamp LuStepBack LuStepForward LuSun
        LuTrash2 LuTrophy LuUndo2 LuX LuZoomIn LuZoomOut
    );
    let symbols =
        icons.map(|(name, shapes)| format!(r#"<symbol id="{name}" viewBox="0 0 24 24">{shapes}</symbol>"#));
    format!(r#"<svg hidden>{}</svg>"#, symbols.concat())
}

/// The media type and the content of one of the page's files.
pub fn file(path: &str) -> Option<(&'static str, Cow<'static, [u8]>)> {
    let media_type = match path.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let file = PAGE.get_file(path)?;
    let content = match path {
        "index.html" => file.contents_utf8()?.replace("<!-- icons -->", &icon_sheet()).into_bytes().into(),
        _ => file.contents().into(),
    };
    Some((media_type, content))
}

#[test]
fn the_sheet_has_exactly_the_icons_that_the_page_names() {
    let names = |text: &str| -> Vec<String> {
        let is_icon =
            |word: &&str| word.strip_prefix("Lu").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        text.split(|c: char| !c.is_alphanumeric()).filter(is_icon).map(str::to_owned).collect()
    };
    let files = PAGE.files().chain(PAGE.dirs().flat_map(Dir::files));
    let named: std::collections::BTreeSet<_> =
        files.flat_map(|file| names(file.contents_utf8().unwrap())).collect();
    assert_eq!(named, names(&icon_sheet()).into_iter().collect());
}
