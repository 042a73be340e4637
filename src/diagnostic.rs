//! An error that points at places in files. `report/` draws it.

use std::io::{self, BufRead, BufReader, Read, Seek};
use std::ops::Range;

use crate::text::{char_count, clip, visible};

/// Bytes of a long line that are shown on each side of the marked part.
const CONTEXT: usize = 48;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Diagnostic {
    pub message: String,
    /// The place of the error first, then places that explain it.
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<String>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), excerpts: Vec::new(), notes: Vec::new(), help: None }
    }

    pub fn at(mut self, excerpt: Excerpt) -> Self {
        self.excerpts.push(excerpt);
        self
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<Option<String>>) -> Self {
        self.help = help.into();
        self
    }

    /// The line and column of the error; an error about a whole file is at its start.
    pub fn position(&self) -> (usize, usize) {
        self.excerpts.first().map_or((1, 1), |at| (at.line, at.column))
    }
}

/// Part of one line, safe to print, with a marked stretch.
#[derive(Debug, Clone)]
pub struct Excerpt {
    pub origin: String,
    pub line: usize,
    pub column: usize,
    pub text: String,
    pub mark: Range<usize>,
    pub label: String,
}

impl Excerpt {
    pub fn in_text(origin: &str, text: &str, span: Range<usize>, label: &str) -> Self {
        let span = span.start.min(text.len()) as u64..span.end as u64;
        Self::in_file(origin, &mut io::Cursor::new(text), span, label)
            .expect("reading from memory cannot fail")
    }

    /// Finds the line by reading the file again, so that validation need not count lines.
    pub fn in_file(
        origin: &str,
        file: &mut (impl Read + Seek),
        span: Range<u64>,
        label: &str,
    ) -> io::Result<Self> {
        let (line, column, line_start) = position(file, span.start)?;
        let from = line_start.max(span.start.saturating_sub(CONTEXT as u64));
        let mut window = Vec::new();
        file.seek(io::SeekFrom::Start(from))?;
        file.take(8 * CONTEXT as u64).read_to_end(&mut window)?;

        let (mut before, rest) = window.split_at(window.len().min((span.start - from) as usize));
        let rest = &rest[..memchr::memchr(b'\n', rest).unwrap_or(rest.len())];
        let marked_len = span.end.saturating_sub(span.start) as usize;
        let (marked, after) = rest.split_at(marked_len.min(rest.len()));
        let mut text = String::new();
        if from > line_start {
            text.push('…');
            while let [0x80..0xC0, tail @ ..] = before {
                before = tail;
            }
        }
        text += &visible(before);
        let start = text.len();
        if marked.iter().all(|&byte| byte == b' ') {
            text += &"·".repeat(marked.len().min(CONTEXT));
        } else {
            text += &clip(marked, CONTEXT);
        }
        let mark = start..text.len();
        text += &clip(after, CONTEXT);
        Ok(Self { origin: visible(origin), line, column, text, mark, label: visible(label) })
    }
}

/// The line, the column and the offset of the line's start.
fn position(file: &mut (impl Read + Seek), offset: u64) -> io::Result<(usize, usize, u64)> {
    file.rewind()?;
    let mut reader = BufReader::new(file.take(offset));
    let (mut line, mut column, mut line_start, mut seen) = (1, 1, 0, 0);
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok((line, column, line_start));
        }
        line += memchr::memchr_iter(b'\n', chunk).count();
        let tail = memchr::memrchr(b'\n', chunk).map_or(0, |at| at + 1);
        if tail > 0 {
            (column, line_start) = (1, seen + tail as u64);
        }
        column += char_count(&chunk[tail..]);
        let length = chunk.len();
        seen += length as u64;
        reader.consume(length);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_line_is_cut_but_keeps_its_column() {
        let text = format!("가\n{}9 {}\n", "1 ".repeat(9000), "2 ".repeat(9000));
        let excerpt = Excerpt::in_text("a.in", &text, 18004..18005, "");
        assert_eq!((excerpt.line, excerpt.column), (2, 18001));
        assert_eq!(&excerpt.text[excerpt.mark], "9");
        assert!(excerpt.text.len() < 120);
    }
}
