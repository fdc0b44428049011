//! From a picture's settings to its file.

use std::io::{BufWriter, Write};
use std::time::Duration;

use lifeworks_engine::{Control, check};
use lifeworks_format::numbers::brief;

use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::context::PictureError;
use crate::encode::{AnimationEncoder, write_png};
use crate::limits::check_frame;
use crate::picture::{Picture, PictureFormat};
use crate::renderer::Renderer;
use crate::schedule::{Form, FrameSchedule};
use crate::svg::write_svg;

/// A panel narrower than this has no room for the word "Generation".
const ROOM_FOR_WORDS: u32 = 120;

impl Picture {
    /// Writes the picture. One that is past a limit is refused before any byte is written.
    pub fn write(&self, format: PictureFormat, output: impl Write) -> Result<(), PictureError> {
        self.write_with(format, output, &Control::new())
    }

    /// The same, unless `control` stops it first.
    pub fn write_with(
        &self,
        format: PictureFormat,
        mut output: impl Write,
        control: &Control,
    ) -> Result<(), PictureError> {
        self.encode(format, &mut output, control).map(drop)
    }

    /// Gives the camera's shift.
    pub(crate) fn encode(
        &self,
        format: PictureFormat,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<u32, PictureError> {
        let form = match (format, self.strip) {
            (PictureFormat::Png | PictureFormat::Svg, false) => Form::Still,
            (PictureFormat::Png | PictureFormat::Svg, true) => Form::Strip,
            (_, false) => Form::Animation,
            (_, true) => {
                return Err(PictureError::Unsuitable(
                    "a strip does not move, so it is a PNG or an SVG".to_owned(),
                ));
            }
        };
        self.frame.map_or(Ok(()), check_frame)?;
        let schedule = FrameSchedule::new(self, form, control)?;
        self.write_frames(&schedule, format, self.delay.unwrap_or(schedule.usual_delay()), output, control)
    }

    /// The same for a schedule that has been made.
    pub(crate) fn write_frames(
        &self,
        schedule: &FrameSchedule,
        format: PictureFormat,
        delay: Duration,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<u32, PictureError> {
        let camera = Camera::new(self, schedule, format, control)?;
        self.write_panels(schedule, &camera, format, delay, output, control)?;
        // Painting and packing a large picture take a while, and what was cancelled meanwhile is not wanted.
        check(control)?;
        Ok(camera.shift)
    }

    fn write_panels(
        &self,
        schedule: &FrameSchedule,
        camera: &Camera,
        format: PictureFormat,
        delay: Duration,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<(), PictureError> {
        let (sheet, mut output) = (camera.sheet, BufWriter::new(output));
        let renderer = Renderer::for_camera(self, schedule, camera, format, control)?;
        let palette = renderer.palette.clone();
        let lead = if sheet.panel.0 < ROOM_FOR_WORDS { "" } else { "Generation " };
        let panels = renderer.panels(camera).map(|raster| {
            raster.map(|(raster, generation)| (raster, format!("{lead}{}", brief(&generation))))
        });
        if format == PictureFormat::Svg {
            let document = &self.context.document;
            let comments = document.comments().collect::<Vec<_>>().join("\n");
            write_svg(
                &sheet,
                &palette,
                [document.name().unwrap_or_default(), &comments],
                panels,
                &mut output,
            )?;
            return Ok(output.flush()?);
        }
        let mut canvas = Canvas::new(sheet);
        if format == PictureFormat::Png {
            for (number, panel) in (0..).zip(panels) {
                let (raster, caption) = panel?;
                canvas.paint(number, &raster);
                if schedule.form == Form::Strip {
                    canvas.caption(number, &caption);
                }
            }
            canvas.legend(&palette);
            check(control)?;
            write_png(&canvas, &palette, &mut output)?;
            return Ok(output.flush()?);
        }
        let mut animation =
            AnimationEncoder::new(format, canvas.size, &palette.colors, delay, schedule.frames, &mut output)?;
        for panel in panels {
            canvas.paint(0, &panel?.0);
            animation.add(&canvas.pixels)?;
        }
        animation.finish()?;
        Ok(output.flush()?)
    }
}
