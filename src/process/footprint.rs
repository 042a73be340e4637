//! Keeps a helper's resident memory low, since each program's reported peak starts from it.
//! If any of this fails, small programs just seem a few megabytes larger.

use std::fs::{self, File, OpenOptions};
use std::io::Write;
use std::ops::Range;

pub(super) struct Footprint {
    /// The addresses of code and constants, which are most of the footprint.
    unwritable: Vec<Range<usize>>,
    /// Opened before Landlock would forbid that.
    peak_reset: Option<File>,
}

impl Footprint {
    pub fn survey() -> Self {
        let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
        let (mut unwritable, mut current) = (Vec::new(), None);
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
                    return Self { unwritable: Vec::new(), peak_reset: None };
                }
                _ => {}
            }
        }
        Self {
            unwritable,
            peak_reset: OpenOptions::new().write(true).open("/proc/self/clear_refs").ok(),
        }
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
        // 5 sets the peak back to the present size.
        let _ = self.peak_reset.as_ref().map(|mut reset| reset.write_all(b"5"));
    }
}
