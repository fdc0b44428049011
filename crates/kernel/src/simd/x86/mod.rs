//! The vectors of x86-64, and the proof that the processor has them.

/// Wraps the intrinsics of a vector type.
macro_rules! intrinsics {
    ($intrinsics:expr) => {
        // SAFETY: the vector types are private to this module, and only `Detected::run` hands one to other
        // code, so its instructions are present. Every transmute is between plain integers of the same size.
        unsafe { $intrinsics }
    };
}

mod avx2;
mod avx512;

use super::Job;

/// Proof that the processor has AVX2, and perhaps AVX-512.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Detected {
    avx512: bool,
}

impl Detected {
    pub(super) fn all() -> impl Iterator<Item = Self> {
        let counts_bits = is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi1");
        let avx2 = is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi2") && counts_bits;
        // Processors with AVX-512 but not its byte permutes also slow their clock for wide vectors.
        let avx512 = avx2 && is_x86_feature_detected!("avx512vl") && is_x86_feature_detected!("avx512vbmi");
        [avx2.then_some(Self { avx512: false }), avx512.then_some(Self { avx512: true })]
            .into_iter()
            .flatten()
    }

    #[inline]
    pub(super) fn run<J: Job>(self, job: J) -> J::Output {
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
        fn with_avx2<J: Job>(job: J) -> J::Output {
            job.run::<avx2::Avx2>()
        }

        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2,avx512vl,avx512vbmi")]
        fn with_avx512<J: Job>(job: J) -> J::Output {
            job.run::<avx512::Avx512>()
        }

        // SAFETY: `all` makes a `Detected` only for features that it found.
        unsafe { if self.avx512 { with_avx512(job) } else { with_avx2(job) } }
    }
}
