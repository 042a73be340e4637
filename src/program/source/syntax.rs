//! The families of languages whose source caseforge understands a little, and where their
//! comments and literals are.

use std::path::Path;

use crate::text::is_blank;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Syntax {
    /// C and C++.
    C,
    CSharp,
    Go,
    Java,
    JavaScript,
    Kotlin,
    Python,
    Rust,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Piece {
    Code,
    Comment,
    Literal,
}

impl Syntax {
    /// Headers count, though they are no programs.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
            "c" | "cc" | "cpp" | "cxx" | "c++" | "h" | "hh" | "hpp" | "hxx" => Self::C,
            "cs" => Self::CSharp,
            "go" => Self::Go,
            "java" => Self::Java,
            "js" | "cjs" | "mjs" => Self::JavaScript,
            "kt" => Self::Kotlin,
            "py" | "py3" | "pypy" | "pypy3" => Self::Python,
            "rs" => Self::Rust,
            _ => return None,
        })
    }

    /// Whether a file is a header of C or C++, by its name.
    pub fn is_header(path: impl AsRef<Path>) -> bool {
        let path = path.as_ref();
        Self::of(path) == Some(Self::C)
            && path.extension().is_some_and(|end| end.as_encoded_bytes().starts_with(b"h"))
    }

    /// The length of [blanked](Self::blanked) code up to the brace that ends the block it starts in.
    pub fn block_end(code: &str) -> Option<usize> {
        let mut depth = 1;
        code.bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        })
    }

    /// The variables that list the folders where its imports are looked for.
    pub fn search_variables(self) -> &'static [&'static str] {
        match self {
            Self::C => &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"],
            Self::Java | Self::Kotlin => &["CLASSPATH"],
            Self::JavaScript => &["NODE_PATH"],
            Self::Python => &["PYTHONPATH"],
            Self::CSharp | Self::Go | Self::Rust => &[],
        }
    }

    /// Splits a source, with nothing left out. Each character of code is a piece of its own.
    pub fn pieces(self, source: &str) -> impl Iterator<Item = (Piece, &str)> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let (before, rest) = source.split_at(at);
            let first = rest.chars().next()?;
            let (piece, length) = (self.comment(rest).map(|length| (Piece::Comment, length)))
                .or_else(|| self.literal(before, rest).map(|length| (Piece::Literal, length)))
                .unwrap_or((Piece::Code, first.len_utf8()));
            at += length;
            Some((piece, &rest[..length]))
        })
    }

    /// The source without its comments, and with each literal as `""`.
    pub fn code(self, source: &str) -> String {
        let shown = |(piece, text)| match piece {
            Piece::Code => text,
            Piece::Comment => " ",
            Piece::Literal => "\"\"",
        };
        self.pieces(source).map(shown).collect()
    }

    /// The source with spaces for its comments and literals, so that all else keeps its place.
    pub fn blanked(self, source: &str) -> String {
        self.blanked_with(source, " ")
    }

    pub fn blanked_with(self, source: &str, filler: &str) -> String {
        let shown = |(piece, text): (Piece, &str)| match piece {
            Piece::Code => text.to_owned(),
            _ => filler.repeat(text.len()),
        };
        self.pieces(source).map(shown).collect()
    }

    /// The source with plain spaces for the odd ones that web pages put in code, which compilers
    /// refuse; and the first line that had one. Literals stay as they are.
    pub fn with_plain_spaces(self, source: &str) -> Option<(String, usize)> {
        let is_odd = |c: char| !c.is_ascii() && is_blank(c);
        // JavaScript takes them as spaces.
        if self == Self::JavaScript || !source.contains(is_odd) {
            return None;
        }
        let (mut plain, mut first_line) = (String::new(), None);
        for (piece, text) in self.pieces(source) {
            if piece == Piece::Code && text.starts_with(is_odd) {
                first_line.get_or_insert_with(|| plain.matches('\n').count() + 1);
                // Those that are no white space have no width.
                plain.extend(text.starts_with(char::is_whitespace).then_some(' '));
            } else {
                plain += text;
            }
        }
        first_line.map(|line| (plain, line))
    }

    /// The length of the comment that `rest` starts with.
    fn comment(self, rest: &str) -> Option<usize> {
        if rest.starts_with(if self == Self::Python { "#" } else { "//" }) {
            Some(rest.find('\n').unwrap_or(rest.len()))
        } else {
            (self != Self::Python && rest.starts_with("/*")).then(|| raw_length(rest, 2, "*/"))
        }
    }

    /// The length of the literal that `rest` starts with.
    fn literal(self, before: &str, rest: &str) -> Option<usize> {
        if self == Self::JavaScript && rest.starts_with('/') {
            // After a value it divides, and elsewhere it starts a regular expression.
            let before = before.trim_end();
            let is_pattern =
                before.ends_with(|c| "(,=:[!&|?".contains(c)) || before.ends_with("return");
            let pattern = regex::regex!(r"^/(?:\\.|\[(?:\\.|[^]\\\n])*\]|[^/\\\n])+/");
            return pattern.find(rest).filter(|_| is_pattern).map(|found| found.len());
        }
        let has_quoted_strings = matches!(self, Self::Python | Self::JavaScript);
        let quote = rest.get(..1).filter(|first| ["\"", "'", "`"].contains(first))?;
        let triple = quote.repeat(3);
        Some(match (self, quote) {
            (Self::Go, "`") => raw_length(rest, 1, quote),
            (Self::JavaScript, "`") => escaped_length(rest, quote, true),
            (_, "`") => return None,
            (Self::Python | Self::Java, _) if rest.starts_with(&triple) => {
                escaped_length(rest, &triple, true)
            }
            (Self::Kotlin | Self::CSharp, _) if rest.starts_with(&triple) => {
                raw_length(rest, 3, &triple)
            }
            // Otherwise it is a lifetime in Rust, or stands between digits in C++.
            (_, "'") if !has_quoted_strings => {
                let is_character = rest[1..].starts_with('\\') || rest.chars().nth(2) == Some('\'');
                let is_in_number = self == Self::C && ends_in_number(before);
                (is_character && !is_in_number).then(|| escaped_length(rest, quote, false))?
            }
            (Self::C, _) if before.ends_with('R') => {
                match rest.bytes().take(18).position(|byte| byte == b'(') {
                    Some(open) => raw_length(rest, open, &format!("){}\"", &rest[1..open])),
                    None => escaped_length(rest, quote, false),
                }
            }
            (Self::CSharp, _) if before.ends_with('@') || before.ends_with("@$") => {
                let mut length = raw_length(rest, 1, quote);
                // A doubled quote stands for one.
                while rest[length..].starts_with(quote) {
                    length = raw_length(rest, length + 1, quote);
                }
                length
            }
            (Self::Rust, _) if before.trim_end_matches('#').ends_with('r') => {
                let hashes = &before[before.trim_end_matches('#').len()..];
                raw_length(rest, 1, &format!("\"{hashes}"))
            }
            _ => escaped_length(rest, quote, self == Self::Rust),
        })
    }
}

fn ends_in_number(text: &str) -> bool {
    let word = text.bytes().rev().take(64).take_while(u8::is_ascii_alphanumeric);
    word.last().is_some_and(|first| first.is_ascii_digit())
}

/// Up to and including the first `closer` after the opening.
fn raw_length(text: &str, opening: usize, closer: &str) -> usize {
    text[opening..].find(closer).map_or(text.len(), |at| opening + at + closer.len())
}

/// The same, for a literal between two `quote`s in which a backslash escapes.
fn escaped_length(text: &str, quote: &str, spans_lines: bool) -> usize {
    let (bytes, mut at) = (text.as_bytes(), quote.len());
    while at < bytes.len() && (spans_lines || bytes[at] != b'\n') {
        if bytes[at..].starts_with(quote.as_bytes()) {
            return at + quote.len();
        }
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    at.min(bytes.len())
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::Syntax::{self, *};

    #[test]
    fn odd_spaces_are_replaced_in_code_and_kept_in_literals() {
        // `~` is a no-break space that must go, and `_` one that must stay.
        for (syntax, source) in [
            (C, "int~n~=~1'000;~char c='\"';~puts(\"a_\\\"_\");~// it's_\nauto~s=R\"x(_)\"_)x\";~"),
            (C, "n=1'0'0+'\"';~s=\"_\";"),
            (CSharp, "var~s=@\"_\\\"\"_\\\";~"),
            (Go, "s~:=~`_\n\\`~/*_*/"),
            (Java, "String~s=\"\"\"\n_\"_\"\"\";~char~c='_';"),
            (Kotlin, "val~s=\"\"\"_\\\"\"\"~"),
            (Python, "if~a~//~2:~#_'\n~~s='_\"'+'''_\n_'''~"),
            (Rust, "fn~f<'a>(s:~&'a~str)~{~r#\"_\"_\\\"#;~\"_\n_\";~'\\'';~}"),
        ] {
            let pasted = source.replace(['~', '_'], "\u{a0}");
            let plain = source.replace('~', " ").replace('_', "\u{a0}");
            assert_eq!(syntax.with_plain_spaces(&pasted), Some((plain, 1)), "{source}");
        }
        assert_eq!(C.with_plain_spaces("\n\u{200b}a\u{3000}b"), Some(("\na b".to_owned(), 2)));
        assert_eq!(C.with_plain_spaces("\"\u{a0}\""), None);
    }

    #[test]
    fn the_pieces_of_any_text_add_up_to_it() {
        let parts: Vec<&str> = "\" ' ` \\ \n / * # R r @ ( ) 1 가 \u{a0}".split(' ').collect();
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for _ in 0..3000 {
            let text: String =
                (0..12).map(|_| parts[random.next_u32() as usize % parts.len()]).collect();
            for syntax in [C, CSharp, Go, Java, JavaScript, Kotlin, Python, Rust] {
                let pieces = Syntax::pieces(syntax, &text);
                assert_eq!(pieces.map(|(_, piece)| piece).collect::<String>(), text);
            }
        }
    }
}
