//! Takes problems from the Competitive Companion browser extension, and writes a folder for each.

pub mod companion;

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use self::companion::Refusal;
use super::infer::Outline;
use super::init::{Received, Scaffold, doubts_of, init};
use crate::parallel::lock;
use crate::problem::doubt::Doubt;
use crate::problem::store::file_name;
use crate::problem::writer;
use crate::process::interrupt;

/// The extension sends to all of these, so the first that is free will do.
const PORTS: [u16; 7] = [27121, 10043, 10045, 10042, 6174, 4244, 1327];
const MOST_CONNECTIONS: usize = 32;
const MOST_A_MINUTE: usize = 100;
const PAUSE: Duration = Duration::from_millis(10);

pub enum Arrival {
    Written { folder: PathBuf, warnings: Vec<String>, doubts: Vec<Doubt> },
    Refused(&'static str),
}

pub struct Listener(TcpListener);

impl Listener {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
        let addresses: Vec<_> =
            ports.iter().map(|&port| (Ipv4Addr::LOCALHOST, port).into()).collect();
        let listener =
            TcpListener::bind(&addresses[..] as &[std::net::SocketAddr]).with_context(|| {
                format!(
                    "cannot listen on port {}; name a free one with --port, and add it in the \
                     extension's settings",
                    ports[0]
                )
            })?;
        listener.set_nonblocking(true)?;
        Ok(Self(listener))
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Goes on until `count` problems have come, or the user interrupts.
    pub fn serve(
        &self,
        out: &Path,
        count: Option<usize>,
        mut tell: impl FnMut(Arrival),
    ) -> Result<()> {
        let _guard = interrupt::Guard::new();
        let (sender, arrivals) = mpsc::channel::<Result<Outline, Refusal>>();
        let (open, recent) = (AtomicUsize::new(0), Mutex::new(VecDeque::<Instant>::new()));
        let has_room = || {
            let mut recent = lock(&recent);
            recent.retain(|time| time.elapsed() < Duration::from_secs(60));
            (recent.len() < MOST_A_MINUTE).then(|| recent.push_back(Instant::now())).is_some()
        };
        let mut written = 0;
        std::thread::scope(|scope| {
            while Some(written) != count && interrupt::check().is_ok() {
                // The extension gives up after half a second, so requests are read before any is worked on.
                match self.0.accept() {
                    Ok((stream, _)) if open.load(Relaxed) < MOST_CONNECTIONS => {
                        open.fetch_add(1, Relaxed);
                        let (sender, open, has_room) = (sender.clone(), &open, &has_room);
                        scope.spawn(move || {
                            let _ = sender.send(companion::exchange(stream, has_room));
                            open.fetch_sub(1, Relaxed);
                        });
                        continue;
                    }
                    Err(error) if error.kind() != ErrorKind::WouldBlock => {
                        std::thread::sleep(PAUSE)
                    }
                    _ => {}
                }
                match arrivals.recv_timeout(PAUSE) {
                    Ok(Ok(outline)) => {
                        tell(write(&outline, out)?);
                        written += 1;
                    }
                    Ok(Err(refusal)) => tell(Arrival::Refused(refusal.reason)),
                    Err(_) => {}
                }
            }
            Ok(())
        })
    }
}

fn write(outline: &Outline, out: &Path) -> Result<Arrival> {
    let title = outline.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    // A title in another script leaves nothing, but the address ends in the problem's number.
    let of_url = || outline.url.as_deref()?.rsplit('/').find(|part| !part.is_empty());
    let name = file_name(&if words.is_empty() {
        format!("problem-{}", of_url().unwrap_or("1"))
    } else {
        words.join("-")
    });
    let mut scaffold = Scaffold::of(outline)?;
    Received::add_to(&mut scaffold, outline)?;
    let folder = writer::create_free_folder(out, &name)?;
    let warnings = scaffold.warnings();
    init(&folder, scaffold.files)?;
    // One folder that cannot be loaded must not stop the rest of a contest.
    let doubts = doubts_of(&folder).unwrap_or_default();
    Ok(Arrival::Written { folder, doubts, warnings })
}
