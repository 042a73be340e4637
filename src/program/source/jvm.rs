//! Finds what a Java or Kotlin source must be called, and which of its classes to run.

use regex::regex;

use super::syntax::Syntax;

/// The file's name without `.java`, and the full name of the class that has `main`.
pub fn java_entry(source: &str) -> (String, String) {
    let code = Syntax::Java.code(source);
    let tokens = tokens(&code);
    let mut public = None;
    let mut mains: Vec<String> = Vec::new();
    // For each open brace, the type that it is the body of, if any.
    let mut open: Vec<Option<&str>> = Vec::new();
    let (mut declared, mut statement) = (None, 0);
    for (at, &token) in tokens.iter().enumerate() {
        let (before, next) =
            (&tokens[statement..at], tokens.get(at + 1).copied().unwrap_or_default());
        match token {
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
        package_prefix(&code) + class.or(public).filter(|name| !name.is_empty()).unwrap_or("Main"),
    )
}

/// The full name of the class that has `main`, for a Kotlin file with this stem.
pub fn kotlin_class(source: &str, stem: &str) -> String {
    let code = Syntax::Kotlin.code(source);
    let tokens = tokens(&code);
    let (mut depth, mut outermost, mut owners) = (0, None, Vec::new());
    for window in tokens.windows(2) {
        match *window {
            ["{", _] => depth += 1,
            ["}", _] => depth -= 1,
            ["class" | "object", name] if depth == 0 => outermost = Some(name),
            ["fun", "main"] => owners.push(outermost.filter(|_| depth > 0)),
            _ => {}
        }
    }
    // A function outside any class goes in one that is named for the file.
    let of_file = || match regex!(r#"@file:\s*JvmName\(\s*"([^"]+)""#).captures(source) {
        Some(renamed) => renamed[1].to_owned(),
        None => {
            let name = stem.replace(|c| !is_word(c), "_");
            let mut letters = name.chars();
            let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
            let guard = if first.starts_with(char::is_numeric) { "_" } else { "" };
            format!("{guard}{first}{}Kt", letters.as_str())
        }
    };
    package_prefix(&code) + &owners.into_iter().min().flatten().map_or_else(of_file, str::to_owned)
}

/// "a.b." for code in the package `a.b`.
pub fn package_prefix(code: &str) -> String {
    let declared = regex!(r"(?:^|[\s;])package\s+([\w$]+(?:\s*\.\s*[\w$]+)*)").captures(code);
    declared.map_or(String::new(), |found| found[1].replace(char::is_whitespace, "") + ".")
}

fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

/// Words and single symbols.
fn tokens(code: &str) -> Vec<&str> {
    regex!(r"[\w$]+|\S").find_iter(code).map(|token| token.as_str()).collect()
}

#[cfg(test)]
mod tests {
    use super::{java_entry, kotlin_class};

    #[test]
    fn kotlin_runs_the_class_of_the_file_unless_main_is_in_an_object() {
        for (source, stem, class) in [
            ("class A { }\nfun main() { }", "Main", "MainKt"),
            ("package a.b\nimport c.d\nfun main() = run { }", "my-app", "a.b.My_appKt"),
            ("object Solver { @JvmStatic fun main(a: Array<String>) { } }", "Main", "Solver"),
            ("@file:JvmName(\"Go\")\nfun main() { }", "Main", "Go"),
        ] {
            assert_eq!(kotlin_class(source, stem), class, "{source}");
        }
    }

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
            assert_eq!(java_entry(source), (file.to_owned(), class.to_owned()), "{source}");
        }
    }
}
