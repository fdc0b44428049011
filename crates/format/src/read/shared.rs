//! The pattern file inside what the site shares: a link, or a page that it saved. `web/page/link.js` defines a link.
//!
//! These stand apart from the other readers, since the site has its own and must stay small.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::GzDecoder;

use super::ReadError;

const LINK_VERSION: u32 = 1;
const MOST_LINK_CHARACTERS: usize = 1_000_000;
const MOST_LINK_BYTES: u64 = 1 << 25;

/// `None` if `address` is no link to a pattern.
pub fn text_in_link(address: &str) -> Option<Result<String, ReadError>> {
    // A mail or a chat may escape the sign, break the line, or take the sentence's full stop for a part of the link.
    let mut fragment: String = address.split_once("#lw")?.1.split_whitespace().collect();
    for escape in ["%20", "%0A", "%0a", "%0D", "%0d"] {
        fragment = fragment.replace(escape, "");
    }
    let (version, data) = ["=", "%3D", "%3d"].iter().find_map(|sign| {
        let (version, data) = fragment.split_once(sign)?;
        Some((version.parse::<u32>().ok()?, data))
    })?;
    let end = data.find(|c: char| !c.is_ascii_alphanumeric() && c != '-' && c != '_').unwrap_or(data.len());
    Some(if version > LINK_VERSION {
        Err(ReadError::new(format!("this link is of version {version}, which needs a later Lifeworks")))
    } else {
        unpack(&data[..end])
    })
}

fn unpack(data: &str) -> Result<String, ReadError> {
    let too_large =
        || ReadError::new("this link is too large: the limit is a million characters, and 32 MiB unpacked");
    let damaged = || {
        ReadError::new("this link is damaged, or was cut short. Ask for it again, or for the pattern's file")
    };
    if data.len() > MOST_LINK_CHARACTERS {
        return Err(too_large());
    }
    let (packed, mut json) = (URL_SAFE_NO_PAD.decode(data).map_err(|_| damaged())?, Vec::new());
    GzDecoder::new(&packed[..]).take(MOST_LINK_BYTES + 1).read_to_end(&mut json).map_err(|_| damaged())?;
    if json.len() as u64 > MOST_LINK_BYTES {
        return Err(too_large());
    }
    let shared: serde_json::Value = serde_json::from_slice(&json).map_err(|_| damaged())?;
    shared["text"].as_str().map(str::to_owned).ok_or_else(damaged)
}

/// `None` for any page but a saved one, which has one viewer with a macrocell file in it, and then the script. In
/// other pages, markup and attributes may change what a viewer shows.
pub fn text_in_page(page: &str) -> Option<String> {
    let (tag, rest) = page.split_once("<body><lifeworks-viewer ")?.1.split_once('>')?;
    let (text, _) = rest.split_once("</lifeworks-viewer><script>")?;
    let is_as_saved = tag.starts_with("autoplay") && text.starts_with("[M2]") && !text.contains('<');
    is_as_saved.then(|| html_escape::decode_html_entities(text).into_owned())
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn link_to(json: &[u8]) -> String {
        let mut packing = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packing.write_all(json).unwrap();
        format!("https://example.org/?a=b#lw1={}", URL_SAFE_NO_PAD.encode(packing.finish().unwrap()))
    }

    fn refusal(link: &str) -> String {
        text_in_link(link).unwrap().unwrap_err().to_string()
    }

    #[test]
    fn a_link_gives_its_text_however_it_was_mailed_and_is_refused_if_changed() {
        let mut random = fastrand::Rng::with_seed(27);
        for length in 0..200 {
            let text: String = (0..length).map(|_| random.char('\0'..'\u{500}')).collect();
            let link = link_to(serde_json::json!({ "title": "t", "text": text }).to_string().as_bytes());
            let (head, tail) = link.split_at(random.usize(link.find("#lw").unwrap() + 5..link.len()));
            let mailed = [
                format!("<{link}>."),
                format!("{head}\r\n {tail}"),
                format!("{head}%0A{tail}"),
                link.replace('=', "%3D"),
            ];
            for mailed in mailed {
                assert_eq!(text_in_link(&mailed), Some(Ok(text.clone())), "{mailed}");
            }
            assert!(refusal(head).contains("cut short"), "{head}");
            // Gzip's header has bytes that mean nothing.
            let changed = text_in_link(&format!("{head}{}{}", random.alphanumeric(), &tail[1..])).unwrap();
            assert!(changed.is_err() || changed == Ok(text));
        }
    }

    #[test]
    fn a_link_past_a_limit_says_which() {
        assert!(refusal("#lw2=AAAA").contains("version 2"));
        assert!(refusal(&format!("#lw1={}", "A".repeat(MOST_LINK_CHARACTERS + 4))).contains("too large"));
        assert!(refusal(&link_to(&vec![b' '; MOST_LINK_BYTES as usize + 1])).contains("too large"));
        assert!(refusal(&link_to(b"[1]")).contains("damaged"));
        assert_eq!(["glider", "#lwss.rle", "a#lwss=3"].map(text_in_link), [None, None, None]);
    }

    #[test]
    fn only_a_saved_page_is_read() {
        let page = |text: &str| {
            format!("<body><lifeworks-viewer autoplay=\"\">{text}</lifeworks-viewer><script>'<b>'</script>")
        };
        assert_eq!(
            text_in_page(&page("[M2]\n#N a &lt;b&gt; &amp;amp;\n")).unwrap(),
            "[M2]\n#N a <b> &amp;\n"
        );
        assert_eq!([".O.<br>..O", "[M2]<br>*$"].map(|text| text_in_page(&page(text))), [None, None]);
    }
}
