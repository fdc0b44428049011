//! PNG, APNG and GIF. Each frame is written as it comes, so memory does not grow with their number.

use std::io::{self, Write};
use std::time::Duration;

use crate::canvas::Canvas;
use crate::palette::Palette;

/// Browsers slow a GIF right down if its frames are shorter than this many hundredths of a second.
const SHORTEST_GIF_DELAY: u16 = 2;

fn from_png(error: png::EncodingError) -> io::Error {
    if let png::EncodingError::IoError(error) = error { error } else { io::Error::other(error) }
}

fn from_gif(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

fn png_encoder<'a, W: Write>(canvas: &Canvas, palette: &'a Palette, output: W) -> png::Encoder<'a, W> {
    let mut encoder = png::Encoder::new(output, canvas.size.0, canvas.size.1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.colors.as_flattened());
    // Differences between palette indices mean nothing, but rows repeat.
    encoder.set_filter(png::Filter::Up);
    encoder
}

fn write_still(encoder: png::Encoder<impl Write>, data: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header().map_err(from_png)?;
    writer.write_image_data(data).and_then(|()| writer.finish()).map_err(from_png)
}

/// Writes a still picture.
pub fn write_png(canvas: &Canvas, palette: &Palette, output: impl Write) -> io::Result<()> {
    write_still(png_encoder(canvas, palette, output), &canvas.pixels)
}

#[cfg(not(target_family = "wasm"))]
pub(crate) fn write_rgb_png(
    pixels: &[u8],
    (width, height): (u32, u32),
    output: impl Write,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, width, height);
    encoder.set_color(png::ColorType::Rgb);
    write_still(encoder, pixels)
}

/// An animation that is being written, and will loop for ever.
pub struct Animation<W: Write>(Encoder<W>);

enum Encoder<W: Write> {
    /// With each frame's delay in hundredths of a second.
    Gif(gif::Encoder<W>, u16),
    Apng(png::Writer<W>),
}

impl<W: Write> Animation<W> {
    /// Starts a GIF.
    pub fn gif(canvas: &Canvas, palette: &Palette, delay: Duration, output: W) -> io::Result<Self> {
        let (width, height) = (canvas.size.0 as u16, canvas.size.1 as u16);
        let mut encoder =
            gif::Encoder::new(output, width, height, palette.colors.as_flattened()).map_err(from_gif)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
        Ok(Self(Encoder::Gif(
            encoder,
            ((delay.as_secs_f64() * 100.0).round() as u16).max(SHORTEST_GIF_DELAY),
        )))
    }

    /// Starts an APNG, which must get exactly this many frames.
    pub fn apng(
        canvas: &Canvas,
        palette: &Palette,
        delay: Duration,
        frames: u32,
        output: W,
    ) -> io::Result<Self> {
        let mut encoder = png_encoder(canvas, palette, output);
        let milliseconds = delay.as_millis().clamp(1, u16::MAX.into()) as u16;
        encoder
            .set_animated(frames, 0)
            .and_then(|()| encoder.set_frame_delay(milliseconds, 1000))
            .map_err(from_png)?;
        Ok(Self(Encoder::Apng(encoder.write_header().map_err(from_png)?)))
    }

    /// Adds a frame.
    pub fn add(&mut self, canvas: &Canvas) -> io::Result<()> {
        match &mut self.0 {
            Encoder::Gif(encoder, delay) => {
                let (width, height, buffer) =
                    (canvas.size.0 as u16, canvas.size.1 as u16, canvas.pixels.as_slice().into());
                encoder
                    .write_frame(&gif::Frame { width, height, buffer, delay: *delay, ..Default::default() })
                    .map_err(from_gif)
            }
            Encoder::Apng(writer) => writer.write_image_data(&canvas.pixels).map_err(from_png),
        }
    }

    /// Writes the end of the file.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Encoder::Gif(encoder, _) => encoder.into_inner().map(drop).map_err(from_gif),
            Encoder::Apng(writer) => writer.finish().map_err(from_png),
        }
    }
}
