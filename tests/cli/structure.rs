//! Rules about the source itself.

use std::collections::{BTreeMap, BTreeSet};

use regex::Regex;

use crate::support::files_in;

/// Each file's code, without comments and unit tests.
fn sources() -> BTreeMap<String, String> {
    let files = files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref()).into_iter();
    let code = |bytes: Vec<u8>| {
        let text = String::from_utf8(bytes).unwrap();
        let lines = text.lines().take_while(|line| *line != "#[cfg(test)]");
        lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
    };
    let rust = files.filter(|(path, _)| path.ends_with(".rs"));
    rust.map(|(path, bytes)| (path, code(bytes))).collect()
}

#[test]
fn the_built_in_problem_enters_only_through_its_trait() {
    let names_it = |code: &str| {
        ["switch_game::", "\"boj-20209\"", "Method"].iter().any(|word| code.contains(word))
    };
    let files = sources()
        .into_iter()
        .filter(|(path, code)| !path.starts_with("switch_game/") && names_it(code));
    assert_eq!(Vec::from_iter(files.map(|(path, _)| path)), ["problem/builtin.rs"]);
}

#[test]
fn no_files_of_a_module_import_each_other_in_a_circle() {
    let sources = sources();
    let module_of = |path: &str| path.trim_end_matches(".rs").trim_end_matches("/mod").to_owned();
    let modules: BTreeSet<String> = sources.keys().map(|path| module_of(path)).collect();
    let import = Regex::new(r"(?m)^(?:pub )?use ((?:\w+::)+)(\w+|\{[^}]*\})").unwrap();
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (path, code) in &sources {
        if !path.contains('/') || path.ends_with("tests.rs") {
            continue;
        }
        let own = module_of(path);
        for found in import.captures_iter(code) {
            for name in found[2].trim_matches(['{', '}']).split(',') {
                let written = format!("{}{}", &found[1], name.trim()).replace("::", "/");
                let mut target = match written.split_once('/').unwrap() {
                    ("crate", rest) => rest.to_owned(),
                    ("super", rest) => format!("{}/{rest}", own.rsplit_once('/').unwrap().0),
                    _ => format!("{own}/{written}"),
                };
                while let (false, Some(cut)) = (modules.contains(&target), target.rfind('/')) {
                    target.truncate(cut);
                }
                imports.entry(own.clone()).or_default().extend((target != own).then_some(target));
            }
        }
    }
    assert!(imports["jobs/suite"].contains("session"));
    // What imports nothing that is left is in no circle.
    while let Some(free) =
        imports.iter().find(|(_, used)| used.iter().all(|used| !imports.contains_key(used)))
    {
        imports.remove(&free.0.clone());
    }
    assert!(imports.is_empty(), "{imports:#?}");
}
