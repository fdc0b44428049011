//! MP4 and WebM, which an installed `ffmpeg` makes of raw frames.
//!
//! It writes into a temporary folder, and only a whole video is copied to the output. So it can go back to put the index
//! first, as browsers like it; a failure leaves nothing; and it never sees, or misreads, a name that the user chose.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use lifeworks_engine::check;
use lifeworks_render::Animation;

use crate::{Control, PictureError};

const PROGRAM: &str = "ffmpeg";
/// Players take a video to be in BT.709's colours, and ffmpeg would convert to BT.601's. All play yuv420p.
const COLORS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=area+accurate_rnd,format=yuv420p \
    -colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";
/// The lines of its complaints that are passed on.
const MOST_LINES: usize = 4;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// A kind of video file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoFormat {
    /// H.264.
    Mp4,
    /// VP9.
    WebM,
}

impl VideoFormat {
    fn flags(self) -> &'static str {
        match self {
            Self::Mp4 => "-c:v libx264 -preset fast -crf 18 -movflags +faststart -f mp4",
            Self::WebM => "-c:v libvpx-vp9 -crf 24 -b:v 0 -cpu-used 5 -row-mt 1 -f webm",
        }
    }
}

/// A running ffmpeg, which ends when this is dropped.
struct Encoder<'a> {
    child: Child,
    /// Its standard error. A pipe could fill up while it is being fed.
    log: &'a Path,
}

fn not_started(error: io::Error) -> io::Error {
    io::Error::other(match error.kind() {
        ErrorKind::NotFound => {
            "a video needs ffmpeg, which is not on the PATH; install it, or make a GIF".to_owned()
        }
        _ => format!("ffmpeg cannot be started: {error}"),
    })
}

fn command() -> Command {
    let mut command = Command::new(PROGRAM);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    // Ctrl-C must reach only us, or it would seem that ffmpeg had failed.
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    command
}

impl Encoder<'_> {
    /// Why it has stopped, in its own words.
    fn failure(&mut self) -> io::Error {
        let status = self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        let log = fs::read(self.log).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        let lines: Vec<&str> =
            log.lines().map(str::trim).filter(|line| !line.is_empty()).take(MOST_LINES).collect();
        io::Error::other(format!(
            "ffmpeg failed: {}",
            if lines.is_empty() { status } else { lines.join("\n") }
        ))
    }

    fn finish(mut self, control: &Control) -> Result<(), PictureError> {
        drop(self.child.stdin.take());
        loop {
            check(control)?;
            match self.child.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(_) => return Err(self.failure().into()),
                None => std::thread::sleep(BETWEEN_LOOKS),
            }
        }
    }
}

impl Write for Encoder<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self.child.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?.write(bytes) {
            Err(error) if error.kind() != ErrorKind::Interrupted => Err(self.failure()),
            written => written,
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Encoder<'_> {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Writes a video, unless `control` stops it first. Nothing is written unless it is whole.
pub fn write_video(
    animation: &Animation,
    format: VideoFormat,
    output: &mut dyn Write,
    control: &Control,
) -> Result<(), PictureError> {
    if let (VideoFormat::Mp4, Some((width, height))) = (format, animation.exact_size())
        && (width | height) % 2 == 1
    {
        return Err(PictureError::Unsuitable(format!(
            "an MP4 that browsers play has even sides; ask for {}x{}, or make a WebM",
            u64::from(width).next_multiple_of(2),
            u64::from(height).next_multiple_of(2)
        )));
    }
    command().arg("-version").status().map_err(not_started)?;
    let folder = tempfile::Builder::new().prefix("lifeworks-video-").tempdir();
    let folder =
        folder.map_err(|error| io::Error::other(format!("no temporary folder can be made: {error}")))?;
    let (video, log) = (folder.path().join("video"), folder.path().join("log"));
    let start = |(width, height): (u32, u32), delay: Duration| {
        let input = format!(
            "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {width}x{height} -framerate {:.4} -i pipe:0",
            1.0 / delay.as_secs_f64()
        );
        let threads = animation.threads().map(|count| format!("-threads {count}")).unwrap_or_default();
        let mut target = OsString::from("file:");
        target.push(&video);
        let flags = [&input, COLORS, &threads, format.flags()].into_iter().flat_map(str::split_whitespace);
        let child =
            command().args(flags).arg(target).stdin(Stdio::piped()).stderr(File::create(&log)?).spawn();
        Ok(Encoder { child: child.map_err(not_started)?, log: &log })
    };
    animation.write_raw(start, control)?.finish(control)?;
    let mut video =
        File::open(&video).map_err(|error| io::Error::other(format!("ffmpeg left no video: {error}")))?;
    io::copy(&mut video, output)?;
    Ok(output.flush()?)
}
