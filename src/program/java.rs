//! Finds what a Java source must be called, and which of its classes to run.

/// The file's name without `.java`, and the full name of the class that has `main`.
pub(super) fn entry(source: &str) -> (String, String) {
    let tokens = tokens(source);
    let (mut package, mut public) = (String::new(), None);
    let mut mains: Vec<String> = Vec::new();
    // For each open brace, the type that it is the body of, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut statement) = (None, 0);
    for (at, &token) in tokens.iter().enumerate() {
        let (before, next) =
            (&tokens[statement..at], tokens.get(at + 1).copied().unwrap_or_default());
        match token {
            "package" if open.is_empty() => {
                package = tokens[at + 1..]
                    .iter()
                    .take_while(|&&part| part != ";")
                    .copied()
                    .collect::<String>()
                    + "."
            }
            "class" | "interface" | "enum" | "record"
                if before.last() != Some(&".")
                    && next.starts_with(is_word)
                    && declared.is_none() =>
            {
                declared = Some(next);
                if open.is_empty() && before.contains(&"public") {
                    public = public.or(declared);
                }
            }
            "main" if next == "(" && before.last() == Some(&"void") => {
                mains.extend(
                    open.iter()
                        .copied()
                        .collect::<Option<Vec<&str>>>()
                        .map(|nesting| nesting.join("$")),
                );
            }
            "{" => open.push(declared.take()),
            "}" => drop(open.pop()),
            _ => {}
        }
        if matches!(token, "{" | "}" | ";") {
            (declared, statement) = (None, at + 1);
        }
    }
    let with_main = |name: &&str| mains.iter().any(|main| main == name);
    let class = Some("Main")
        .filter(with_main)
        .or(public.filter(with_main))
        .or(mains.first().map(String::as_str));
    (
        public.unwrap_or("Main").to_owned(),
        package + class.or(public).filter(|name| !name.is_empty()).unwrap_or("Main"),
    )
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single symbols, without comments, strings and character literals.
fn tokens(source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let closers = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        let length = match closers.into_iter().find(|(opener, _)| rest.starts_with(opener)) {
            Some((opener, closer)) => {
                opener.len() + skip_to(&rest.as_bytes()[opener.len()..], closer, opener == closer)
            }
            None => {
                let length = if is_word(first) {
                    rest.find(|c| !is_word(c)).unwrap_or(rest.len())
                } else {
                    first.len_utf8()
                };
                tokens.push(&rest[..length]);
                length
            }
        };
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The length up to and including `closer`.
fn skip_to(text: &[u8], closer: &str, has_escapes: bool) -> usize {
    let mut at = 0;
    while at < text.len() && !text[at..].starts_with(closer.as_bytes()) {
        at += if has_escapes && text[at] == b'\\' { 2 } else { 1 };
    }
    (at + closer.len()).min(text.len())
}

#[cfg(test)]
mod tests {
    use super::entry;

    #[test]
    fn the_class_with_main_is_found_however_the_source_is_laid_out() {
        for (source, file, class) in [
            (
                "// public class Old\nclass A { } public class 풀이 { static void main(String[] a) { } }",
                "풀이",
                "풀이",
            ),
            (
                "package a.b; /* class X { */ class Sol { String s = \"class Y {\\\"\"; char c = '{'; static void main(String[] a) {} }",
                "Main",
                "a.b.Sol",
            ),
            (
                "public final class Util { Object o = Util.class; } class Run { static void main(String... a) {} }",
                "Util",
                "Run",
            ),
            (
                "public class Outer { static class Inner { public static void main(String[] a) {} } }",
                "Outer",
                "Outer$Inner",
            ),
        ] {
            assert_eq!(entry(source), (file.to_owned(), class.to_owned()), "{source}");
        }
    }
}
