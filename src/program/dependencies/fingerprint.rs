//! The text that decides what a program prints: its own, and that of the user's files that it
//! reaches. It is found without building the program, so it is the same on every machine.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regex::bytes::regex;

use crate::process::files::is_same_file;
use crate::process::files::portable_name;
use crate::process::search_path;
use crate::process::{Host, Platform};
use crate::program::language::command::{self, Placeholders};
use crate::program::language::entry::Language;
use crate::program::language::table::Languages;
use crate::program::source::file::{MAX_SOURCE_BYTES, Source};
use crate::program::source::imports::{self, Files};
use crate::program::source::syntax::{Piece, Syntax};
use crate::program::submission::Submission;
use crate::text::decode_source;

#[derive(Default)]
pub struct Fingerprint {
    /// Its file's name, or its command without folders.
    pub name: String,
    syntax: Option<Syntax>,
    text: Vec<u8>,
    /// Its command, or those that the problem gives for its language.
    commands: String,
    /// The files that it reaches, by the names under which it imports them.
    imports: Files,
    /// Whether nothing suggests that it reads more than this.
    is_complete: bool,
}

impl Fingerprint {
    pub fn of(submission: &Submission, languages: &Languages) -> Self {
        match submission {
            Submission::Source(source) => Self::of_source(source, languages),
            Submission::Command { words, .. } => Self::of_command(words, languages),
        }
    }

    /// Changes whenever what the program prints could. `None` if that cannot be told.
    pub fn exact(&self) -> Option<Vec<u8>> {
        let texts = self.imports.values().chain([&self.text]);
        let delimited = |text: &Vec<u8>| [format!("{} ", text.len()).as_bytes(), text].concat();
        self.is_complete.then(|| texts.flat_map(delimited).collect())
    }

    /// Its own text, without comments and blank lines.
    pub fn code(&self) -> Vec<u8> {
        [self.commands.as_bytes(), &code_of(self.syntax, &self.text)].concat()
    }

    /// The same for each file that it reaches. Which are found may depend on the environment.
    pub fn imported_code(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        (self.imports.iter())
            .map(|(path, text)| (portable_name(path), code_of(Syntax::of(path), text)))
    }

    fn of_source(source: &Source, languages: &Languages) -> Self {
        let language = languages.of_source(source);
        let own_commands = language.and_then(Language::own_commands);
        let mut found = Self {
            name: file_name(Path::new(&source.label)),
            syntax: source.syntax(),
            text: source.text.clone(),
            commands: own_commands.map_or(String::new(), |own| format!("{own:?}")),
            imports: source.companions.clone(),
            is_complete: false,
        };
        let commands =
            language.into_iter().flat_map(|it| [it.compile_commands(), vec![it.run.clone()]]);
        let in_commands =
            commands.flatten().flat_map(|line| paths_in_command(&line, source, languages));
        let mut seen = BTreeSet::new();
        let all = [source.home().to_owned()]
            .into_iter()
            .chain(in_commands)
            .chain(paths_in_literals(source));
        let (folders, files): (Vec<PathBuf>, Vec<PathBuf>) =
            all.filter(|path| seen.insert(path.clone())).partition(|path| path.is_dir());
        files.iter().for_each(|file| found.add_file(file));
        let variables = source.syntax().map_or(&[][..], Syntax::search_variables);
        let in_environment: Vec<PathBuf> =
            variables.iter().flat_map(|it| search_path(it)).collect();
        let searched = [&folders[..], &in_environment].concat();
        // An installed testlib belongs to the machine, and differs from one to the next.
        let is_own = |folder: &PathBuf, path: &Path| {
            !(path.ends_with("testlib.h") && in_environment.contains(folder))
        };
        let entry = (source.path.as_path(), source.text.as_slice());
        let reached = imports::reached_through(&searched, entry, &found.imports, is_own);
        found.imports.extend(reached);

        let follows_search_path = matches!(source.syntax(), Some(Syntax::C | Syntax::Python));
        found.is_complete = own_commands.is_none()
            && !source.is_scripted
            && (follows_search_path || in_environment.is_empty())
            && !found.may_read_more();
        found
    }

    fn may_read_more(&self) -> bool {
        let reads_more = regex!(
            r"sys\.path|__file__|open\(\s*[^0\s]|ifstream|File\w*\(|include_(?:str|bytes)|#\s*include\s+\w"
        );
        // testlib opens files only for a checker.
        let mut imported = self.imports.iter().filter(|(path, _)| !path.ends_with("testlib.h"));
        reads_more.is_match(&self.text) || imported.any(|(_, text)| reads_more.is_match(text))
    }

    fn of_command(words: &[OsString], languages: &Languages) -> Self {
        let words: Vec<&Path> = words.iter().map(Path::new).collect();
        let short = |word: &&Path| match word.is_absolute() {
            true => file_name(word),
            false => word.display().to_string(),
        };
        let name = words.iter().map(short).collect::<Vec<_>>().join(" ");
        let mut found = Self { commands: name.clone(), name, ..Self::default() };
        let files: Vec<&Path> =
            words.iter().copied().filter(|word| word.is_absolute() && word.is_file()).collect();
        // An interpreter belongs to the machine, wherever it is kept.
        let is_interpreted = files.iter().skip(1).any(|file| languages.of(file).is_some());
        for file in files.into_iter().skip(is_interpreted.into()).filter(|file| !is_on_path(file)) {
            if found.text.is_empty() {
                (found.syntax, found.text) = (Syntax::of(file), read(file).unwrap_or_default());
            } else {
                found.add_file(file);
            }
            if let Some(Ok(source)) = languages.of(file).map(|_| Source::read(file)) {
                found.imports.extend(Self::of_source(&source, languages).imports);
            }
        }
        found
    }

    fn add_file(&mut self, path: &Path) {
        self.imports.extend(read(path).map(|bytes| (file_name(path).into(), bytes)));
    }
}

fn read(path: &Path) -> Option<Vec<u8>> {
    let fits = path.metadata().is_ok_and(|it| it.is_file() && it.len() <= MAX_SOURCE_BYTES);
    fits.then(|| std::fs::read(path).ok())?
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).display().to_string()
}

/// Whether this is the machine's own tool of that name.
fn is_on_path(file: &Path) -> bool {
    Host::find_tool(&file_name(file)).is_some_and(|tool| is_same_file(&tool, file))
}

/// The files and folders that a command of a language names, such as that of `-Ilib`.
fn paths_in_command(line: &str, source: &Source, languages: &Languages) -> Vec<PathBuf> {
    let words = languages.words(line, source).unwrap_or_default();
    // The build's folder is given as a relative path, so that nothing in it is found.
    let words = Placeholders::for_build(source, source.home(), "build".as_ref()).command(&words);
    words.iter().skip(1).flat_map(|word| command::named_paths(word)).collect()
}

/// What Python finds from its own place: folders for `sys.path`, and files of data.
fn paths_in_literals(source: &Source) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(&source.text);
    let (extends_path, knows_place) = (text.contains("sys.path"), text.contains("__file__"));
    if source.syntax() != Some(Syntax::Python) || !(extends_path || knows_place) {
        return Vec::new();
    }
    let literals = Syntax::Python.pieces(&text).filter(|(piece, _)| *piece == Piece::Literal);
    let names = literals.map(|(_, literal)| literal.trim_matches(['"', '\''])).chain([""]);
    // The parent is often spelt without a literal, as in `Path(__file__).parent.parent`.
    let homes = || source.home().ancestors().take(2);
    let is_wanted = |path: &PathBuf| if path.is_dir() { extends_path } else { knows_place };
    let paths = names.flat_map(|name| homes().map(move |home| home.join(name)));
    paths.filter(|path| path.exists() && is_wanted(path)).collect()
}

/// Text without what cannot change a program: comments, blank lines, spaces at the ends of lines,
/// and the way in which it was saved. Literals stay as they are.
fn code_of(syntax: Option<Syntax>, bytes: &[u8]) -> Vec<u8> {
    let Some(syntax) = syntax else {
        if bytes.contains(&0) {
            return bytes.to_vec();
        }
        let text = decode_source(bytes);
        let is_remark = |line: &str| line.starts_with('#') || line.is_empty();
        let is_kept = |&(at, line): &(usize, &str)| {
            at == 0 || !(text.starts_with("#!") && is_remark(line.trim_start()))
        };
        let lines = text.lines().enumerate().filter(is_kept).map(|(_, line)| line);
        return lines.collect::<Vec<_>>().join("\n").into();
    };
    let (mut code, mut gap) = (String::new(), String::new());
    for (piece, text) in syntax.pieces(&decode_source(bytes)) {
        match piece {
            Piece::Comment => gap.push(' '),
            Piece::Code if text.starts_with(char::is_whitespace) => gap.push_str(text),
            _ => {
                match gap.rfind('\n') {
                    _ if code.is_empty() || gap.is_empty() => {}
                    Some(end) if syntax == Syntax::Python => code.push_str(&gap[end..]),
                    Some(_) => code.push('\n'),
                    None => code.push(' '),
                }
                gap.clear();
                code.push_str(text);
            }
        }
    }
    code.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_can_change_a_program_changes_its_code() {
        for (syntax, plain, same, other) in [
            (
                Some(Syntax::C),
                "a = b;\nf(\"/* */\");",
                "// x\r\na /**/ = b; \r\n\r\n\tf(\"/* */\");\r\n",
                "a = b;\nf(\"/**/\");",
            ),
            (
                Some(Syntax::Python),
                "if a:\n b\n c",
                "\u{feff}#!x\nif a:  # y\n\n  # z\n b\n c\n",
                "if a:\n b\nc",
            ),
            (None, "#!/bin/sh\ncat\n", "#!/bin/sh\r\n# x\r\n\r\ncat", "#!/bin/sh\ntac\n"),
            (None, "..\n#.\n", "..\r\n#.\r\n", "..\n##\n"),
        ] {
            let code = |text: &str| code_of(syntax, text.as_bytes());
            assert_eq!(code(plain), code(same), "{plain}");
            assert_ne!(code(plain), code(other), "{plain}");
        }
    }
}
