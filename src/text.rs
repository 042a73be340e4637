//! Text as people save it and as a terminal may safely show it.

use std::borrow::Cow;
use std::fmt::Write;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// The encoding that a byte order mark at the start of a file names.
pub fn marked_encoding(start: &[u8]) -> Option<&'static Encoding> {
    Encoding::for_bom(start).map(|(encoding, _)| encoding)
}

/// Drops a byte order mark and turns UTF-16 into UTF-8. Other bytes stay as they are.
pub fn decode(bytes: &[u8]) -> Cow<'_, [u8]> {
    match Encoding::for_bom(bytes) {
        None => Cow::Borrowed(bytes),
        Some((encoding, mark)) if encoding == UTF_8 => Cow::Borrowed(&bytes[mark..]),
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into()),
    }
}

/// Decodes a file that a person wrote, in whatever encoding it seems to have, with LF line ends.
pub fn decode_prose(bytes: &[u8]) -> String {
    decode_guessing(bytes, None)
}

/// The same for code and settings. They often have too few letters beyond ASCII to tell by, so
/// what is not Unicode is expected to be CP949, which Korean Windows saves.
pub fn decode_source(bytes: &[u8]) -> String {
    decode_guessing(bytes, Some(b"kr"))
}

/// `country` is the top-level domain whose usual encoding is expected.
fn decode_guessing(bytes: &[u8], country: Option<&[u8]>) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    let (text, ..) = detector.guess(country, Utf8Detection::Allow).decode(bytes);
    String::from_utf8_lossy(&unix_lines(text.as_bytes().into())).into_owned()
}

/// Ends every line in LF, whether it ended in CRLF, CR, or the CR CR LF of a double conversion.
pub fn unix_lines(bytes: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
    if memchr::memchr(b'\r', &bytes).is_none() {
        return bytes;
    }
    let mut lines = Vec::with_capacity(bytes.len());
    for (at, &byte) in bytes.iter().enumerate() {
        match (byte, &bytes[at + 1..]) {
            (b'\r', [b'\n', ..] | [b'\r', b'\n', ..]) => {}
            (b'\r', _) => lines.push(b'\n'),
            _ => lines.push(byte),
        }
    }
    Cow::Owned(lines)
}

/// Whether a character looks like a space, or like nothing, inside a line.
pub fn is_blank(c: char) -> bool {
    let zero_width = matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}');
    zero_width || (c.is_whitespace() && c != '\n')
}

/// The parts of an output between its spaces, which are those of C's `isspace`.
pub fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0B).filter(|token| !token.is_empty())
}

/// The character that `bytes` starts with, if that is valid UTF-8.
pub fn first_char(bytes: &[u8]) -> Option<char> {
    let head = &bytes[..bytes.len().min(4)];
    head.utf8_chunks().next()?.valid().chars().next()
}

/// The number of characters in UTF-8 text.
pub fn char_count(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

/// Spells out everything that a terminal would hide or obey, line ends included.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            let reorders = matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
            let _ = match c {
                '\n' | '\r' | '\t' | '\0' => write!(shown, "{}", c.escape_debug()),
                _ if c.is_ascii_control() => write!(shown, "\\x{:02x}", c as u32),
                _ if c.is_control() || reorders || (is_blank(c) && c != ' ') => {
                    write!(shown, "<U+{:04X}>", c as u32)
                }
                _ => shown.write_char(c),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Like [`visible`], but lines and tabs keep their layout.
pub fn visible_lines(text: &str) -> String {
    let lines: Vec<String> =
        text.split('\n').map(|line| visible(line.replace('\t', "    "))).collect();
    lines.join("\n")
}

/// At most `width` characters of the text, made visible.
pub fn clip(bytes: impl AsRef<[u8]>, width: usize) -> String {
    let bytes = bytes.as_ref();
    let shown = visible(&bytes[..bytes.len().min(4 * width + 4)]);
    match shown.char_indices().nth(width) {
        Some((cut, _)) => format!("{}…", &shown[..cut]),
        None => shown,
    }
}

pub fn hex(bytes: &[u8]) -> String {
    let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

/// "1 test", "2 tests".
pub fn counted(count: usize, noun: &str) -> String {
    let ending = if count == 1 { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: &[String], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// "a, b and c", or the first few "and 7 more".
pub fn listed_briefly(items: &[String]) -> String {
    const MOST: usize = 12;
    match items.len().checked_sub(MOST) {
        Some(rest @ 2..) => format!("{} and {rest} more", items[..MOST].join(", ")),
        _ => listed(items, "and"),
    }
}

/// "did you mean …?", if one of `known` is close to `typed`.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let lower = typed.to_lowercase();
    let length = typed.chars().count();
    if length > 64 {
        return None;
    }
    let (distance, nearest) = known
        .into_iter()
        .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
        .min_by_key(|&(distance, _)| distance)?;
    let close = distance <= length.div_ceil(3) && distance < length;
    close.then(|| format!("did you mean `{nearest}`?"))
}

/// A string as C, C++, Java and Python all write it.
pub fn string_literal(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if c.is_ascii_control() => format!("\\{:03o}", c as u8),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_sequences_and_bad_bytes_are_spelled_out() {
        assert_eq!(visible(b"a\x1b[2J\0\xff\r"), "a\\x1b[2J\\0\\xff\\r");
        assert_eq!(visible("1\u{a0}2\u{9b}가"), "1<U+00A0>2<U+009B>가");
    }

    #[test]
    fn prose_is_decoded_from_every_encoding() {
        assert_eq!(decode_prose(b"\xEF\xBB\xBFa\r\nb\r"), "a\nb\n");
        assert_eq!(decode_prose(b"\xFF\xFEa\0\r\0\n\0"), "a\n");
        assert_eq!(decode_prose(b"\xFE\xFF\0a\0b"), "ab");
        assert_eq!(decode_source(b"// \xB0\xA1"), "// 가");
        for (encoding, statement) in [
            (encoding_rs::EUC_KR, "입력\n첫째 줄에 사과의 개수 N이 주어진다.\n"),
            (encoding_rs::GBK, "输入格式\n第一行包含一个整数 N，表示苹果的个数。\n"),
            (
                encoding_rs::SHIFT_JIS,
                "問題文\nりんごが N 個あります。重さの合計を求めてください。\n",
            ),
            (encoding_rs::WINDOWS_1251, "В первой строке дано число яблок N.\n"),
        ] {
            assert_eq!(decode_prose(&encoding.encode(statement).0), statement);
        }
    }

    #[test]
    fn only_close_names_are_suggested() {
        let suggestion = did_you_mean("distnict", ["sorted", "distinct"]);
        assert_eq!(suggestion.unwrap(), "did you mean `distinct`?");
        assert!(did_you_mean("n", ["N"]).is_some());
        assert_eq!(did_you_mean("x", ["N"]), None);
    }
}
