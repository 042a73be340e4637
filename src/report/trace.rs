//! The trace of `--trace`: why each case was tried, and why each sentence was read as it was.
//! Any module adds a line to it with `log::trace!`, which costs nothing while it is off.

use log::{LevelFilter, Log, Metadata, Record};

use crate::text::visible;

struct Trace;

pub fn turn_on() {
    // This fails only if there is a logger already, and nothing else sets one.
    let _ = log::set_logger(&Trace);
    log::set_max_level(LevelFilter::Trace);
}

impl Log for Trace {
    fn enabled(&self, metadata: &Metadata) -> bool {
        // Libraries log too.
        metadata.target().starts_with("caseforge::")
    }

    fn log(&self, record: &Record) {
        if self.enabled(record.metadata()) {
            anstream::eprintln!("trace: {}", visible(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}
