//! Pairs inputs with their answers, by the paths alone. Every path ends up in some list.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::test_name::{Half, Mark, TestName, counterpart, half_of};
use crate::process::{Host, Platform};

/// A test's files, as positions among the paths.
pub(super) struct Pair {
    pub input: usize,
    /// The one that counts comes first.
    pub answers: Vec<usize>,
    /// Where a new answer would go.
    pub place_for_answer: PathBuf,
}

#[derive(Default)]
pub(super) struct Pairing {
    /// In the order of their inputs.
    pub pairs: Vec<Pair>,
    /// Answers that belong to no input.
    pub strays: Vec<usize>,
    pub others: Vec<usize>,
}

struct Candidate<'a> {
    path: &'a Path,
    name: TestName<'a>,
    /// Its folder, where twins such as `in/` and `out/` count as one.
    folder: Cow<'a, Path>,
    half: Option<Half>,
    /// Whether it is part of a test even with no partner.
    is_certain: bool,
}

fn bytes(name: Option<&OsStr>) -> &[u8] {
    name.unwrap_or_default().as_encoded_bytes()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The folders such as `in/` and `out/` that lie side by side.
fn twin_folders(paths: &[PathBuf]) -> BTreeMap<&Path, Half> {
    let folders: BTreeSet<&Path> = paths.iter().map(|path| folder_of(path)).collect();
    let named: BTreeMap<&Path, Half> = (folders.iter().flat_map(|folder| folder.ancestors()))
        .filter_map(|folder| Some((folder, half_of(bytes(folder.file_name()))?)))
        .collect();
    let parents_of = |wanted: Half| -> BTreeSet<Option<&Path>> {
        named.iter().filter(|(_, half)| **half == wanted).map(|(path, _)| path.parent()).collect()
    };
    let both = &parents_of(Half::Input) & &parents_of(Half::Answer);
    named.into_iter().filter(|(folder, _)| both.contains(&folder.parent())).collect()
}

impl<'a> Candidate<'a> {
    fn new(path: &'a Path, twins: &BTreeMap<&Path, Half>) -> Self {
        let mut name = TestName::parse(bytes(path.file_name()));
        let twin = folder_of(path).ancestors().find_map(|above| twins.get_key_value(above));
        let folder = twin.map_or(Cow::Borrowed(folder_of(path)), |(twin, _)| {
            let below = folder_of(path).strip_prefix(twin).unwrap_or(Path::new(""));
            twin.with_file_name("\0").join(below).into()
        });
        let (half, is_certain) = match (name.mark.clone(), twin) {
            (Mark::OtherFile, _) => (None, false),
            (Mark::Extension(half, _), _) => (Some(half), true),
            (Mark::Word(half, _), Some((_, &by_folder))) if half == by_folder => (Some(half), true),
            // In `in/max_ans.txt` and `out/max_ans.txt`, the folders tell which is which.
            (_, Some((_, &by_folder))) => {
                name.mark = Mark::Unmarked;
                (Some(by_folder), true)
            }
            (Mark::Word(half, _), None) => (Some(half), name.is_conclusive()),
            (Mark::Unmarked, None) => (Some(Half::Input), name.is_conclusive()),
        };
        Self { path, name, folder, half, is_certain }
    }
}

/// `named` are paths that the user gave as inputs, whatever they are called.
pub(super) fn pair(paths: &[PathBuf], named: &BTreeSet<&Path>) -> Pairing {
    let twins = twin_folders(paths);
    let mut files: Vec<Candidate> = paths.iter().map(|path| Candidate::new(path, &twins)).collect();
    for file in files.iter_mut().filter(|file| named.contains(file.path)) {
        if file.half != Some(Half::Input) {
            file.name.mark = Mark::OtherFile;
            if let Some(stem) = file.path.file_stem().filter(|_| file.name.suffix.is_empty()) {
                file.name.core = stem.as_encoded_bytes();
            }
        }
        (file.half, file.is_certain) = (Some(Half::Input), true);
    }
    // `1.txt` and `case2.txt` are inputs, if nothing else is.
    if !files.iter().any(|file| file.half == Some(Half::Input) && file.is_certain) {
        for Candidate { name, is_certain, .. } in &mut files {
            *is_certain |= name.mark == Mark::Unmarked
                && !name.suffix.is_empty()
                && name.core.last().is_some_and(u8::is_ascii_digit);
        }
    }

    let mut answers: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    let mut is_taken = vec![false; files.len()];
    let keys: [fn(&TestName) -> Vec<u8>; 3] = [
        |name| name.key(),
        // Tells `1.in` with `1.out` from `1.in.txt` with `1.out.txt`.
        |name| [&name.key(), name.suffix].concat(),
        |name| name.loose_key(),
    ];
    for key in keys {
        let open = (0..files.len()).filter(|&at| files[at].half.is_some() && !is_taken[at]);
        let mut keyed: Vec<(Box<[u8]>, usize)> =
            open.map(|at| (key(&files[at].name).into(), at)).collect();
        let order = |one: &(Box<[u8]>, usize), other: &(Box<[u8]>, usize)| {
            one.0.cmp(&other.0).then_with(|| files[one.1].folder.cmp(&files[other.1].folder))
        };
        keyed.sort_unstable_by(|one, other| order(one, other).then(one.1.cmp(&other.1)));
        for group in keyed.chunk_by(|one, other| order(one, other).is_eq()) {
            let (mut inputs, mut found): (Vec<usize>, Vec<usize>) = group
                .iter()
                .map(|&(_, at)| at)
                .partition(|&at| files[at].half == Some(Half::Input));
            if inputs.iter().any(|&at| files[at].is_certain) {
                inputs.retain(|&at| files[at].is_certain);
            }
            if let (&[input], false) = (&inputs[..], found.is_empty()) {
                found.sort_by_key(|&at| files[at].name.rank());
                found.iter().chain([&input]).for_each(|&at| is_taken[at] = true);
                answers.insert(input, found);
            }
        }
    }

    let customs = Customs::of(&files, &answers);
    let mut pairing = Pairing::default();
    for (at, file) in files.iter().enumerate() {
        match file.half {
            Some(Half::Input) if file.is_certain || is_taken[at] => {
                let answers = answers.get(&at).cloned().unwrap_or_default();
                let place_for_answer = match answers.first() {
                    Some(&answer) => paths[answer].clone(),
                    None => customs.place_for_answer(file, &twins),
                };
                pairing.pairs.push(Pair { input: at, answers, place_for_answer });
            }
            _ if is_taken[at] => {}
            Some(Half::Answer) if file.is_certain => pairing.strays.push(at),
            _ => pairing.others.push(at),
        }
    }
    pairing
}

/// For each folder and each word for inputs in it, an answer whose name to imitate.
struct Customs<'a>(BTreeMap<(&'a Path, Option<&'a [u8]>), &'a Candidate<'a>>);

impl<'a> Customs<'a> {
    fn of(files: &'a [Candidate<'a>], answers: &BTreeMap<usize, Vec<usize>>) -> Self {
        let example = |(&input, found): (&usize, &Vec<usize>)| {
            let (input, answer) = (&files[input], &files[found[0]]);
            let key = (folder_of(input.path), input.name.word());
            (input.name.key() == answer.name.key()).then_some((key, answer))
        };
        Self(answers.iter().rev().filter_map(example).collect())
    }

    fn place_for_answer(&self, input: &Candidate, twins: &BTreeMap<&Path, Half>) -> PathBuf {
        let (folder, name) = (folder_of(input.path), &input.name);
        let named = |word: &[u8]| Host::file_name(name.answer_name(word));
        let same_name = input.path.file_name().unwrap_or_default();
        if let Some(example) = self.0.get(&(folder, name.word())) {
            let name = example.name.word().map_or(same_name.to_owned(), named);
            return example.path.with_file_name(name);
        }
        let folder_word = bytes(folder.file_name());
        let is_in_input_folder = half_of(folder_word) == Some(Half::Input);
        let twin = twins.iter().find(|(twin, half)| {
            is_in_input_folder && **half == Half::Answer && twin.parent() == folder.parent()
        });
        let apart = match (twin, &name.mark) {
            (Some((twin, _)), _) => Some(twin.to_path_buf()),
            (None, Mark::Word(..)) if is_in_input_folder => {
                Some(folder.with_file_name(counterpart(folder_word)))
            }
            (None, _) => None,
        };
        let is_kattis = || {
            let groups = ["data/sample", "data/secret"];
            let folder = std::path::absolute(folder.join(".")).unwrap_or_default();
            folder.ancestors().any(|above| groups.iter().any(|group| above.ends_with(group)))
        };
        let name = match name.word() {
            Some(_) if matches!(name.mark, Mark::Extension(..)) && is_kattis() => named(b"ans"),
            Some(word) => named(counterpart(word).as_bytes()),
            None if apart.is_some() => same_name.to_owned(),
            None if name.is_conclusive() => named(b"a"),
            None => named(b"out"),
        };
        apart.unwrap_or(folder.to_owned()).join(name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `input>answer` for a pair, `input?place` for an input alone, `!stray`, and `-other`.
    fn paired(names: &str) -> String {
        let paths: Vec<PathBuf> = names.split(' ').map(PathBuf::from).collect();
        let Pairing { pairs, strays, others } = pair(&paths, &BTreeSet::new());
        let pairs = pairs.iter().map(|pair| {
            let sign = if pair.answers.is_empty() { '?' } else { '>' };
            format!("{}{sign}{}", paths[pair.input].display(), pair.place_for_answer.display())
        });
        let strays = strays.iter().map(|&at| format!("!{}", paths[at].display()));
        let others = others.iter().map(|&at| format!("-{}", paths[at].display()));
        pairs.chain(strays).chain(others).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_layout_is_paired() {
        for pair in [
            "1.in 1.out",
            "1.IN 1.ANS",
            "1.inp 1.sol",
            "2.in.txt 2.out.txt",
            "2.in.txt 2.out",
            "01 01.a",
            "1.txt 1.out",
            "hand.txt hand.ans.txt",
            "1.txt 1_ans.txt",
            "A_input0.txt A_output0.txt",
            "testInput1.txt testOutput1.txt",
            "big_in.txt big_out.txt",
            "task.in.1a task.out.1a",
            "input1.in expected_output_1.out",
            "input/input0.txt output/output0.txt",
            "in/max_ans.txt out/max_ans.txt",
            "in/g/a.in out/g/a.out",
            "3/in 3/out",
            "all-out.in all-out.out",
        ] {
            assert_eq!(paired(pair), pair.replace(' ', ">"));
        }
    }

    #[test]
    fn mixed_folders_lose_no_file() {
        for (names, expected) in [
            ("1.ans 1.in 1.out 2.in", "1.in>1.ans 2.in?2.ans"),
            ("1.in 1.in.txt 1.out 1.out.txt", "1.in>1.out 1.in.txt>1.out.txt"),
            ("1.in 1.in.bak 1.txt 2.out", "1.in?1.out !2.out -1.in.bak -1.txt"),
            (
                "1.txt notes-in-korean.txt input.format",
                "1.txt?1.out -notes-in-korean.txt -input.format",
            ),
            ("in-a.in out-a.in out-a.out", "in-a.in?in-a.out out-a.in>out-a.out"),
            ("1-12.in 11-2.out", "1-12.in?1-12.out !11-2.out"),
            ("02 data/secret/a.in", "02?02.a data/secret/a.in?data/secret/a.ans"),
            ("input/input0.txt", "input/input0.txt?output/output0.txt"),
            ("in/a.txt in/b.txt out/a.txt", "in/a.txt>out/a.txt in/b.txt?out/b.txt"),
        ] {
            assert_eq!(paired(names), expected);
        }
    }
}
