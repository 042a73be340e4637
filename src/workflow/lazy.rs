//! A value whose making can fail, and is put off until it is needed.

use std::sync::{Mutex, OnceLock};

use anyhow::Result;

use crate::parallel::lock;

/// Made at most once, by whichever thread asks first.
pub(super) struct Lazy<T>(OnceLock<T>, Mutex<()>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new(), Mutex::new(()))
    }
}

impl<T> Lazy<T> {
    /// The value, if it has been made.
    pub fn peek(&self) -> Option<&T> {
        self.0.get()
    }

    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        if let Some(made) = self.0.get() {
            return Ok(made);
        }
        let _making = lock(&self.1);
        match self.0.get() {
            Some(made) => Ok(made),
            None => make().map(|made| self.0.get_or_init(|| made)),
        }
    }
}
