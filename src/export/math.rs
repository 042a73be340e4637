//! Which formulas of a statement may pass into TeX as they are. TeX can read and write files, so
//! only commands that are known to draw something do.

use regex::regex;

const COMMANDS: &str = "le leq ge geq ne neq lt gt approx equiv sim in notin subset subseteq cup cap setminus \
    emptyset times cdot div pm mp oplus otimes land lor lnot neg wedge vee mid nmid to rightarrow leftarrow \
    Rightarrow Leftrightarrow iff implies forall exists infty ldots cdots dots vdots sum prod int frac dfrac \
    binom sqrt lfloor rfloor lceil rceil langle rangle lvert rvert vert left right big Big min max gcd log ln exp \
    sin cos tan bmod pmod mod operatorname text textrm texttt textbf mathrm mathit mathbf mathtt mathcal mathbb \
    overline underline hat bar tilde vec circ prime ell quad qquad displaystyle limits alpha beta gamma delta \
    epsilon varepsilon theta lambda mu pi rho sigma tau phi varphi omega Gamma Delta Theta Sigma Phi Omega";

/// The formula as LaTeX reads it, or `None` if it must stay text.
pub(super) fn safe(formula: &str) -> Option<String> {
    let commands = regex!(r"\\([a-zA-Z]+|[{}|,;! %#&_])");
    let is_known = |name: &str| {
        name.len() == 1 && !name.starts_with(char::is_alphabetic)
            || COMMANDS.split(' ').any(|known| known == name)
    };
    let rest = commands.replace_all(formula, " ");
    let depth = rest.chars().try_fold(0usize, |depth, c| match c {
        '{' => Some(depth + 1),
        '}' => depth.checked_sub(1),
        '\\' | '%' | '#' | '&' | '$' => None,
        _ => (c.is_ascii_graphic() || " \n≤≥≠×·−…".contains(c)).then_some(depth),
    });
    // `^^5c` is another way to write a backslash.
    let is_safe = depth == Some(0)
        && !formula.contains("^^")
        && commands.captures_iter(formula).all(|found| is_known(&found[1]));
    let spellings = [
        ('≤', r"\le "),
        ('≥', r"\ge "),
        ('≠', r"\ne "),
        ('×', r"\times "),
        ('·', r"\cdot "),
        ('−', "-"),
        ('…', r"\ldots "),
    ];
    let plain = regex!(r"\\lt([^a-zA-Z]|$)").replace_all(formula, "<$1");
    let plain = regex!(r"\\gt([^a-zA-Z]|$)").replace_all(&plain, ">$1").into_owned();
    is_safe.then(|| spellings.iter().fold(plain, |text, (sign, tex)| text.replace(*sign, tex)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_drawing_passes() {
        assert_eq!(super::safe(r"1 \lt \{a_i\} ≤ 10^{5}").unwrap(), r"1 < \{a_i\} \le  10^{5}");
        for formula in [r"\input{x}", "^^5cinput", "a} {", "5% a", r"\csname x", "a\\"] {
            assert_eq!(super::safe(formula), None, "{formula}");
        }
    }
}
