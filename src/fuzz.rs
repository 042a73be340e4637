//! Gives libFuzzer's bytes to each parser. `.ci/fuzz` builds and runs it.

use std::io::Cursor;
use std::sync::LazyLock;

use crate::export;
use crate::format::Format;
use crate::generate::{Generator, Recipe, Size};
use crate::input;
use crate::jobs::infer::Outline;
use crate::jobs::init::Scaffold;
use crate::jobs::listen::companion;
use crate::judge::Protocol;
use crate::problem::locate::{Wish, locate};
use crate::random::Random;
use crate::statement::{Observed, Statement};
use crate::text::decode_prose;

type Target = fn(&[u8]);

const TARGETS: [(&str, Target); 7] = [
    ("format", format),
    ("input", input),
    ("statement", statement),
    ("package", package),
    ("request", request),
    ("generate", generate),
    ("shape", shape),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    static TARGET: LazyLock<Target> = LazyLock::new(|| {
        let wanted = std::env::var("FUZZ_TARGET").unwrap_or_default();
        TARGETS.iter().find(|(name, _)| *name == wanted).expect("FUZZ_TARGET names a target").1
    });
    TARGET(bytes);
});

fn parts(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == 0)
}

fn format(bytes: &[u8]) {
    let Ok(format) = Format::parse("fuzz", bytes) else { return };
    let _ = export::cpp_validator(&format, &[], Protocol::Testlib);
}

fn generate(bytes: &[u8]) {
    let Ok(format) = Format::parse("fuzz", bytes) else { return };
    // A format may rightly demand a large input, which takes too long to make here.
    if format.least_values() < 1000 {
        let recipe = Recipe::uniform(Size::up_to(3));
        let made = Generator::new(&format, &[]).edge(&recipe, &mut Random::new(0, "fuzz"));
        assert!(made.is_none_or(|made| input::is_valid(&format, &made)));
    }
}

/// A format, a zero byte and an input.
fn input(bytes: &[u8]) {
    let Some(at) = memchr::memchr(0, bytes) else { return };
    let (Ok(format), text) = (Format::parse("fuzz", &bytes[..at]), &bytes[at + 1..]) else {
        return;
    };
    let verdict =
        input::validate(&format, "fuzz", &mut Cursor::new(text)).expect("it is in memory");
    assert_eq!(verdict.is_ok(), input::is_valid(&format, text));
    if let Ok(clean) = input::clean(&format, "fuzz", text.to_vec()) {
        assert!(input::is_valid(&format, &clean));
    }
}

/// Whatever is inferred must load, and accept the samples.
fn assert_inference_holds(outline: &Outline) {
    Scaffold::of(outline).expect("any outline makes a folder");
    let Ok(inferred) = outline.infer() else { return };
    let format = Format::parse("fuzz", inferred.format.as_bytes()).expect("it loads");
    for sample in &outline.samples {
        assert!(input::read(&format, "fuzz", sample.input.as_bytes()).is_ok());
    }
}

fn statement(bytes: &[u8]) {
    assert_inference_holds(&Outline::of(Some(Statement::read(&decode_prose(bytes))), Vec::new()));
}

fn request(bytes: &[u8]) {
    // Most changes to a body would otherwise be lost on the length in its head.
    let head = format!("POST / HTTP/1.1\r\nContent-Length: {}\r\n\r\n", bytes.len());
    for request in [bytes, &[head.as_bytes(), bytes].concat()] {
        companion::read(request).iter().for_each(assert_inference_holds);
    }
}

/// The names and the texts of files in turn, with zero bytes between.
fn package(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut parts = parts(bytes);
    while let (Some(name), Some(text)) = (parts.next(), parts.next()) {
        let name = String::from_utf8_lossy(name).replace("..", "_");
        let path = folder.path().join(name.trim_start_matches('/'));
        let parent = path.parent().unwrap_or(&path);
        let _ = std::fs::create_dir_all(parent).and_then(|()| std::fs::write(&path, text));
    }
    let wish = Wish { folder: Some(folder.path()), ..Wish::default() };
    if let Ok(problem) = locate(&wish) {
        assert!(problem.own_files().iter().all(|path| path.starts_with(folder.path())
            || problem.package.is_none()
            || path.ends_with("checktestdata")));
    }
}

/// Tests, with zero bytes between.
fn shape(bytes: &[u8]) {
    let tests: Vec<&str> = parts(bytes).flat_map(std::str::from_utf8).collect();
    if let Some(mut observed) = Observed::of(&tests) {
        let _ = observed.loosen(&[100], |_, _| Ok::<_, ()>(true));
    }
}
