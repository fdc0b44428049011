//! PNG, APNG and GIF. Each frame is written as it comes, so memory does not grow with their number.

use std::io::{self, Write};
use std::time::Duration;

use crate::canvas::Canvas;
use crate::palette::{Color, Palette};
use crate::picture::PictureFormat;

/// A frame's delay as a format has it: in so many ticks, of which so many make a second.
pub(crate) fn ticks(format: PictureFormat, delay: Duration) -> (u16, u16) {
    // Browsers show a frame of 10 ms or less for 100 ms.
    let (fewest, per_second) = if format == PictureFormat::Gif { (2, 100) } else { (11, 1000) };
    (((delay.as_secs_f64() * f64::from(per_second)).round() as u16).max(fewest), per_second)
}

fn from_png(error: png::EncodingError) -> io::Error {
    if let png::EncodingError::IoError(error) = error { error } else { io::Error::other(error) }
}

fn from_gif(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error { error } else { io::Error::other(error) }
}

fn png_encoder<'a, W: Write>(size: (u32, u32), colors: &'a [Color], output: W) -> png::Encoder<'a, W> {
    let mut encoder = png::Encoder::new(output, size.0, size.1);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.as_flattened());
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
    write_still(png_encoder(canvas.size, &palette.colors, output), &canvas.pixels)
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
pub struct AnimationEncoder<W: Write>(Encoder<W>);

enum Encoder<W: Write> {
    /// With the frames' width and height, and their delay in ticks.
    Gif(gif::Encoder<W>, (u16, u16), u16),
    Apng(png::Writer<W>),
}

impl<W: Write> AnimationEncoder<W> {
    /// Starts a GIF, or else an APNG, which must get exactly this many frames.
    pub fn new(
        format: PictureFormat,
        size: (u32, u32),
        colors: &[Color],
        delay: Duration,
        frames: u32,
        output: W,
    ) -> io::Result<Self> {
        let (delay, per_second) = ticks(format, delay);
        if format == PictureFormat::Gif {
            let (width, height) = (size.0 as u16, size.1 as u16);
            let mut encoder =
                gif::Encoder::new(output, width, height, colors.as_flattened()).map_err(from_gif)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(from_gif)?;
            return Ok(Self(Encoder::Gif(encoder, (width, height), delay)));
        }
        let mut encoder = png_encoder(size, colors, output);
        encoder
            .set_animated(frames, 0)
            .and_then(|()| encoder.set_frame_delay(delay, per_second))
            .map_err(from_png)?;
        Ok(Self(Encoder::Apng(encoder.write_header().map_err(from_png)?)))
    }

    /// Adds a frame of palette indices.
    pub fn add(&mut self, pixels: &[u8]) -> io::Result<()> {
        match self.0 {
            Encoder::Gif(ref mut encoder, (width, height), delay) => encoder
                .write_frame(&gif::Frame {
                    width,
                    height,
                    buffer: pixels.into(),
                    delay,
                    ..Default::default()
                })
                .map_err(from_gif),
            Encoder::Apng(ref mut writer) => writer.write_image_data(pixels).map_err(from_png),
        }
    }

    /// Writes the end of the file.
    pub fn finish(self) -> io::Result<()> {
        match self.0 {
            Encoder::Gif(encoder, ..) => encoder.into_inner().map(drop).map_err(from_gif),
            Encoder::Apng(writer) => writer.finish().map_err(from_png),
        }
    }
}
