//! One plain spelling for all the ways in which mathematics gets pasted: `<=`, `!=`, `*`, `...`,
//! `10^5`, `a_i`, `a_(i,j)` and numbers without separators.

use regex::{Captures, regex};

use crate::statement::lang::numbers_in_digits;

const COMMANDS: &[(&str, &str)] = &[
    ("sim", " ~ "),
    ("rightarrow to", " → "),
    ("le leq leqq leqslant", " <= "),
    ("ge geq geqq geqslant", " >= "),
    ("lt", " < "),
    ("gt", " > "),
    ("ne neq", " != "),
    ("times cdot", "*"),
    ("ldots cdots dots dotsc dotsb dotsm vdots ddots", " ... "),
    ("lvert rvert vert mid", "|"),
    ("lbrace {", "⦃"),
    ("rbrace }", "⦄"),
    ("in", " in "),
    (r"quad qquad , ; ! : \", " "),
    ("implies Rightarrow Longrightarrow", " → "),
    ("sum", " sum"),
    ("bmod pmod mod", " mod "),
    ("ell", "l"),
    ("notin", " not in "),
    (
        "left right displaystyle limits rm it tt bf big Big bigl bigr mathrm text textrm mathit mathbf textbf textit operatorname mathtt mbox",
        "",
    ),
];
const SYMBOLS: &[(&str, &str)] = &[
    ("，、", ", "),
    ("．", "。"),
    ("；", "; "),
    ("：", ": "),
    ("！", "! "),
    ("？", "? "),
    ("∼〜", " ~ "),
    ("∈", " in "),
    ("≡", " equiv "),
    ("⊕", " oplus "),
    ("∉", " not in "),
    ("⇒⟹", " → "),
    ("′", "'"),
    ("⌊", "lfloor "),
    ("⌋", " rfloor"),
    ("⌈", "lceil "),
    ("⌉", " rceil"),
    ("ℓ", "l"),
    ("α", "alpha"),
    ("β", "beta"),
    ("θ", "theta"),
    ("λ", "lambda"),
    ("\u{ad}", " "),
    ("≤≦⩽", " <= "),
    ("≥≧⩾", " >= "),
    ("≠", " != "),
    ("×·⋅∗", "*"),
    ("−", "-"),
    ("…⋯⋮︙", " ... "),
    ("∣", "|"),
    ("“”«»", "\""),
    ("‘’", "'"),
    ("∑Σ", " sum "),
];
const RAISED: (&str, &str) = ("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-");
const LOWERED: (&str, &str) = ("₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ", "0123456789ijknm");

pub fn plain(text: &str) -> String {
    let text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    let text = regex!(r"``([^`\n]+)``").replace_all(&text, "`$1`").replace("< =", "<=");
    // A list inside a list, whose second mark is no minus.
    let text = regex!(r"(?m)(^ *|[:.])- +- +([$A-Za-z])").replace_all(&text, "$1\n- $2");
    // In a range such as `[1,100]`, the comma groups no digits.
    let text = regex!(r"([\[(]\$?-?[0-9]+),([1-9][0-9]*\$?\])").replace_all(&text, "$1, $2");
    let text = regex!(r"\\(?:texttt|tt)\s*\{([^{}]*)\}|\\tt (\w+)").replace_all(&text, "`$1$2`");
    let text = regex!(r"\\verb(?:!([^!]*)!|\|([^|]*)\|)").replace_all(&text, "`$1$2`");
    let text = regex!(r"([0-9]) ?\*\* ?(-?[0-9]+)([^*0-9]|$)").replace_all(&text, "$1^{$2}$3");
    let text = regex!(r"\\(?:hspace\*?|color)\{[^{}]*\}|\\[()\[\]]|\*\*").replace_all(&text, "$$");
    let grouped = regex!(
        r"(?-u:\b)[0-9]{1,3}(?:(?:\s?\\[,; ]\s*|\{[,.]\}|,\\!\s*|[\u{2009}\u{202f}\u{a0}])[0-9]{3}|~000)+(?-u:\b)"
    );
    let text = grouped
        .replace_all(&text, |found: &Captures| found[0].replace(|c: char| !c.is_ascii_digit(), ""));
    let text = regex!(r"\{([^{}]*)\\over(?-u:\b)([^{}]*)\}").replace_all(&text, r"\frac{$1}{$2}");
    let fraction =
        regex!(r"\\[dt]?frac\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w)\s*(\{(?:[^{}]|\{[^{}]*\})*\}|\w)");
    let text =
        fraction.replace_all(&text, "{$1/$2}").replace(r"\not =", "!=").replace(r"\not=", "!=");
    let text = regex!(r"\\([a-zA-Z]+|.)").replace_all(&text, |found: &Captures| {
        let is_it = |(names, _): &&(&str, &str)| names.split(' ').any(|name| name == &found[1]);

        COMMANDS.iter().find(is_it).map_or(&found[1], |(_, meaning)| meaning).to_owned()
    });
    let mut spelled = String::new();
    for c in text.chars().filter(|&c| c != '$') {
        let script =
            |(from, to): (&str, &str)| to.chars().nth(from.chars().position(|it| it == c)?);
        match (SYMBOLS.iter().find(|(from, _)| from.contains(c)), script(RAISED), script(LOWERED)) {
            (Some((_, to)), ..) => spelled += to,
            (_, Some(digit), _) => spelled += &format!("^{{{digit}}}"),
            (.., Some(digit)) => spelled += &format!("_{{{digit}}}"),
            _ => spelled.push(if crate::text::is_blank(c) { ' ' } else { c }),
        }
    }
    let text = regex!(r"(\^\{[-0-9]+)\}\^\{").replace_all(&spelled, "$1");
    let text = regex!(r"([\w}]) *([_^]) *([\w{-])").replace_all(&text, "$1$2$3");
    // Braces that group a single word or number say nothing.
    let text = regex!(r"([^_^]|^)\{( *(?:[<>]=?|!=) *| *[A-Za-z0-9]* *)\}")
        .replace_all(&text, |found: &Captures| format!("{}{}", &found[1], found[2].trim()));
    let text = regex!(r"([_^])\{ *([A-Za-z]|[0-9]) *\}").replace_all(&text, "$1$2");
    let text = text.replace('{', "(").replace('}', ")").replace('⦃', "{").replace('⦄', "}");
    let text = regex!(r" +").replace_all(&text, " ");
    let text = regex!(r"(?-u:\b)[0-9]{1,3}(?:(?:, ?| )000|,[0-9]{3})(?:[, ][0-9]{3})*(?-u:\b)")
        .replace_all(&text, |found: &Captures| found[0].replace([',', ' '], ""));
    let text = regex!(r"\^\(([0-9]+)\)").replace_all(&text, "^$1");
    let text = regex!(r"(<=? ?[0-9]{1,3}) ([0-9]{3})(?-u:\b)").replace_all(&text, "$1$2");
    let text = regex!(r"(?:length|len) ?\(([A-Za-z])\)").replace_all(&text, "|$1|");
    let text = regex!(r"((?-u:\b)[A-Za-z])\(([ij])\)").replace_all(&text, "${1}_$2");
    let text = regex!(r"(sum_\([^()]*\)\^[A-Za-z])([A-Za-z])").replace_all(&text, "$1 $2");
    let text = regex!(r"_ij(?-u:\b)").replace_all(&text, "_(ij)");
    // In TeX a tilde is a space, and division rounds down as it is.
    let text = regex!(r"([<=*] ?)~|~( ?[<*])|(?-u:\b)floor ?(\()").replace_all(&text, "$1$2$3");
    let text = numbers_in_digits(&text);
    let text = regex!(r"\.{2,}|\* ?\* ?\*").replace_all(&text, " ... ");
    let text = regex!(r"([0-9]) x ([0-9])").replace_all(&text, "$1*$2");
    let text = regex!(r"(min|max) ?\{([^{}]*)\}").replace_all(&text, "$1($2)");
    let text =
        regex!(r#"['"] ?`([^`\n]+)` ?['"]|`['"]([^`'"\n]+)['"]`"#).replace_all(&text, "`$1$2`");
    // Beside `x_i`, `x'_i` is a second name. Alone, the prime says nothing.
    let text = regex!(r"((?-u:\b)[A-Za-z])' ?_").replace_all(&text, |found: &Captures| {
        let is_second = text.contains(&format!("{}'_i", &found[1]))
            && text.contains(&format!("{}_i", &found[1]));
        format!("{}{}_", &found[1], if is_second { "2" } else { "" })
    });
    let text = regex!(r"([A-Za-z0-9)|] ?)(<=?)").replace_all(&text, "$1 $2");
    let text = regex!(r"( <=?)([-A-Za-z0-9(|])").replace_all(&text, "$1 $2");
    let text = regex!(r"([A-Za-z0-9)|]) ?= ?([-A-Za-z0-9(|`])").replace_all(&text, "$1 = $2");
    let text = regex!(r"([0-9])mod([0-9])").replace_all(&text, "$1 mod $2");
    let text = regex!(r"([A-Za-z0-9])~( )").replace_all(&text, "$1$2");
    let text = regex!(r"(<=? +[0-9]+) ([a-z] ?[),.])").replace_all(&text, "$1$2");
    let text = regex!(r" +").replace_all(&text, " ");
    // Japanese and Chinese need no spaces, and writers differ in where they put them.
    let text = regex!("(?m)(^ ?[-*] )? ?([ぁ-ヿ一-鿿。]+) ?").replace_all(&text, "$1$2");
    regex!(r" ([,)])|(\() ").replace_all(&text, "$1$2").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_bound_comes_out_the_same() {
        for pasted in [
            r"$1 \le a_i \leq 2 \cdot 10^{5}$",
            r"\(1\le a _ {i}\le 2\times10^5\)",
            "1 ≤ aᵢ ≤ 2×10⁵",
            "1\u{2009}≤\u{2009}a_{i} ≤ 2·10^{5}",
        ] {
            assert_eq!(plain(pasted).replace(" * ", "*"), "1 <= a_i <= 2*10^5", "{pasted}");
        }
        assert_eq!(
            plain(r"200\,000; 100,000; 1 000 000; 1,2,3; 1\, 200\, 000"),
            "200000; 100000; 1000000; 1,2,3; 1200000"
        );
    }
}
