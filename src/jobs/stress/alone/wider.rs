//! A program with wider numbers, which must print what the program itself does.

use regex::{Captures, regex};

use super::{infinity, java_longs};
use crate::program::{Piece, Source, Syntax};

pub struct Wider {
    pub source: Source,
    /// As in "a build with `long long` for `int`".
    pub description: String,
}

/// The ways to widen a program, with the one that changes most first. With `has_tolerance`, real
/// numbers are also printed in full.
pub fn all(own: &Source, has_tolerance: bool) -> Vec<Wider> {
    let Some((syntax, text)) = own.syntax().zip(str::from_utf8(&own.text).ok()) else {
        return Vec::new();
    };
    type Edit = (fn(&str) -> String, &'static str);
    let of_c: [Edit; 2] = [
        (widened, "`long long` for `int` and `double` for `float`"),
        (with_all_digits, "all digits printed"),
    ];
    let of_java: [Edit; 3] = [
        (java_longs::with_long_products, "products in `long`"),
        (java_longs::with_long_totals, "`long` for the totals that are `int`"),
        (java_longs::with_long_extremes, "`long` for the greatest and least values"),
    ];
    let mut base = own.clone();
    let edits = match syntax {
        Syntax::C => {
            // Otherwise `printf("%d", -1)` would come to print another number.
            base.flags.push("-Werror=format".to_owned());
            &of_c[..1 + usize::from(has_tolerance)]
        }
        Syntax::Java => &of_java,
        _ => &[],
    };
    // Any edit may spoil the build, so each way has one more than the way before.
    let mut ways = vec![(text.to_owned(), Vec::new())];
    for (edit, change) in edits {
        let (text, changes) = &ways[ways.len() - 1];
        let edited = Some(edit(text)).filter(|it| it != text);
        ways.extend(edited.map(|it| (it, [&changes[..], &[(*change).to_owned()]].concat())));
    }
    let with_infinity = |(text, changes): (String, Vec<String>)| {
        let enlarged = infinity::enlarged(syntax, &text).map(|(text, written)| {
            (text, [&changes[..], &[format!("{} for `{written}`", infinity::LARGER)]].concat())
        });
        enlarged.into_iter().chain((!changes.is_empty()).then_some((text, changes)))
    };
    let wider = |(text, changes): (String, Vec<String>)| Wider {
        source: Source { text: text.into_bytes(), ..base.clone() },
        description: format!("a build with {}", changes.join(", and ")),
    };
    // In C, an `int` that was not widened would take the larger number, and lose most of it.
    let first = usize::from(syntax == Syntax::C && ways.len() > 1);
    ways.drain(first..).rev().flat_map(with_infinity).map(wider).collect()
}

/// Edits the code of a C program and its strings, each in its own way.
fn edited(source: &str, code: impl Fn(&str) -> String, string: impl Fn(&str) -> String) -> String {
    let pieces = Vec::from_iter(Syntax::C.pieces(source));
    let edit = |run: &[(Piece, &str)]| {
        let written = String::from_iter(run.iter().map(|(_, text)| *text));
        match run[0].0 {
            Piece::Comment => written,
            Piece::Code => code(&written),
            Piece::Literal => string(&written),
        }
    };
    pieces.chunk_by(|one, other| one.0 == other.0).map(edit).collect()
}

/// `cout` and `%g` print six digits unless they are told otherwise.
fn with_all_digits(source: &str) -> String {
    let has_precision = source.contains("precision");
    let code = |code: &str| match has_precision {
        true => code.to_owned(),
        false => regex!(r"\b(?:std::)?cout\s*<<")
            .replace_all(code, "(std::cout.precision(17), std::cout) <<")
            .into(),
    };
    edited(source, code, |string| string.replace("%g", "%.17g"))
}

/// Unsigned types stay, since hashes rely on their wrapping.
fn widened(source: &str) -> String {
    let types =
        regex!(r"\b(?:(?:unsigned|signed|short|long|int)\b\s*)+(?:(?:main|char|double)\b)?");
    let wider = |found: &Captures| match Vec::from_iter(found[0].split_whitespace())[..] {
        ["int"] => found[0].replace("int", "long long"),
        _ => found[0].to_owned(),
    };
    let code = |code: &str| {
        let code = with_long_constants(&types.replace_all(code, wider));
        regex!(r"\bfloat\b").replace_all(&code, "double").into()
    };
    edited(source, code, |string| {
        let integers = regex!(r"%([-0-9]*)([di])").replace_all(string, "%${1}ll$2");
        regex!(r"%([-0-9.]*)f").replace_all(&integers, "%${1}lf").into()
    })
}

/// `max(x, 0)` compiles only if both have one type, and `accumulate` sums in that of its start.
fn with_long_constants(code: &str) -> String {
    let constant = regex!(r"^[\s{]*(-?(?:[0-9]+|[A-Z][A-Z_0-9]{2,}))[\s}]*$");
    let mut places = Vec::new();
    for call in regex!(r"\b(?:min|max|clamp|accumulate)\s*\(").find_iter(code) {
        let (mut depth, mut start) = (0, call.end());
        for (at, sign) in code[call.end()..].match_indices(['(', ')', '[', ']', ',']) {
            let end = call.end() + at;
            if depth == 0 && matches!(sign, "," | ")") {
                let found = constant.captures(&code[start..end]).and_then(|it| it.get(1));
                places.extend(found.map(|it| start + it.start()));
                start = end + 1;
            }
            depth += i32::from(matches!(sign, "(" | "[")) - i32::from(matches!(sign, ")" | "]"));
            if depth < 0 {
                break;
            }
        }
    }
    places.sort_unstable();
    let mut text = code.to_owned();
    places.into_iter().rev().for_each(|at| text.insert_str(at, "0LL + "));
    text
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_constant_gets_the_type_of_what_it_is_compared_with() {
        assert_eq!(
            super::widened("max(min(-1, f(a, 2)), INF) + max({0, b[1]}) + accumulate(p, q, 0);"),
            "max(min(0LL + -1, f(a, 2)), 0LL + INF) + max({0LL + 0, b[1]}) + accumulate(p, q, 0LL + 0);"
        );
    }

    #[test]
    fn only_plain_ints_and_floats_are_widened_with_their_conversions() {
        assert_eq!(
            super::widened(
                r#"int main() { unsigned int h; long int l; int n; float x; f("int %d %2.1f %ld"); }"#
            ),
            r#"int main() { unsigned int h; long int l; long long n; double x; f("int %lld %2.1lf %ld"); }"#
        );
    }
}
