//! Keeps quoted text from being read as prose or as a formula: each of its characters is moved to a
//! private part of Unicode, between `⟦` and `⟧`.

use regex::{Captures, regex};

const PRIVATE: u32 = 0xe000;

pub fn hidden(text: &str) -> String {
    let text = text.replace(|c| "⟦⟧".contains(c) || ('\u{e000}'..'\u{e080}').contains(&c), "");
    let text = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    // These stand for digits, quoted or not.
    let text = regex!(r#"(?i)["']((?:hh|mm)(?::mm|:ss)+)["']"#).replace_all(&text, "$1");
    let quoted = regex!(r#"'(\\?[ -~])'|"([ !#-~]{0,60})"|\B'([!-&(-~]{2,30})'"#);
    let hide = |found: &Captures| {
        let inside = found.extract::<1>().1[0];
        let inside = inside.strip_prefix('\\').filter(|it| it.len() == 1).unwrap_or(inside);
        let moved = inside.chars().filter_map(|c| char::from_u32(PRIVATE + c as u32));
        format!("⟦{}⟧", String::from_iter(moved))
    };
    quoted.replace_all(&text, hide).into_owned()
}

/// The text of one, or anything else as it is.
pub fn inside(literal: &str) -> String {
    let back = |c: char| (c as u32).checked_sub(PRIVATE).filter(|&it| it < 128);
    let text = literal.trim_matches(['⟦', '⟧']).chars();
    text.map(|c| back(c).and_then(char::from_u32).unwrap_or(c)).collect()
}

/// With each of them as the format language writes it.
pub fn shown(text: &str) -> String {
    let show = |found: &Captures| format!("{:?}", inside(&found[0]));
    regex!("⟦[^⟧]*⟧").replace_all(text, show).into_owned()
}
