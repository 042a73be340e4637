//! The space between values: what strict reading demands, and what lenient reading lets pass.

use std::io::Read;

use super::MAX_INPUT_BYTES;
use super::fault::{Expected, FaultKind, Misspacing, Outcome};
use super::observer::Observer;
use super::reader::{Reader, Spacing};
use crate::format::Span;
use crate::text::{first_char, is_blank, marked_encoding};

/// The length of the run of blanks, CR among them, that `bytes` starts with.
pub(super) fn blank_run(bytes: &[u8]) -> usize {
    let mut length = 0;
    while let Some(c) = first_char(&bytes[length..]).filter(|&c| is_blank(c)) {
        length += c.len_utf8();
    }
    length
}

/// The length of the run of blanks and line ends that `bytes` starts with.
fn space_run(bytes: &[u8]) -> usize {
    let mut length = blank_run(bytes);
    while bytes.get(length) == Some(&b'\n') {
        length += 1 + blank_run(&bytes[length + 1..]);
    }
    length
}

/// The length of what stands before the next blank or line end.
pub(super) fn word_run(bytes: &[u8]) -> usize {
    let mut at = 0;
    loop {
        at += bytes[at..].iter().take_while(|byte| (b'!'..0x80).contains(*byte)).count();
        match first_char(&bytes[at..]) {
            Some(c) if c == '\n' || is_blank(c) => return at,
            None if at == bytes.len() => return at,
            other => at += other.map_or(1, char::len_utf8),
        }
    }
}

/// Names the first thing in a run of blanks that is not a plain space, with its offset.
fn oddity(blanks: &[u8], then_lf: bool) -> Option<(Misspacing, usize, usize)> {
    let at = blanks.iter().position(|&byte| byte != b' ')?;
    let c = first_char(&blanks[at..])?;
    let layout = match c {
        '\r' if then_lf && at + 1 == blanks.len() => Misspacing::CrLf,
        '\r' => Misspacing::Cr,
        other => Misspacing::OddSpace(other),
    };
    Some((layout, at, c.len_utf8()))
}

impl<R: Read, O: Observer> Reader<'_, R, O> {
    fn spacing_fault<T>(&self, misspacing: Misspacing, skip: usize, length: usize) -> Outcome<T> {
        self.fault(FaultKind::Misspacing(misspacing), skip, length)
    }

    fn blanks(&mut self, skip: usize) -> usize {
        self.cursor.stretch(skip, MAX_INPUT_BYTES, blank_run)
    }

    fn byte(&mut self, skip: usize) -> Option<u8> {
        self.cursor.ahead(skip + 1).get(skip).copied()
    }

    pub(super) fn start_of_file(&mut self) -> Outcome {
        match (self.spacing, marked_encoding(self.cursor.ahead(4))) {
            (Spacing::Strict, Some(encoding)) if encoding == encoding_rs::UTF_8 => {
                self.spacing_fault(Misspacing::ByteOrderMark, 0, 3)
            }
            (Spacing::Strict, Some(_)) => self.spacing_fault(Misspacing::Utf16, 0, 2),
            (Spacing::Padded, _) => {
                let padding = self.cursor.stretch(0, MAX_INPUT_BYTES, space_run);
                let lines = memchr::memrchr(b'\n', &self.cursor.ahead(padding)[..padding]);
                self.cursor.advance(lines.map_or(0, |at| at + 1));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// In an output, passes all blanks and line ends.
    #[inline]
    pub(super) fn pass_free_space(&mut self) {
        if matches!(self.spacing, Spacing::Tokens { .. }) {
            let spaces = self.cursor.stretch(0, MAX_INPUT_BYTES, space_run);
            self.cursor.advance(spaces);
            self.at_line_start |= spaces > 0;
        }
    }

    /// Whether a token is a fixed word.
    pub(super) fn is_word(spacing: Spacing, token: &[u8], word: &str) -> bool {
        token == word.as_bytes()
            || (spacing == Spacing::Tokens { ignores_case: true }
                && token.eq_ignore_ascii_case(word.as_bytes()))
    }

    /// Whether nothing but blanks is left of the line.
    pub(super) fn at_line_end(&mut self) -> bool {
        let blanks = self.blanks(0);
        let has_cr = self.cursor.ahead(blanks)[..blanks].contains(&b'\r');
        has_cr || matches!(self.byte(blanks), None | Some(b'\n'))
    }

    /// Whether the file ends here; when reading leniently, blank lines do not count.
    pub(super) fn at_file_end(&mut self) -> bool {
        let rest = if self.spacing == Spacing::Strict {
            0
        } else {
            self.cursor.stretch(0, MAX_INPUT_BYTES, space_run)
        };
        self.byte(rest).is_none()
    }

    /// Whether the line starts with these words, however it is spaced; with `whole`, is just them.
    pub(super) fn sees(&mut self, words: &str, whole: bool) -> bool {
        let Some(at) = self.words_ahead(words) else { return false };
        if !whole || matches!(self.spacing, Spacing::Tokens { .. }) {
            return true;
        }
        let end = at + self.blanks(at);
        self.byte(at) == Some(b'\r') || matches!(self.byte(end), None | Some(b'\n'))
    }

    /// Whether these words are all that is left of the file.
    pub(super) fn sees_only(&mut self, words: &str) -> bool {
        self.words_ahead(words).is_some_and(|at| {
            let spaces = self.cursor.stretch(at, MAX_INPUT_BYTES, space_run);
            self.byte(at + spaces).is_none()
        })
    }

    /// How far ahead these words end, if they come next.
    fn words_ahead(&mut self, words: &str) -> Option<usize> {
        let (mut at, spacing) = (0, self.spacing);
        for word in words.split(' ') {
            at += match spacing {
                Spacing::Tokens { .. } => self.cursor.stretch(at, MAX_INPUT_BYTES, space_run),
                _ => self.blanks(at),
            };
            let length = self.token_length(at, word.len() + 1);
            Self::is_word(spacing, &self.cursor.ahead(at + length)[at..at + length], word)
                .then_some(())?;
            at += length;
        }
        Some(at)
    }

    /// The length of the token that starts `skip` bytes ahead, up to `limit`.
    pub(super) fn token_length(&mut self, skip: usize, limit: usize) -> usize {
        let mark = self.separator.map(|separator| separator.text.trim_matches(' ').as_bytes());
        self.cursor.stretch(skip, limit, |bytes| {
            let Some(mark) = mark else { return word_run(bytes) };
            // A number may start with the minus sign that also separates it from the next.
            let after_first = memchr::memmem::find(bytes.get(1..).unwrap_or_default(), mark);
            word_run(&bytes[..after_first.map_or(bytes.len(), |at| at + 1)])
        })
    }

    /// Passes the separator between two values of an array that has one.
    pub(super) fn separator(&mut self, text: &str, span: Span) -> Outcome {
        let (mark, is_strict) = (text.trim_matches(' '), self.spacing == Spacing::Strict);
        let before = self.blanks(0);
        let expected = || Expected::Words(vec![text.to_owned()], span);
        if self.at_line_end() {
            return self.fault(FaultKind::Missing { expected: expected(), at_eof: false }, 0, 0);
        } else if !self.cursor.ahead(before + mark.len())[before..].starts_with(mark.as_bytes()) {
            return self.unexpected(expected(), before);
        }
        let length = before + mark.len() + self.blanks(before + mark.len());
        if is_strict && self.cursor.ahead(length)[..length] != *text.as_bytes() {
            return self.spacing_fault(Misspacing::SpacedSeparator, 0, length);
        }
        self.cursor.advance(length);
        Ok(())
    }

    /// Passes the space before a token, and makes sure that there is a token.
    pub(super) fn gap(&mut self, expected: impl Fn() -> Expected) -> Outcome {
        if self.separator.is_some_and(|separator| separator.is_passed) && !self.at_line_end() {
            self.at_line_start = false;
            return Ok(());
        }
        let wanted = usize::from(!self.at_line_start);
        let ahead = self.cursor.ahead(2);
        if ahead.get(wanted).is_some_and(u8::is_ascii_graphic) && (wanted == 0 || ahead[0] == b' ')
        {
            self.cursor.advance(wanted);
            self.at_line_start = false;
            return Ok(());
        }
        self.pass_free_space();
        let blanks = self.blanks(0);
        if self.at_line_end() {
            let spaces = self.cursor.stretch(0, MAX_INPUT_BYTES, space_run);
            let at_eof = self.byte(spaces).is_none();
            return match self.at_line_start {
                true if !at_eof
                    || (self.spacing == Spacing::Strict
                        && spaces > 0
                        && self.cursor.offset() > 0) =>
                {
                    self.spacing_fault(
                        if at_eof { Misspacing::BlankLinesAtEnd } else { Misspacing::BlankLine },
                        0,
                        blanks,
                    )
                }
                starts => self.fault(
                    FaultKind::Missing {
                        expected: expected(),
                        at_eof: at_eof
                            && (starts || matches!(self.spacing, Spacing::Tokens { .. })),
                    },
                    0,
                    0,
                ),
            };
        }
        if self.spacing == Spacing::Strict {
            match oddity(&self.cursor.ahead(blanks)[..blanks], false) {
                Some((layout, skip, length)) => return self.spacing_fault(layout, skip, length),
                None if blanks > wanted && self.at_line_start => {
                    return self.spacing_fault(Misspacing::LeadingSpace, 0, blanks);
                }
                None if blanks > wanted => {
                    return self.spacing_fault(Misspacing::DoubledSpace, 1, blanks - 1);
                }
                None => {}
            }
        }
        self.cursor.advance(blanks);
        self.at_line_start = false;
        Ok(())
    }

    #[inline]
    pub(super) fn end_of_line(&mut self, line: Span) -> Outcome {
        if matches!(self.spacing, Spacing::Tokens { .. }) {
            self.free_end_of_line();
            return Ok(());
        } else if self.byte(0) != Some(b'\n') {
            return self.untidy_end_of_line(line);
        }
        self.cursor.advance(1);
        self.at_line_start = true;
        Ok(())
    }

    /// An output's line need not end. If it does, what runs `until eol` or may be empty must find
    /// itself on the next one.
    fn free_end_of_line(&mut self) {
        let blanks = self.blanks(0);
        if !self.at_line_start && self.byte(blanks) == Some(b'\n') {
            self.cursor.advance(blanks + 1);
            self.at_line_start = true;
        }
    }

    #[cold]
    fn untidy_end_of_line(&mut self, line: Span) -> Outcome {
        let blanks = self.blanks(0);
        if !self.at_line_end() {
            let expected = if self.at_line_start { Expected::EmptyLine } else { Expected::LineEnd };
            return self.unexpected(expected(line), blanks);
        }
        let then_lf = self.byte(blanks) == Some(b'\n');
        if self.spacing == Spacing::Strict {
            let run = &self.cursor.ahead(blanks)[..blanks];
            let spaces = run.iter().take_while(|&&byte| byte == b' ').count();
            return match oddity(run, then_lf) {
                Some((layout, 0, length)) => self.spacing_fault(layout, 0, length),
                _ if spaces > 0 => self.spacing_fault(Misspacing::TrailingSpace, 0, spaces),
                _ if self.at_line_start => self.spacing_fault(Misspacing::NoEmptyLine, 0, 0),
                _ => self.spacing_fault(Misspacing::NoFinalNewline, 0, 0),
            };
        }
        self.cursor.advance(blanks + usize::from(then_lf));
        self.at_line_start = true;
        Ok(())
    }

    pub(super) fn end_of_file(&mut self) -> Outcome {
        if self.at_file_end() {
            return Ok(());
        }
        let spaces = self.cursor.stretch(0, MAX_INPUT_BYTES, space_run);
        match self.byte(spaces) {
            None => self.spacing_fault(Misspacing::BlankLinesAtEnd, 0, spaces),
            Some(_) => self.unexpected(Expected::FileEnd, spaces),
        }
    }
}
