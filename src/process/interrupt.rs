//! Ctrl-C and requests to end. They end caseforge at once, unless it has something to clean up.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex};

use crate::parallel::lock;

pub const EXIT_CODE: u8 = 130;

/// The platform's handler sets this.
pub(super) static RAISED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// While this is set, the handler exits with [`EXIT_CODE`].
pub(super) static EXITS_AT_ONCE: LazyLock<Arc<AtomicBool>> =
    LazyLock::new(|| Arc::new(true.into()));
static GUARDS: Mutex<usize> = Mutex::new(0);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn check() -> Result<(), Interrupted> {
    if RAISED.load(SeqCst) { Err(Interrupted) } else { Ok(()) }
}

/// While one of these lives, an interrupt only makes [`check`] fail, so that destructors run.
pub struct Guard(());

impl Guard {
    pub fn new() -> Self {
        let mut guards = lock(&GUARDS);
        *guards += 1;
        EXITS_AT_ONCE.store(false, SeqCst);
        Self(())
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut guards = lock(&GUARDS);
        *guards -= 1;
        EXITS_AT_ONCE.store(*guards == 0, SeqCst);
    }
}
