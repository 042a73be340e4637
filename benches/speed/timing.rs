//! Times commands against each other.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant, SystemTime};

const ROUNDS: usize = 5;
/// Five rounds cannot tell a difference of a tenth from noise. So a comparison of two binaries
/// goes on for this long, or for this many rounds.
const COMPARING_TIME: Duration = Duration::from_secs(15);
const MOST_ROUNDS: usize = 20;

/// A folder in which commands run, with the release binary on the PATH.
pub struct Bench {
    folder: tempfile::TempDir,
    has_baseline: bool,
    /// Each line that both binaries ran, with this one's time and the baseline's.
    times: RefCell<Vec<(String, [f64; 2])>>,
    /// The same for peak memory.
    peaks: RefCell<Vec<(String, [f64; 2])>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Binary {
    Own,
    Baseline,
}

impl Bench {
    pub fn new(baseline: Option<&Path>) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let bench = Self {
            folder,
            has_baseline: baseline.is_some(),
            times: RefCell::default(),
            peaks: RefCell::default(),
        };
        if let Some(baseline) = baseline {
            fs::create_dir(bench.path("baseline")).expect("a writable folder");
            fs::copy(baseline, bench.path("baseline/caseforge")).expect("a readable baseline");
        }
        // oj asks the network for updates unless its cache says that it has just done so.
        let now = SystemTime::UNIX_EPOCH.elapsed().expect("a clock").as_secs();
        let checked = serde_json::json!({"time": now, "version": "0.0.0"});
        let cache =
            serde_json::json!({"online-judge-tools": checked, "online-judge-api-client": checked});
        bench.write("cache/online-judge-tools/pypi.json", &cache.to_string());
        bench
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().expect("a folder"))
            .and_then(|()| fs::write(path, text))
            .expect("a writable folder");
    }

    fn command(&self, line: &str, binary: Binary) -> Command {
        let (binary, cache) = match binary {
            Binary::Own => (PathBuf::from(env!("CARGO_BIN_EXE_caseforge")), "cache"),
            Binary::Baseline => (self.path("baseline/caseforge"), "baseline/cache"),
        };
        let path = format!(
            "{}:{}",
            binary.parent().expect("a folder").display(),
            std::env::var("PATH").unwrap_or_default()
        );
        let mut command = Command::new("bash");
        command
            .args(["-c", line])
            .current_dir(self.path(""))
            .env("PATH", path)
            .env("XDG_CACHE_HOME", self.path(cache));
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    pub fn has(&self, tool: &str) -> bool {
        self.succeeds(&format!("command -v {tool}"))
    }

    pub fn succeeds(&self, line: &str) -> bool {
        self.command(line, Binary::Own).status().is_ok_and(|status| status.success())
    }

    /// Runs a line once, in seconds. `out/` is moved away first, so that each run writes it afresh.
    pub fn time(&self, line: &str) -> f64 {
        self.time_of(line, Binary::Own)
    }

    fn time_of(&self, line: &str, binary: Binary) -> f64 {
        self.clear_out();
        let started = Instant::now();
        assert!(self.command(line, binary).status().expect("bash").success(), "failed: {line}");
        started.elapsed().as_secs_f64()
    }

    /// Deleting would be no fair start: ext4 is slow to reuse the inodes of files just deleted.
    fn clear_out(&self) {
        let spare =
            (0..).map(|number| self.path(&format!("old-{number}"))).find(|path| !path.exists());
        let _ = fs::rename(self.path("out"), spare.expect("a free name"));
    }

    /// The median time of each line, from runs that take turns.
    pub fn medians<const N: usize>(&self, lines: [&str; N]) -> [f64; N] {
        self.medians_of(ROUNDS, lines)
    }

    /// With a baseline, that takes its turns too, and there are more of them. Each binary goes
    /// first in half of the rounds, as a run leaves work for the system that slows the next one.
    pub fn medians_of<const N: usize>(&self, rounds: usize, lines: [&str; N]) -> [f64; N] {
        let mut times = lines.map(|_| [Vec::new(), Vec::new()]);
        let mut run_round = |order: &[Binary]| {
            for (line, times) in lines.iter().zip(&mut times) {
                let runs_it = |&&it: &&Binary| it == Binary::Own || line.contains("caseforge ");
                for &binary in order.iter().filter(runs_it) {
                    times[binary as usize].push(self.time_of(line, binary));
                }
            }
        };
        if self.has_baseline {
            let (started, mut done) = (Instant::now(), 0);
            while done < rounds || (done < MOST_ROUNDS && started.elapsed() < COMPARING_TIME) {
                // This binary ends a pair of rounds, so that the files that are left are its own.
                run_round(&[Binary::Own, Binary::Baseline]);
                run_round(&[Binary::Baseline, Binary::Own]);
                done += 2;
            }
        } else {
            (0..rounds).for_each(|_| run_round(&[Binary::Own]));
        }
        std::array::from_fn(|at| {
            let [own, baseline] = times[at].each_mut().map(|times| median(times));
            let own = own.expect("a round");
            let pair = baseline.map(|baseline| (lines[at].to_owned(), [own, baseline]));
            self.times.borrow_mut().extend(pair);
            own
        })
    }

    /// Prints how this binary has fared against the baseline.
    pub fn print_comparison(&self) {
        let tables =
            [("Time", "ms", 1e3, self.times.take()), ("Memory", "MB", 1.0, self.peaks.take())];
        for (heading, unit, scale, rows) in tables.into_iter().filter(|it| !it.3.is_empty()) {
            println!("\n| Command | {heading} | The baseline's | Ratio |\n|---|---|---|---|");
            for (line, figures) in rows {
                let line: String = line.replace('|', r"\|").chars().take(90).collect();
                let [own, baseline] = figures.map(|it| it * scale);
                println!(
                    "| `{line}` | {own:.0} {unit} | {baseline:.0} {unit} | {:.2} |",
                    own / baseline
                );
            }
        }
    }

    /// The peak memory of a line's own process in MB, from a run of its own that is watched.
    pub fn peak_mb(&self, line: &str) -> f64 {
        let is_compared = self.has_baseline && line.starts_with("caseforge ");
        let baseline = is_compared.then(|| self.peak_mb_of(line, Binary::Baseline));
        let own = self.peak_mb_of(line, Binary::Own);
        self.peaks.borrow_mut().extend(baseline.map(|it| (line.to_owned(), [own, it])));
        own
    }

    fn peak_mb_of(&self, line: &str, binary: Binary) -> f64 {
        self.clear_out();
        let mut child = self.command(&format!("exec {line}"), binary).spawn().expect("bash");
        let mut peak_kib: f64 = 0.0;
        while child.try_wait().expect("a child").is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let now = status.lines().find_map(|line| {
                line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok()
            });
            peak_kib = peak_kib.max(now.unwrap_or(0.0));
            std::thread::sleep(Duration::from_micros(300));
        }
        peak_kib / 1024.0
    }
}

fn median(times: &mut [f64]) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    let upper = times.get(times.len() / 2)?;
    Some(upper.midpoint(times[(times.len() - 1) / 2]))
}
