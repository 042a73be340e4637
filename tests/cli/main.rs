//! Tests through the binary, as a user would run it. They use a shell and much else of Unix.

#![cfg(unix)]

mod all_clear;
mod alone;
mod audit;
mod bags;
mod browsers;
mod builds;
mod calling;
mod check;
mod cms_tasks;
mod confinement;
mod daily;
mod docs;
mod doubts;
mod export;
mod formats;
mod fuzzed;
mod generate;
mod html;
mod infer;
mod interactive;
mod judges;
mod keeping_files;
mod language;
mod languages;
mod listen;
mod machine;
mod new;
mod other_languages;
mod outputs;
mod packages;
mod pastes;
mod plan;
mod problems;
mod reading;
mod reading_state;
mod reading_subtasks;
mod released;
mod review;
mod samples;
mod sanitize;
mod search;
mod sentences;
mod slowest;
mod solve;
mod soundness;
mod sources;
mod stale;
mod stress;
mod structure;
mod subtasks;
mod support;
mod test_folders;
mod validate;
mod verdicts;
mod votes;
mod warm;
mod witnesses;

/// Each module imports only from the groups that `main.rs` lists below its own.
#[test]
fn no_import_runs_up_the_layers() {
    let sources = support::files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref());
    let text = |path: &str| String::from_utf8_lossy(&sources[path]).into_owned();
    let main = text("main.rs");
    let layer = |module: &str| {
        main.split("\n\n").position(|group| group.contains(&format!("mod {module};")))
    };
    let import = regex::Regex::new(r"crate::(\w+)").unwrap();
    let mut imports = 0;
    for path in sources.keys().filter(|path| path.contains('/') && !path.ends_with("tests.rs")) {
        let own = path.split('/').next().unwrap();
        for found in import.captures_iter(&text(path)).filter(|found| found[1] != *own) {
            assert!(layer(&found[1]) > layer(own), "{path} imports {}", &found[0]);
            imports += 1;
        }
    }
    assert!(imports > 100);
}
