//! Turns a Markdown statement into TeX. All of its text stays text: nothing in it is a command.

const SYMBOLS: [(char, &str); 8] = [
    ('≤', "$\\le$"),
    ('≥', "$\\ge$"),
    ('≠', "$\\ne$"),
    ('×', "$\\times$"),
    ('·', "$\\cdot$"),
    ('−', "$-$"),
    ('…', "\\ldots{}"),
    ('–', "--"),
];

pub(super) fn convert(name: &str, markdown: &str, caveats: &mut Vec<String>) -> String {
    let mut tex = format!("\\problemname{{{}}}\n", escape(name));
    // The tools compare this comment with problem.yaml where the name needs escaping.
    if escape(name) != name {
        tex = format!("%% plainproblemname: {}\n{tex}", name.replace(char::is_control, " "));
    }
    let (mut in_code, mut in_list, mut has_title) = (false, false, false);
    for line in markdown.lines() {
        let item = line.strip_prefix("- ").or(line.strip_prefix("* ")).filter(|_| !in_code);
        if in_list != item.is_some() && !(in_list && line.starts_with(' ')) {
            tex += if in_list { "\\end{itemize}\n" } else { "\\begin{itemize}\n" };
            in_list = !in_list;
        }
        let heading =
            line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'));
        let converted = match (item, heading) {
            _ if line.starts_with("```") => {
                in_code = !in_code;
                String::new()
            }
            _ if in_code || line.starts_with('|') => {
                format!("\\noindent\\texttt{{{}}}\\par", escape(line).replace(' ', "~"))
            }
            (Some(item), _) => format!("\\item{{}} {}", inline(item)),
            (_, Some(_)) if line.starts_with("# ") && !std::mem::replace(&mut has_title, true) => {
                continue;
            }
            (_, Some(heading)) => format!("\\section*{{{}}}", inline(heading)),
            _ => inline(line),
        };
        tex += &(converted + "\n");
    }
    if in_list {
        tex += "\\end{itemize}\n";
    }
    if markdown.contains('$')
        || markdown.contains("![")
        || markdown.lines().any(|line| line.starts_with('|'))
    {
        caveats.push("math, images and tables in statement.md come out as plain text; edit problem.en.tex for those".to_owned());
    }
    if !tex.is_ascii() {
        caveats.push(
            "the statement has characters outside ASCII, which TeX may need a package for"
                .to_owned(),
        );
    }
    tex
}

/// A line with its `code` and **bold** spans.
fn inline(line: &str) -> String {
    spans(line, "`", "texttt", escape, |outside| spans(outside, "**", "textbf", escape, escape))
}

fn spans(
    text: &str,
    mark: &str,
    command: &str,
    inside: fn(&str) -> String,
    outside: impl Fn(&str) -> String,
) -> String {
    if !text.matches(mark).count().is_multiple_of(2) {
        return outside(text);
    }
    let convert = |(at, part): (usize, &str)| {
        if at % 2 == 0 { outside(part) } else { format!("\\{command}{{{}}}", inside(part)) }
    };
    text.split(mark).enumerate().map(convert).collect()
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".to_owned(),
        '^' => "\\textasciicircum{}".to_owned(),
        '~' => "\\textasciitilde{}".to_owned(),
        '<' => "\\textless{}".to_owned(),
        '>' => "\\textgreater{}".to_owned(),
        '|' => "\\textbar{}".to_owned(),
        _ if c.is_control() => " ".to_owned(),
        _ => SYMBOLS
            .iter()
            .find(|(symbol, _)| *symbol == c)
            .map_or(c.to_string(), |(_, tex)| (*tex).to_owned()),
    });
    escaped.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_text_becomes_a_command() {
        let tex = super::convert(
            "A",
            "# A\n## In\n\\input{x} 5% `a_b` **N** ≤ 2^3\n- one\n",
            &mut Vec::new(),
        );
        let expected = "\\problemname{A}\n\\section*{In}\n\\textbackslash{}input\\{x\\} 5\\% \\texttt{a\\_b} \\textbf{N} $\\le$ 2\\textasciicircum{}3\n\\begin{itemize}\n\\item{} one\n\\end{itemize}\n";
        assert_eq!(tex, expected);
    }
}
