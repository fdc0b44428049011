//! Which generations a picture shows.

use std::time::Duration;

use lifeworks_analysis::{Identity, Kind};
use lifeworks_engine::Control;
use lifeworks_format::numbers::brief;
use lifeworks_pattern::Bounds;
use lifeworks_pattern::areas::{joined, moved, widened};
use lifeworks_rule::Parts;
use num_bigint::{BigInt, BigUint};
use num_traits::{Signed, ToPrimitive, Zero};

use crate::context::{Context, PictureError};
use crate::lives::OLDEST;
use crate::picture::{Coloring, Picture};

const MAX_FRAMES: u32 = 100_000;
/// The most frames, and the most panels, unless a step is given.
const USUAL_FRAMES: u32 = 500;
const USUAL_PANELS: u32 = 24;
/// For a pattern that gives no hint.
const USUAL_ANIMATION: u32 = 200;
const USUAL_STRIP: u32 = 7;
const SHORTEST_ANIMATION: u32 = 16;
/// Cells of trail that are shown behind a puffer.
const TRAIL: u32 = 60;
/// A ship takes at most this many generations to move a cell, for the purpose of filling the picture with it.
const SLOWEST_STREAM: u32 = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Still,
    Strip,
    Animation,
}

/// What is worth looking at.
pub(crate) enum Subject {
    /// All that is ever shown.
    Everything,
    /// This area, which holds what matters: what is sent out may leave it.
    Core(Bounds),
}

pub(crate) struct FrameSchedule {
    /// The pattern some way before the first frame, so that ages can be known.
    pub(crate) context: Context,
    pub(crate) lead: BigUint,
    pub(crate) form: Form,
    pub(crate) frames: u32,
    /// The generations that the frames cover, and whether the picture after them is the first again.
    length: BigUint,
    pub(crate) loops: bool,
    /// Generations from one frame to the next, as a fraction.
    step: (BigUint, BigUint),
    /// How far the camera moves in how many generations.
    pub(crate) drift: ((BigInt, BigInt), BigUint),
    pub(crate) subject: Subject,
}

impl FrameSchedule {
    /// Generations from the first frame to another.
    pub(crate) fn time(&self, frame: u32) -> BigUint {
        &self.step.0 * frame / &self.step.1
    }

    pub(crate) fn generation(&self, frame: u32) -> BigUint {
        self.context.document.generation() + &self.lead + self.time(frame)
    }

    /// A short loop is slowed down, so that its phases can be told apart.
    pub(crate) fn usual_delay(&self) -> Duration {
        Duration::from_millis((1000 / u64::from(self.frames)).clamp(60, 400))
    }

    pub(crate) fn new(picture: &Picture, form: Form, control: &Control) -> Result<Self, PictureError> {
        if picture.step.as_ref().is_some_and(Zero::is_zero) {
            return Err(PictureError::Unsuitable("the step must be at least 1".to_owned()));
        }
        let first =
            &picture.skip + picture.generations.clone().filter(|_| form == Form::Still).unwrap_or_default();
        let lead =
            if picture.coloring == Coloring::Age { first.clone().min(OLDEST.into()) } else { BigUint::ZERO };
        let one = BigUint::from(1u8);
        let mut schedule = Self {
            context: picture.context.later(&(first - &lead), control)?,
            lead,
            form,
            frames: 1,
            length: BigUint::ZERO,
            loops: false,
            step: (one.clone(), one.clone()),
            drift: (Default::default(), one),
            subject: Subject::Everything,
        };
        let may_follow = form == Form::Animation && picture.follow && picture.region.is_none();
        if form == Form::Still {
            return Ok(schedule);
        }
        let opening = schedule.context.later(&schedule.lead, control)?;
        let identity = if may_follow || picture.generations.is_none() {
            opening.glance(control)?
        } else {
            Identity::default()
        };
        if may_follow
            && let Some((moved, period)) = identity.displacement.clone().zip(identity.period.clone())
        {
            schedule.drift = (moved, period);
        }
        let is_bounded = Parts::of(opening.document.rule()).grid.is_bounded();
        if is_bounded {
            schedule.drift.0 = Default::default();
        }
        let (length, loops) = match &picture.generations {
            Some(generations) => (
                generations.clone(),
                identity.kind.is_periodic()
                    && !generations.is_zero()
                    && identity.period.iter().any(|period| (generations % period).is_zero()),
            ),
            None => schedule.natural_length(picture, &opening, &identity, control)?,
        };
        schedule.divide(length, loops && form == Form::Animation, picture.step.as_ref())?;
        Ok(schedule)
    }

    /// How many generations show the pattern well, and whether the picture after them is the first again.
    fn natural_length(
        &mut self,
        picture: &Picture,
        opening: &Context,
        identity: &Identity,
        control: &Control,
    ) -> Result<(BigUint, bool), PictureError> {
        let (period, bounds) =
            (identity.period.clone().unwrap_or_default(), opening.document.pattern().bounds());
        let keeps_up = identity.speed.is_none() || self.drift.0 != Default::default();
        // Whole periods, so that a loop starts in the phase that was asked for.
        let whole_periods = |at_least: BigUint| (at_least + &period - 1u8) / &period * &period;
        match (identity.kind, bounds, self.form) {
            (Kind::Empty, ..) => Ok((BigUint::ZERO, false)),
            (kind, _, Form::Strip) if kind.is_periodic() => Ok((period, false)),
            (.., Form::Strip) => Ok((picture.step.clone().unwrap_or(1u8.into()) * USUAL_STRIP, false)),
            (kind, ..) if kind.is_periodic() && keeps_up => {
                self.lead += whole_periods(if picture.coloring == Coloring::Age { OLDEST } else { 0 }.into());
                Ok((period, true))
            }
            (Kind::Spaceship, ..) => Ok((period * 8u8, false)),
            // Once its output has filled the view, the view repeats with it.
            (Kind::Gun | Kind::Puffer, Some(bounds), _) if keeps_up && picture.region.is_none() => {
                let side = bounds.width().max(bounds.height()).clone();
                let usual_reach = &side * 2u8 + 40u8;
                // An exact frame may show much more than the core.
                let reach = match (picture.frame, picture.cell_size) {
                    (None, _) => usual_reach,
                    (Some((width, height)), Some(cell)) => usual_reach + width.max(height) / cell,
                    (Some((width, height)), None) => {
                        (usual_reach + TRAIL) * width.max(height) / width.min(height)
                    }
                };
                let warm_up =
                    whole_periods((reach * SLOWEST_STREAM).max(identity.generations_watched.into()));
                let is_changing = |kind: Kind| matches!(kind, Kind::Unknown | Kind::Dies);
                self.subject = Subject::Core(match &self.drift.0 {
                    (dx, dy) if !dx.is_zero() || !dy.is_zero() => {
                        let engine = opening.later(&warm_up, control)?.area_of(is_changing, control)?;
                        let (engine, back) = (widened(&engine.unwrap_or(bounds), 12), |along: &BigInt| {
                            -along.signum() * TRAIL
                        });
                        joined(&engine, &moved(&engine, &back(dx), &back(dy)))
                    }
                    _ => widened(&bounds, (side / 3u8).to_u32().unwrap_or(u32::MAX).clamp(10, 1000)),
                });
                self.lead += warm_up;
                Ok((period, true))
            }
            (Kind::Dies | Kind::Settles, Some(bounds), _) => {
                let lifespan = identity.lifespan.clone().unwrap_or_default() - opening.document.generation();
                if identity.objects.iter().any(|(object, _)| object.kind == Kind::Spaceship) {
                    let staying = opening
                        .later(&lifespan, control)?
                        .area_of(|kind| kind != Kind::Spaceship, control)?;
                    self.subject = Subject::Core(widened(
                        &staying.iter().fold(bounds, |all, area| joined(&all, area)),
                        6,
                    ));
                }
                Ok((&lifespan + &lifespan / 10u8 + SHORTEST_ANIMATION, false))
            }
            _ => Ok((USUAL_ANIMATION.into(), false)),
        }
    }

    /// Spreads the frames over `length` generations. A loop leaves out its last, which is its first again.
    fn divide(&mut self, length: BigUint, loops: bool, step: Option<&BigUint>) -> Result<(), PictureError> {
        (self.length, self.loops) = (length.clone(), loops);
        let usual = if self.form == Form::Strip { USUAL_PANELS } else { USUAL_FRAMES };
        let steps = match step {
            // A loop is only seamless after a whole number of periods and of steps.
            Some(step) if loops => num_integer::lcm(length, step.clone()) / step,
            Some(step) => length / step,
            None if loops => {
                let steps = length.clone().min(usual.into());
                self.step = (length, steps.clone());
                steps
            }
            None => {
                self.step.0 = ((&length + usual - 1u8) / usual).max(1u8.into());
                length / &self.step.0
            }
        };
        self.step.0 = step.unwrap_or(&self.step.0).clone();
        self.set_frames(steps + u8::from(!loops))
    }

    /// Covers the same generations in so many frames, of which several may show the same one.
    pub(crate) fn spread_over(&mut self, frames: BigUint) -> Result<(), PictureError> {
        self.set_frames(frames)?;
        self.step = (self.length.clone(), (self.frames - u32::from(!self.loops)).max(1).into());
        Ok(())
    }

    /// Goes on for so many frames, with the same step.
    pub(crate) fn set_frames(&mut self, frames: BigUint) -> Result<(), PictureError> {
        self.frames = frames.to_u32().filter(|&frames| frames <= MAX_FRAMES).ok_or_else(|| {
            PictureError::TooLong(format!(
                "{} frames, and the limit is {}",
                brief(&frames),
                brief(&MAX_FRAMES.into())
            ))
        })?;
        Ok(())
    }
}
