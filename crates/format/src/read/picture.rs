//! The pixels of a PNG, a GIF or a BMP.

use std::io::Cursor;

use image::ImageDecoder;
use image::codecs::bmp::BmpDecoder;

use super::ReadError;
use crate::limits;

pub(super) struct Picture {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Bytes to a pixel: grey or red, green and blue, and then perhaps opacity.
    pub(super) samples: usize,
    pub(super) bytes: Vec<u8>,
    /// Whether it is the first of several frames.
    pub(super) is_animated: bool,
}

type Decoder = fn(&[u8]) -> Result<Picture, ReadError>;

/// The decoder for a file with these first bytes, if it is a picture.
pub(super) fn decoder(start: &[u8]) -> Option<Decoder> {
    match start {
        [0x89, b'P', b'N', b'G', ..] => Some(png),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(gif),
        // Text may start with BM too, but has no zero where a BMP's header states its own size.
        [b'B', b'M', ..] if start.get(15) == Some(&0) => Some(bmp),
        _ => None,
    }
}

fn damaged(format: &str, cause: &str) -> ReadError {
    ReadError::new(format!("the {format} is damaged or truncated: {}", cause.trim_end()))
}

fn check_size(width: usize, height: usize) -> Result<(), ReadError> {
    if (width.max(16) as u64).saturating_mul(height.max(16) as u64) > limits::GRID_CELLS {
        return Err(ReadError::new(format!(
            "the picture is too large: {width}×{height} is past the limit of 2^28 pixels"
        )));
    }
    Ok(())
}

fn png(file: &[u8]) -> Result<Picture, ReadError> {
    let damaged = |error: png::DecodingError| damaged("PNG", &error.to_string());
    let mut decoder =
        png::Decoder::new_with_limits(Cursor::new(file), png::Limits { bytes: limits::HELD_BYTES });
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let (width, height) = (header.width as usize, header.height as usize);
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let samples = reader.next_frame(&mut bytes).map_err(damaged)?.color_type.samples();
    let is_animated = reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1);
    Ok(Picture { width, height, samples, bytes, is_animated })
}

fn gif(file: &[u8]) -> Result<Picture, ReadError> {
    const RGBA: usize = 4;
    let fault = |error: gif::DecodingError| damaged("GIF", &error.to_string());
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut reader = options.read_info(file).map_err(fault)?;
    let (width, height) = (usize::from(reader.width()), usize::from(reader.height()));
    check_size(width, height)?;
    let frame =
        reader.next_frame_info().map_err(fault)?.ok_or_else(|| damaged("GIF", "it has no picture"))?;
    let [left, top, frame_width] = [frame.left, frame.top, frame.width].map(usize::from);
    let mut frame = vec![0; reader.buffer_size()];
    reader.read_into_buffer(&mut frame).map_err(fault)?;
    // A frame need not fill the picture, and leaves the rest clear.
    let mut bytes = vec![0; width * height * RGBA];
    for (y, row) in (top..).zip(frame.chunks(frame_width.max(1) * RGBA)) {
        bytes[(y * width + left) * RGBA..][..row.len()].copy_from_slice(row);
    }
    let is_animated = reader.next_frame_info().map_err(fault)?.is_some();
    Ok(Picture { width, height, samples: RGBA, bytes, is_animated })
}

fn bmp(file: &[u8]) -> Result<Picture, ReadError> {
    let fault = |error: image::ImageError| damaged("BMP", &error.to_string());
    let decoder = BmpDecoder::new(Cursor::new(file)).map_err(fault)?;
    let (width, height) = (decoder.dimensions().0 as usize, decoder.dimensions().1 as usize);
    check_size(width, height)?;
    let samples = decoder.color_type().channel_count().into();
    let mut bytes = vec![0; width * height * samples];
    decoder.read_image(&mut bytes).map_err(fault)?;
    Ok(Picture { width, height, samples, bytes, is_animated: false })
}
