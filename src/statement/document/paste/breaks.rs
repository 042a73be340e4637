//! A browser breaks the line beside a formula that has a hidden twin, in the midst of a sentence.

use regex::{Captures, regex};

use crate::statement::lang::PHRASES;

/// On which sides of its formulas a paste has line breaks that the page had not.
pub struct Breaks {
    pub follow_formulas: bool,
    pub precede_formulas: bool,
    /// Whether a space at the end of a line shows that the line went on.
    spaces_tell: bool,
}

impl Breaks {
    /// `is_drawn` tells that the text is known to come from drawn formulas.
    pub fn of(text: &str, is_drawn: bool) -> Self {
        let lines = || text.lines().filter(|line| !line.trim().is_empty());
        let ended = lines().filter(|line| line.trim_end().ends_with(['.', '。']));
        let (spaced, bare): (Vec<&str>, Vec<&str>) = ended.partition(|it| it.ends_with(' '));
        let formula = regex!(r"^\$?(?:(?:[A-Za-z]|[0-9]+)(?:_|\$|(?-u:\b))|[(∣|\\])");
        let mut before_formulas = (text.lines().zip(text.lines().skip(1)))
            .filter(|(line, next)| formula.is_match(next) && PHRASES.has("unfinished-line", line));
        Self {
            follow_formulas: regex!(r"\S\n(\)| [a-z]{2,} |-th |[.,] )|[0-9≤][^\n]*\n\n\) ")
                .is_match(text),
            precede_formulas: before_formulas.nth(usize::from(!is_drawn)).is_some()
                || PHRASES.has("plainly-broken-line", text)
                || (is_drawn && regex!(r"[A-Z}] \n[A-Z]").is_match(text)),
            spaces_tell: spaced.len() <= bare.len(),
        }
    }

    pub fn joined(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.follow_formulas {
            // Firefox breaks only after a paragraph's last formula, and leaves a blank line there.
            let going_on =
                regex!(r#"(?m)([^\s:])\n(\n?)([),;:]|-th|-st| [^\s]|[."](?: |$)|"[,.:])"#);
            let joined = |found: &Captures| match !found[2].is_empty() && found[1] == *"." {
                true => found[0].to_owned(),
                false => format!("{}{}", &found[1], &found[3]),
            };
            // Where the space that starts the next line is gone too.
            let spaced = regex!(
                r"([A-Za-z0-9)\]}|])\n(\([-−|0-9A-Za-z]|[—–] |[가-힣]|(?:[a-z]{3,}|[a-z][a-hk-z]) )"
            );
            // A match takes the character that the next one may start with.
            for _ in 0..2 {
                text = going_on.replace_all(&text, joined).into();
                text = spaced.replace_all(&text, "$1 $2").into();
            }
        }
        if !self.precede_formulas {
            return text;
        }
        let mut joined = String::new();
        let mut lines = text.lines().peekable();
        while let Some(line) = lines.next() {
            let is_formula =
                |next: &&str| regex!(r"^[^\s>*`#ぁ-ヿ一-鿿가-힣-]|^-\S").is_match(next);
            let has_space = self.spaces_tell && line.ends_with([' ', '\u{a0}']);
            let goes_on = lines.peek().is_some_and(is_formula)
                && !line.trim().is_empty()
                && (has_space || PHRASES.has("unfinished-line", line));
            joined.extend([line, if goes_on { " " } else { "\n" }]);
        }
        joined
    }
}

/// Prose that was wrapped at a fixed width, with its lines joined again.
pub fn unwrapped(prose: &str) -> String {
    let prose = regex!(r"([A-Za-z0-9,)]) *\n\s*([a-z]{2})").replace_all(prose, "$1 $2");
    let is_open = |found: &Captures| match PHRASES.has("unfinished-line", &found[1]) {
        true => format!("{} {}", &found[1], &found[2]),
        false => found[0].to_owned(),
    };
    let prose =
        regex!(r"( [a-z]{2,}) *\n\s*(\(?-?[0-9]|[A-Z](?:_|(?-u:\b)))").replace_all(&prose, is_open);
    let mut joined = String::new();
    let mut lines = prose.lines().peekable();
    while let Some(line) = lines.next() {
        let is_full = (50..=100).contains(&line.len()) && regex!(r" [a-z]{2,},? ?$").is_match(line);
        // A capitalised word starts a sentence, and a comparison an item of a list.
        let goes_on = |next: &&str| {
            regex!(r"^ *(?:[A-Z](?:_|(?-u:\b))|[0-9(])").is_match(next)
                && !regex!(r"^ *(?:[0-9]+[.)] |[0-9]+ <|[A-Z]\S* (?:is|are|<) |A [a-z])")
                    .is_match(next)
        };
        joined
            .extend([line, if is_full && lines.peek().is_some_and(goes_on) { " " } else { "\n" }]);
    }
    joined
}

/// A formula that is a picture is not copied, and nor is one that MathJax 3 draws. They leave holes
/// in the `bounding` sections, such as "the integer  ( )".
pub fn has_lost_formulas(bounding: &str, all: &str) -> bool {
    let holes = regex!(r"[a-z가-힣] \n?[ ,.]+[a-z(]|\(\s*\)|\s-th ").find_iter(bounding);
    // A saved page still has its formulas, whatever gaps its markup leaves.
    let has_tex = regex!(r"\$[A-Za-z][^$\n]{0,40}\$").is_match(all);
    (holes.count() > 2 && !all.contains(['≤', '<', '\\', '≦']) && !has_tex)
        || regex!(r"≤[^()\n]*[,;] \)|[a-z] \(\)[ ,.]").is_match(bounding)
}
