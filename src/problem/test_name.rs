//! What a file's name says of it: whether it is an input or an answer, and of which test.
//!
//! Names are bytes, since archives from other systems often hold names that are not UTF-8.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Half {
    Input,
    Answer,
}

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// If a test has several answer files, the earliest of these is its answer.
const ANSWER_WORDS: [&str; 7] =
    ["ans", "answer", "answers", "expected", "out", "output", "outputs"];
/// These mark an answer only as an extension.
const ANSWER_EXTENSIONS: [&str; 5] = ["a", "ok", "sol", "exp", "res"];
/// These say nothing of what a file holds, and may follow an extension that does.
const PLAIN_SUFFIXES: [&str; 2] = [".txt", ".dat"];

/// What a word such as `in` or `output` stands for.
pub(super) fn half_of(word: &[u8]) -> Option<Half> {
    if position_in(&INPUT_WORDS, word).is_some() {
        Some(Half::Input)
    } else {
        position_in(&ANSWER_WORDS, word).map(|_| Half::Answer)
    }
}

fn position_in(words: &[&str], word: &[u8]) -> Option<usize> {
    words.iter().position(|known| known.as_bytes().eq_ignore_ascii_case(word))
}

/// The word for answers that goes with a word for inputs.
pub(super) fn counterpart(input_word: &[u8]) -> &'static str {
    ["out", "out", "output", "outputs"][position_in(&INPUT_WORDS, input_word).unwrap_or(0)]
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum HalfSign {
    /// `1.in`, `1.out.txt`, `01.a`; the range is the extension without its dot.
    Extension(Half, Range<usize>),
    /// `A_input0.txt`, `out1`, `task.in.3`.
    Word(Half, Range<usize>),
    /// `1.txt`, `01`: it may be either, or neither.
    Unmarked,
    /// `gen.py`, `1.in.bak`: no test.
    OtherFile,
}

pub(super) struct TestName<'a> {
    /// The name without `suffix`.
    pub core: &'a [u8],
    /// One of [`PLAIN_SUFFIXES`], or nothing.
    pub suffix: &'a [u8],
    pub mark: HalfSign,
}

impl<'a> TestName<'a> {
    pub fn parse(name: &'a [u8]) -> Self {
        let has_suffix = position_in(&PLAIN_SUFFIXES, &name[name.len().saturating_sub(4)..]);
        let (core, suffix) = name.split_at(name.len() - has_suffix.map_or(0, |_| 4));
        let start = core.iter().rposition(|&byte| byte == b'.').map_or(core.len(), |dot| dot + 1);
        let extension = &core[start..];
        let by_extension =
            half_of(extension).or(position_in(&ANSWER_EXTENSIONS, extension).map(|_| Half::Answer));
        let mark = match by_extension {
            Some(half) => HalfSign::Extension(half, start..core.len()),
            None if suffix.is_empty() && extension.first().is_some_and(|c| !c.is_ascii_digit()) => {
                HalfSign::OtherFile
            }
            None => telling_words(core)
                .next()
                .map_or(HalfSign::Unmarked, |(half, at)| HalfSign::Word(half, at)),
        };
        Self { core, suffix, mark }
    }

    pub fn word(&self) -> Option<&'a [u8]> {
        match &self.mark {
            HalfSign::Extension(_, at) | HalfSign::Word(_, at) => Some(&self.core[at.clone()]),
            _ => None,
        }
    }

    /// What an input's name and its answer's have in common.
    pub fn key(&self) -> Vec<u8> {
        match &self.mark {
            HalfSign::Extension(_, at) => self.core[..at.start - 1].to_vec(),
            HalfSign::Word(_, at) => [&self.core[..at.start], b"\0", &self.core[at.end..]].concat(),
            _ => self.core.to_vec(),
        }
    }

    /// Like [`Self::key`], for pairs such as `input1.in` and `expected_output_1.out`.
    pub fn loose_key(&self) -> Vec<u8> {
        let mut key = self.key().to_ascii_lowercase();
        for (_, at) in telling_words(&key).collect::<Vec<_>>() {
            key[at].fill(b' ');
        }
        let parts = key.split(|byte| b"\0 _-.".contains(byte)).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(&b' ')
    }

    /// Of several answer files, the one with the lowest rank counts.
    pub fn rank(&self) -> usize {
        self.word().and_then(|word| position_in(&ANSWER_WORDS, word)).unwrap_or(usize::MAX)
    }

    /// Whether the name is enough to call the file part of a test, with no partner to show it.
    /// `in-3.txt` is; `notes-in-korean.txt` is not.
    pub fn is_conclusive(&self) -> bool {
        match &self.mark {
            HalfSign::Extension(..) => true,
            HalfSign::Word(_, at) => {
                let leads = at.start == 0 && (at.len() > 3 || at.end == self.core.len());
                leads || self.core.iter().any(u8::is_ascii_digit)
            }
            HalfSign::Unmarked => {
                self.suffix.is_empty() && self.core.iter().all(u8::is_ascii_digit)
            }
            HalfSign::OtherFile => false,
        }
    }

    /// The name of this input's answer, with `word` to mark it as one.
    pub fn answer_name(&self, word: &[u8]) -> Vec<u8> {
        match &self.mark {
            HalfSign::Extension(_, at) | HalfSign::Word(_, at) => {
                [&self.core[..at.start], word, &self.core[at.end..], self.suffix].concat()
            }
            HalfSign::Unmarked | HalfSign::OtherFile => [self.core, b".", word].concat(),
        }
    }
}

/// The long words wherever they stand, as in `testInput1`, and then the short ones that stand alone.
fn telling_words(name: &[u8]) -> impl Iterator<Item = (Half, Range<usize>)> {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["(?i-u)input|output|answer|expected", "(?i-u)[a-z]+"]
            .map(|pattern| Regex::new(pattern).expect("the pattern is a constant"))
    });
    let words = PATTERNS.iter().flat_map(move |pattern| pattern.find_iter(name));
    words.filter_map(|word| Some((half_of(word.as_bytes())?, word.range())))
}
