//! Passing flags on to the library's builders.

pub trait Builder: Sized {
    /// Applies a setting if its flag was given, and otherwise leaves the library's default.
    fn given<T>(self, flag: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match flag {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<B> Builder for B {}
