//! An input's values: read against a format, which is what validating is, and written again.

mod arguments;
mod breach;
pub mod call;
mod condition;
mod cursor;
mod digits;
mod eval;
mod exact;
mod explain;
mod fault;
mod functions;
mod layout;
mod observer;
pub mod output;
mod promise;
mod reader;
mod rules;
mod scope;
mod state;
mod tables;
mod token;
mod write;

use std::borrow::Cow;
use std::io::{self, Read, Seek};

pub use breach::{Breach, Places, breaks_only};
pub use eval::Element;
pub use fault::Undefined;
pub use observer::Observer;
pub use promise::broken_promise;
pub use scope::{Scope, Totals};
pub use tables::Input;

use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::text;
use reader::{Reader, Spacing};

/// The largest input that is generated, or held in memory to be tidied or judged.
pub const MAX_INPUT_BYTES: usize = 256 << 20;

/// Why a file is not valid as it stands.
#[derive(Debug)]
pub struct Invalid {
    pub errors: Vec<Diagnostic>,
    /// Whether only its spacing, line ends or encoding are wrong.
    pub fixable: bool,
}

/// Validates strictly. The file is streamed, and read again only to explain an error.
pub fn validate(
    format: &Format,
    origin: &str,
    file: &mut (impl Read + Seek),
) -> io::Result<Result<(), Invalid>> {
    let Err((error, in_layout)) = explain::read(format, origin, file, Spacing::Strict, &mut ())?
    else {
        return Ok(Ok(()));
    };
    let mut invalid = Invalid { errors: vec![error], fixable: false };
    if in_layout && file.seek(io::SeekFrom::End(0))? <= MAX_INPUT_BYTES as u64 {
        let mut bytes = Vec::new();
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        match read_leniently(format, origin, &bytes, || ()) {
            Ok(()) => {
                invalid.fixable = true;
                invalid.errors[0].help = Some(
                    "`caseforge validate --fix` rewrites the file; `--lenient` accepts it as it is"
                        .to_owned(),
                );
            }
            Err(error)
                if error.position() == invalid.errors[0].position()
                    && error.message == invalid.errors[0].message => {}
            Err(error) => {
                invalid.errors.push(error.note("`--fix` mends the layout only once this is right"))
            }
        }
    }
    Ok(Err(invalid))
}

/// Reads strictly valid bytes, telling `observer` of each value. Gives whether they were valid.
pub fn observe(format: &Format, bytes: &[u8], observer: &mut impl Observer) -> bool {
    Reader::new(format, bytes, Spacing::Strict, observer).read().is_ok()
}

pub fn is_valid(format: &Format, bytes: &[u8]) -> bool {
    observe(format, bytes, &mut ())
}

/// Reads the values of a file as a person may have saved it.
pub fn read(format: &Format, origin: &str, bytes: &[u8]) -> Result<Input, Diagnostic> {
    read_leniently(format, origin, bytes, || Input::empty(format))
}

/// The values of strictly valid bytes.
pub fn read_valid(format: &Format, bytes: &[u8]) -> Option<Input> {
    let mut input = Input::empty(format);
    observe(format, bytes, &mut input).then_some(input)
}

/// The strictly valid form of a file as a person may have saved it.
pub fn clean(format: &Format, origin: &str, bytes: Vec<u8>) -> Result<Vec<u8>, Diagnostic> {
    if is_valid(format, &bytes) {
        return Ok(bytes);
    }
    let cleaned = read(format, origin, &bytes)?.write(format);
    // A line of free text can read differently once it is tidied, so make sure.
    match explain::read(format, origin, &mut io::Cursor::new(&cleaned), Spacing::Strict, &mut ()) {
        Ok(Err((error, _))) => Err(error),
        _ => Ok(cleaned),
    }
}

fn read_leniently<O: Observer>(
    format: &Format,
    origin: &str,
    bytes: &[u8],
    observer: impl Fn() -> O,
) -> Result<O, Diagnostic> {
    let text: Cow<[u8]> = text::unix_lines(text::decode(bytes));
    let attempt = |spacing| {
        let mut observer = observer();
        explain::read(format, origin, &mut io::Cursor::new(&*text), spacing, &mut observer)
            .expect("reading from memory cannot fail")
            .map(|()| observer)
            .map_err(|(error, _)| error)
    };
    // A blank first line is data where the format allows an empty one, and otherwise padding.
    let starts_blank = text
        .split(|&byte| byte == b'\n')
        .next()
        .is_some_and(|line| layout::blank_run(line) == line.len());
    match attempt(Spacing::Lenient) {
        Err(_) if starts_blank => attempt(Spacing::Padded),
        outcome => outcome,
    }
}

#[cfg(test)]
mod tests;
