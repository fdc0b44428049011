//! Gzip, as one or more members and perhaps padding.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

pub(super) const MAGIC: &[u8] = b"\x1f\x8b";

/// Unpacks each member in turn. flate2's `MultiGzDecoder` refuses what follows the last, which gzip and Golly pass over.
pub(super) struct Members<R> {
    /// `None` after the last.
    member: Option<GzDecoder<BufReader<R>>>,
    /// Whether anything but zeros followed the last member.
    pub(super) left_bytes_out: bool,
}

impl<R: Read> Members<R> {
    pub(super) fn new(input: R) -> Self {
        Self { member: Some(GzDecoder::new(BufReader::with_capacity(1 << 15, input))), left_bytes_out: false }
    }
}

impl<R: Read> Read for Members<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let Some(mut rest) = self.member.take().map(GzDecoder::into_inner) else { break };
            if rest.fill_buf()?.first() == MAGIC.first() {
                self.member = Some(GzDecoder::new(rest));
            } else {
                self.left_bytes_out = rest.bytes().find(|byte| !matches!(byte, Ok(0))).transpose()?.is_some();
            }
        }
        Ok(0)
    }
}
