//! Pairs inputs with their answers, by the paths alone. Every path ends up in some list.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use super::test_name::{Half, HalfSign, TestName, counterpart, half_of};
use crate::process::{Host, Platform};

pub(super) enum Answer {
    At(usize),
    /// With the place where a new answer would go.
    Missing(PathBuf),
}

/// Its numbers are positions among the paths.
#[derive(Default)]
pub(super) struct Pairing {
    /// Each input with its answer, in the order of the inputs.
    pub pairs: Vec<(usize, Answer)>,
    /// Each answer that counts, with a second answer of the same test.
    pub rivals: Vec<(usize, usize)>,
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

fn parent_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The folders such as `in/` and `out/` that lie side by side.
fn twin_folders<'a>(paths: &[&'a Path]) -> BTreeMap<&'a Path, Half> {
    let folders: BTreeSet<&Path> = paths.iter().map(|path| parent_of(path)).collect();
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
        let twin = parent_of(path).ancestors().find_map(|above| twins.get_key_value(above));
        let folder = twin.map_or(Cow::Borrowed(parent_of(path)), |(twin, _)| {
            let below = parent_of(path).strip_prefix(twin).unwrap_or(Path::new(""));
            twin.with_file_name("\0").join(below).into()
        });
        let (half, is_certain) = match (name.mark.clone(), twin) {
            (HalfSign::OtherFile, _) => (None, false),
            (HalfSign::Extension(half, _), _) => (Some(half), true),
            (HalfSign::Word(half, _), Some((_, &by_folder))) if half == by_folder => {
                (Some(half), true)
            }
            // In `in/max_ans.txt` and `out/max_ans.txt`, the folders tell which is which.
            (_, Some((_, &by_folder))) => {
                name.mark = HalfSign::Unmarked;
                (Some(by_folder), true)
            }
            (HalfSign::Word(half, _), None) => (Some(half), name.is_conclusive()),
            (HalfSign::Unmarked, None) => (Some(Half::Input), name.is_conclusive()),
        };
        Self { path, name, folder, half, is_certain }
    }
}

/// The paths, seen as candidates. Those are made anew at each look, as a folder may hold very many.
struct Candidates<'a> {
    paths: &'a [&'a Path],
    twins: BTreeMap<&'a Path, Half>,
    named: &'a BTreeSet<&'a Path>,
    /// `1.txt` and `case2.txt` are inputs, if nothing else is.
    takes_numbered: bool,
}

impl<'a> Candidates<'a> {
    fn new(paths: &'a [&'a Path], named: &'a BTreeSet<&'a Path>) -> Self {
        let files = Self { paths, twins: twin_folders(paths), named, takes_numbered: false };
        let is_input = |file: Candidate| file.half == Some(Half::Input) && file.is_certain;
        Self { takes_numbered: !(0..paths.len()).map(|at| files.get(at)).any(is_input), ..files }
    }

    fn get(&self, at: usize) -> Candidate<'a> {
        let mut file = Candidate::new(self.paths[at], &self.twins);
        if self.named.contains(file.path) {
            if file.half != Some(Half::Input) {
                file.name.mark = HalfSign::OtherFile;
                if let Some(stem) = file.path.file_stem().filter(|_| file.name.suffix.is_empty()) {
                    file.name.core = stem.as_encoded_bytes();
                }
            }
            (file.half, file.is_certain) = (Some(Half::Input), true);
        }
        file.is_certain |= self.takes_numbered
            && file.name.mark == HalfSign::Unmarked
            && !file.name.suffix.is_empty()
            && file.name.core.last().is_some_and(u8::is_ascii_digit);
        file
    }

    /// Joins each input with the answers that share its folder and its `key`, unless another input
    /// shares them too.
    fn join(&self, key: fn(&TestName) -> Vec<u8>, is_taken: &mut [bool], links: &mut Vec<Link>) {
        let identity = |at: usize| {
            let file = self.get(at);
            file.half.map(|_| (key(&file.name), file.folder))
        };
        let hasher = foldhash::quality::FixedState::default();
        let mut hashed: Vec<(u64, usize)> = (0..self.paths.len())
            .filter(|&at| !is_taken[at])
            .filter_map(|at| Some((hasher.hash_one(identity(at)?), at)))
            .collect();
        hashed.sort_unstable();
        let are_namesakes = |one: &(u64, usize), other: &(u64, usize)| {
            one.0 == other.0 && identity(one.1) == identity(other.1)
        };
        for group in hashed.chunk_by(are_namesakes).filter(|group| group.len() > 1) {
            let (mut inputs, mut answers): (Vec<_>, Vec<_>) = (group.iter())
                .map(|&(_, at)| (at, self.get(at)))
                .partition(|(_, file)| file.half == Some(Half::Input));
            if inputs.iter().any(|(_, file)| file.is_certain) {
                inputs.retain(|(_, file)| file.is_certain);
            }
            if let [(input, _)] = inputs[..] {
                answers.sort_by_key(|(_, file)| file.name.rank());
                for (answer, _) in answers {
                    (is_taken[input], is_taken[answer]) = (true, true);
                    links.push(Link { input, answer });
                }
            }
        }
    }
}

struct Link {
    input: usize,
    answer: usize,
}

/// `named` are paths that the user gave as inputs, whatever they are called.
pub(super) fn pair(paths: &[&Path], named: &BTreeSet<&Path>) -> Pairing {
    let files = Candidates::new(paths, named);
    let (mut is_taken, mut links) = (vec![false; paths.len()], Vec::new());
    let keys: [fn(&TestName) -> Vec<u8>; 3] = [
        |name| name.key(),
        // Tells `1.in` with `1.out` from `1.in.txt` with `1.out.txt`.
        |name| [&name.key(), name.suffix].concat(),
        |name| name.loose_key(),
    ];
    keys.into_iter().for_each(|key| files.join(key, &mut is_taken, &mut links));
    links.sort_by_key(|link| link.input);

    let customs = LazyCell::new(|| Customs::of(&files, &links));
    let mut answered = links.chunk_by(|one, other| one.input == other.input).peekable();
    let mut pairing = Pairing::default();
    for (at, is_taken) in is_taken.into_iter().enumerate() {
        if let Some([first, rivals @ ..]) = answered.next_if(|own| own[0].input == at) {
            pairing.pairs.push((at, Answer::At(first.answer)));
            pairing.rivals.extend(rivals.iter().map(|rival| (first.answer, rival.answer)));
        } else if !is_taken {
            let file = files.get(at);
            match file.half.filter(|_| file.is_certain) {
                Some(Half::Input) => {
                    let place = customs.place_for_answer(&file, &files.twins);
                    pairing.pairs.push((at, Answer::Missing(place)));
                }
                Some(Half::Answer) => pairing.strays.push(at),
                None => pairing.others.push(at),
            }
        }
    }
    pairing
}

/// For each folder and each word for inputs in it, an answer whose name to imitate.
struct Customs<'a>(BTreeMap<(&'a Path, Option<&'a [u8]>), Candidate<'a>>);

impl<'a> Customs<'a> {
    fn of(files: &Candidates<'a>, links: &[Link]) -> Self {
        let mut examples = BTreeMap::new();
        for own in links.chunk_by(|one, other| one.input == other.input) {
            let (input, answer) = (files.get(own[0].input), files.get(own[0].answer));
            if input.name.key() == answer.name.key() {
                examples.entry((parent_of(input.path), input.name.word())).or_insert(answer);
            }
        }
        Self(examples)
    }

    fn place_for_answer(&self, input: &Candidate, twins: &BTreeMap<&Path, Half>) -> PathBuf {
        let (folder, name) = (parent_of(input.path), &input.name);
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
            (None, HalfSign::Word(..)) if is_in_input_folder => {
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
            Some(_) if matches!(name.mark, HalfSign::Extension(..)) && is_kattis() => named(b"ans"),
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
        let paths: Vec<&Path> = names.split(' ').map(Path::new).collect();
        let Pairing { pairs, strays, others, .. } = pair(&paths, &BTreeSet::new());
        let pairs = pairs.iter().map(|(input, answer)| match answer {
            Answer::At(at) => format!("{}>{}", paths[*input].display(), paths[*at].display()),
            Answer::Missing(place) => format!("{}?{}", paths[*input].display(), place.display()),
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
