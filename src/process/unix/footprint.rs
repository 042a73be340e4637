//! A helper's own resident memory, which the kernel counts into the peak of each program that it
//! starts. It is kept low, and a peak that it could explain is not believed.

use std::cell::Cell;
use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::ops::Range;
use std::os::unix::fs::FileExt;

/// The kernel's counts of pages are only about right.
const MARGIN_KIB: u64 = 1024;

pub struct Footprint {
    /// The addresses of code and constants, which are most of the footprint.
    unwritable: Vec<Range<usize>>,
    /// Opened before Landlock would forbid that.
    peak_reset: Option<File>,
    status: Option<File>,
    /// Its own peak is at least this. Asking the kernel after each short run would slow those down.
    known_peak_kib: Cell<u64>,
}

impl Footprint {
    pub fn survey() -> Self {
        let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
        let status = File::open("/proc/self/status").ok();
        let (mut unwritable, mut current, known_peak_kib) = (Vec::new(), None, Cell::new(0));
        for line in maps.lines() {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [range, "r--p" | "r-xp", _, _, _, path, ..] if path.starts_with('/') => {
                    let address = |hex| usize::from_str_radix(hex, 16).ok();
                    current = range
                        .split_once('-')
                        .and_then(|(start, end)| Some(address(start)?..address(end)?));
                }
                // Relocated data is read-only too, but has pages of its own, which must stay.
                ["Anonymous:", kib, "kB"] => {
                    unwritable.extend(current.take().filter(|_| kib == "0"))
                }
                ["Swap:", kib, "kB"] if kib != "0" => {
                    return Self {
                        unwritable: Vec::new(),
                        peak_reset: None,
                        status,
                        known_peak_kib,
                    };
                }
                _ => {}
            }
        }
        Self {
            unwritable,
            status,
            known_peak_kib,
            peak_reset: OpenOptions::new().write(true).open("/proc/self/clear_refs").ok(),
        }
    }

    /// Whether a child's peak may be only the helper's own.
    pub fn could_explain(&self, peak_kib: u64) -> bool {
        let own_peak = || {
            let mut status = [0; 4096];
            let length = self.status.as_ref()?.read_at(&mut status, 0).ok()?;
            let start = memchr::memmem::find(&status[..length], b"VmHWM:")?;
            let rest = std::str::from_utf8(&status[start..length]).ok()?;
            rest.split_whitespace().nth(1)?.parse::<u64>().ok()
        };
        let explains = |own: u64| own > 0 && peak_kib <= own + MARGIN_KIB;
        if !explains(self.known_peak_kib.get()) {
            self.known_peak_kib.set(own_peak().unwrap_or(0));
        }
        explains(self.known_peak_kib.get())
    }

    /// Drops the pages touched so far; the few that the next run needs come back from the file.
    pub fn shed(&self) {
        for range in &self.unwritable {
            // SAFETY: each range is a whole read-only mapping of a file with no private page, so
            // what is read from it afterwards is what was there before. No safe call does this.
            unsafe {
                libc::madvise(range.start as *mut libc::c_void, range.len(), libc::MADV_DONTNEED)
            };
        }
        self.known_peak_kib.set(0);
        // 5 sets the peak back to the present size.
        let _ = self.peak_reset.as_ref().map(|mut reset| reset.write_all(b"5"));
    }
}
