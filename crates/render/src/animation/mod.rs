//! Animations that last a set time, whose camera zooms and pans, or that go to a video encoder.
//!
//! A steady camera paints whole pixels, as in any [`Picture`]. One that moves cannot, or cells would change their size
//! and place by jumps. So `path` gives each frame a `View` at any scale and place, `moving_camera` samples the cells in it,
//! and `blend` gives each pixel the mean colour of what it covers. For a GIF or an APNG, `quantizer` then picks the
//! nearest of 256 colours.
//!
//! No [`Picture`] reaches this module, so the editor's build for the browser does not hold it.

mod blend;
mod edges;
mod moving_camera;
mod path;
mod quantizer;
mod view;

use std::io::{self, BufWriter, Write};
use std::num::NonZeroU32;
use std::time::Duration;

use lifeworks_engine::{Control, check};
use lifeworks_pattern::Bounds;
use num_bigint::BigUint;
use num_traits::FromPrimitive;

use self::moving_camera::MovingCamera;
use self::quantizer::Quantizer;
use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::context::PictureError;
use crate::encode::{AnimationEncoder, ticks};
use crate::limits::{MIN_SIDE, check_frame};
use crate::picture::{Picture, PictureFormat};
use crate::renderer::Renderer;
use crate::schedule::{Form, FrameSchedule};

/// The pixels across a moving camera's frame, and the size of a video, unless they are set.
const USUAL_WIDTH: u32 = 640;
const USUAL_VIDEO: (u32, u32) = (1280, 720);
/// Frames a second where there are plenty. A GIF can meet the first exactly.
const SMOOTH_RATE: u32 = 25;
const SMOOTH_VIDEO_RATE: u32 = 30;
const SLOWEST_VIDEO_RATE: u32 = 3;
/// The time from one stop to the next, unless a duration is set.
const USUAL_MOVE: Duration = Duration::from_secs(5);
/// A video cannot ask to be played again, so a loop is repeated for at least this long.
const SHORTEST_VIDEO_LOOP: Duration = Duration::from_secs(5);
/// The fewest generations that a pattern is kept fitted for, unless they are set.
const SHORTEST_FIT: u32 = 200;

/// A picture, with the settings that only an animation has.
#[derive(Clone, Debug)]
pub struct Animation {
    /// The other settings. Its region and its cell size are where the camera starts.
    pub picture: Picture,
    /// The regions that the camera goes to in turn. `None` is all that is ever shown.
    pub stops: Vec<Option<Bounds>>,
    /// Whether the camera keeps the pattern in view as it grows.
    pub fit: bool,
    /// How long it plays.
    pub duration: Option<Duration>,
}

/// Where the frames go.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    File(PictureFormat),
    Video,
}

/// An animation whose defaults have been settled.
struct Plan {
    picture: Picture,
    schedule: FrameSchedule,
    delay: Duration,
}

fn unsuitable<T>(cause: &str) -> Result<T, PictureError> {
    Err(PictureError::Unsuitable(cause.to_owned()))
}

/// How long a frame is really shown.
fn played(format: PictureFormat, delay: Duration) -> Duration {
    let (count, per_second) = ticks(format, delay);
    Duration::from_secs(count.into()) / u32::from(per_second)
}

/// Frames a second, to four digits.
fn rate(delay: Duration) -> f64 {
    format!("{:.3e}", 1.0 / delay.as_secs_f64()).parse().unwrap_or_default()
}

impl Animation {
    fn moves(&self) -> bool {
        self.fit || !self.stops.is_empty()
    }

    /// The width and the height, if they were set.
    pub fn exact_size(&self) -> Option<(u32, u32)> {
        self.picture.frame
    }

    /// The most threads to use, if that was set.
    pub fn threads(&self) -> Option<usize> {
        self.picture.context.resources.threads.map(Into::into)
    }

    /// What to tell the user, if the format cannot play at the rate that was set.
    pub fn rate_note(&self, format: PictureFormat) -> Option<String> {
        let (name, unit) = match format {
            PictureFormat::Gif => ("a GIF", "hundredths"),
            PictureFormat::Apng => ("an APNG", "thousandths"),
            PictureFormat::Png | PictureFormat::Svg => return None,
        };
        let delay = self.picture.delay?;
        let (asked, plays) = (rate(delay), rate(played(format, delay)));
        let cause = if delay < played(format, Duration::ZERO) {
            format!("browsers slow down {name} that is any quicker")
        } else {
            format!("{name}'s frames last whole {unit} of a second")
        };
        (asked != plays).then(|| {
            format!(
                "it will play at {plays} frames a second, not {asked}, since {cause}; an MP4 has any rate"
            )
        })
    }

    /// Writes a picture or an animation. One that is past a limit is refused before any byte is written.
    ///
    /// If a steady camera had to shade the pattern by density, this gives the cells across a pixel.
    pub fn write(
        &self,
        format: PictureFormat,
        output: &mut dyn Write,
        control: &Control,
    ) -> Result<Option<BigUint>, PictureError> {
        let shaded = |shift: u32| (shift > 0).then(|| BigUint::from(1u8) << shift);
        if !self.moves() && self.duration.is_none() {
            return self.picture.encode(format, output, control).map(shaded);
        }
        if matches!(format, PictureFormat::Png | PictureFormat::Svg) {
            return unsuitable("a moving camera or a duration needs an animation: a GIF, APNG, MP4 or WebM");
        }
        let Plan { picture, schedule, delay } = self.plan(Medium::File(format), control)?;
        if !self.moves() {
            return picture.write_frames(&schedule, format, delay, output, control).map(shaded);
        }
        let mut moving_camera = MovingCamera::new(self, &picture, &schedule, control)?;
        let (mut quantizer, mut output) = (Quantizer::new(moving_camera.palette()), BufWriter::new(output));
        let mut animation = AnimationEncoder::new(
            format,
            moving_camera.size,
            &quantizer.colors,
            delay,
            schedule.frames,
            &mut output,
        )?;
        for frame in 0..schedule.frames {
            animation.add(&quantizer.indices(moving_camera.paint(frame)?))?;
        }
        animation.finish()?;
        output.flush()?;
        check(control)?;
        Ok(None)
    }

    /// Writes each frame as red, green and blue bytes to what `start` returns, which is told their size and how long
    /// each is shown. The sides are even, unless they were set.
    pub fn write_raw<W: Write>(
        &self,
        start: impl FnOnce((u32, u32), Duration) -> io::Result<W>,
        control: &Control,
    ) -> Result<W, PictureError> {
        let Plan { picture, schedule, delay } = self.plan(Medium::Video, control)?;
        if self.moves() {
            let mut moving_camera = MovingCamera::new(self, &picture, &schedule, control)?;
            let mut output = start(moving_camera.size, delay)?;
            for frame in 0..schedule.frames {
                output.write_all(moving_camera.paint(frame)?.as_flattened())?;
            }
            return Ok(output);
        }
        let mut camera = Camera::new(&picture, &schedule, PictureFormat::Gif, control)?;
        if picture.frame.is_none() {
            let (width, height) = camera.sheet.panel;
            camera.sheet.panel = (width.next_multiple_of(2), height.next_multiple_of(2));
        }
        let renderer = Renderer::for_camera(&picture, &schedule, &camera, PictureFormat::Gif, control)?;
        let (colors, mut canvas) = (renderer.palette.colors.clone(), Canvas::new(camera.sheet));
        let (mut output, mut row) = (start(canvas.size, delay)?, Vec::new());
        for panel in renderer.panels(&camera) {
            canvas.paint(0, &panel?.0);
            for indices in canvas.pixels.chunks(1 << 16) {
                row.clear();
                row.extend(indices.iter().map(|&index| colors[usize::from(index)]));
                output.write_all(row.as_flattened())?;
            }
        }
        Ok(output)
    }

    fn check(&self) -> Result<(), PictureError> {
        let picture = &self.picture;
        if picture.strip {
            return unsuitable("a strip does not move, so it is a PNG or an SVG");
        }
        if self.fit && (picture.region.is_some() || !self.stops.is_empty()) {
            return unsuitable("a camera that fits the pattern takes no region");
        }
        if self.duration.is_some() && picture.generations.is_some() && picture.step.is_some() {
            return unsuitable(
                "give two of the generations, the step and the duration, and the third follows",
            );
        }
        Ok(())
    }

    /// The picture, with the size that suits the camera and the medium.
    fn sized(&self, medium: Medium) -> Picture {
        let mut picture = self.picture.clone();
        let even = |pixels: u32| pixels.max(MIN_SIDE) & !1;
        let wide = |width: u32| (even(width), even((u64::from(width) * 9 / 16) as u32));
        if medium == Medium::Video {
            picture.size = picture.size.and_then(|size| NonZeroU32::new(even(size.get())));
        }
        picture.frame = picture.frame.or(match (picture.size, medium) {
            (Some(size), _) => self.moves().then(|| wide(size.get())),
            (None, Medium::Video) => (self.moves() || picture.cell_size.is_none()).then_some(USUAL_VIDEO),
            (None, Medium::File(_)) => self.moves().then(|| wide(USUAL_WIDTH)),
        });
        picture
    }

    /// Settles which generations a moving camera shows, and gives the duration. Unlike a steady camera it makes no loop.
    fn pace(&self, picture: &mut Picture, control: &Control) -> Result<Option<Duration>, PictureError> {
        picture.follow = false;
        let is_paced = picture.generations.is_some() && picture.step.is_some();
        let usual = (!self.fit && !is_paced).then(|| USUAL_MOVE * self.stops.len() as u32);
        let duration = self.duration.or(usual);
        if picture.generations.is_some() {
            return Ok(duration);
        }
        if self.fit && (duration.is_none() || picture.step.is_none()) {
            let length = picture.context.later(&picture.skip, control)?.natural_run(control)?;
            picture.generations = Some(length.max(SHORTEST_FIT.into()));
        } else {
            // There will be as many steps as fill the time.
            picture.generations = Some(BigUint::ZERO);
            picture.step.get_or_insert(1u8.into());
        }
        Ok(duration)
    }

    fn plan(&self, medium: Medium, control: &Control) -> Result<Plan, PictureError> {
        self.check()?;
        let mut picture = self.sized(medium);
        picture.frame.map_or(Ok(()), check_frame)?;
        let duration = if self.moves() { self.pace(&mut picture, control)? } else { self.duration };
        let mut schedule = FrameSchedule::new(&picture, Form::Animation, control)?;

        let repeats = schedule.loops && picture.generations.is_none();
        let is_smooth = self.moves() || duration.is_some() && !repeats;
        let second = Duration::from_secs(1);
        let delay = match medium {
            Medium::File(format) => {
                let usual = if is_smooth { second / SMOOTH_RATE } else { schedule.usual_delay() };
                played(format, picture.delay.unwrap_or(usual))
            }
            Medium::Video => {
                let rate = if is_smooth { SMOOTH_VIDEO_RATE } else { schedule.frames };
                picture.delay.unwrap_or(second / rate.clamp(SLOWEST_VIDEO_RATE, SMOOTH_VIDEO_RATE))
            }
        };
        let frames_in = |time: Duration| {
            BigUint::from_f64(time.div_duration_f64(delay).round().max(1.0)).unwrap_or(u64::MAX.into())
        };
        match duration.map(frames_in) {
            Some(frames) if picture.step.is_some() || repeats && frames >= schedule.frames.into() => {
                schedule.set_frames(frames)?
            }
            Some(frames) => schedule.spread_over(frames)?,
            None if repeats && medium == Medium::Video => {
                let loops = (frames_in(SHORTEST_VIDEO_LOOP) - 1u8) / schedule.frames + 1u8;
                schedule.set_frames(loops * schedule.frames)?
            }
            None => {}
        }
        Ok(Plan { picture, schedule, delay })
    }
}
