//! The search against programs that are closures, so that thousands of cases take no time.
//!
//! Any change to the search changes which seeds are lucky. So each test asks for a rate over many
//! seeds, somewhat below the one that the search has.

use std::collections::VecDeque;

use super::*;
use crate::format::Format;
use crate::generate::Generator;
use crate::generate::edit::Dictionary;
use crate::input;
use crate::random::Random;

const SEEDS: u64 = 20;

/// A problem, and how many cases a search of it may try.
#[derive(Clone, Copy)]
struct Problem<'a> {
    format: &'a str,
    source: &'a str,
    answer: &'a dyn Fn(&str) -> String,
    cases: usize,
    largest_bytes: usize,
    may_overflow: bool,
    compiled_programs: u32,
}

/// One whose answers tell the search nothing.
fn problem(format: &str, cases: usize) -> Problem<'_> {
    let answer = &|_: &str| String::new();
    Problem {
        format,
        source: "",
        answer,
        cases,
        largest_bytes: 0,
        may_overflow: false,
        compiled_programs: 0,
    }
}

impl Problem<'_> {
    /// Runs a search as a job does, with results that lag. Gives whether `is_wanted` held for some
    /// input. Every input must be valid.
    fn finds(&self, seed: u64, is_wanted: impl Fn(&str) -> bool) -> bool {
        let Self { largest_bytes, may_overflow, compiled_programs, .. } = *self;
        let setup = Setup { largest_bytes, may_overflow, compiled_programs, ..Setup::default() };
        let format = Format::parse("test", self.format.as_bytes()).unwrap();
        let generator = Generator::new(&format, &[]);
        let maker = Maker::new(&generator, Dictionary::of(&[self.source.as_bytes()]));
        let mut scheduler = Scheduler::new(Some(&maker), setup, seed);
        let mut waiting: VecDeque<Proposal> = (0..16).map(|_| scheduler.propose()).collect();
        for _ in 0..self.cases {
            let proposal = waiting.pop_front().unwrap();
            let mut answered = None;
            let random = &mut Random::new(seed, &proposal.number.to_string());
            if let Some(Made { input, .. }) = maker.make(&proposal, random) {
                let text = std::str::from_utf8(&input).unwrap();
                assert!(input::is_valid(&format, &input), "{}:\n{text}", self.format);
                if is_wanted(text) {
                    return true;
                }
                let answer = (self.answer)(text);
                answered = Some(maker.observe(Some(proposal.number), input, answer.as_bytes()));
            }
            scheduler.learn(&proposal, answered.as_ref());
            waiting.push_back(scheduler.propose());
        }
        false
    }

    /// Stops as soon as `least` of the seeds have found it.
    #[track_caller]
    fn is_found_by(&self, least: usize, is_wanted: impl Fn(&str) -> bool) {
        let found = (0..SEEDS).filter(|&seed| self.finds(seed, &is_wanted)).take(least).count();
        assert_eq!(found, least, "too few of {SEEDS} seeds found it in {} cases", self.cases);
    }
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn yes_if(holds: bool) -> String {
    if holds { "Yes" } else { "No" }.to_owned()
}

#[test]
fn a_rare_answer_is_explored() {
    // Long runs of large consecutive values are all but impossible by chance.
    let rises = |text: &str| numbers(text)[1..].windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let wanted = |text: &str| rises(text) && numbers(text)[0] > 6 && numbers(text)[1] > 1000;
    let runs = problem("N : 2..50\na[N] : 1..1e9\n", 2000);
    Problem { answer: &|text| yes_if(rises(text)), ..runs }.is_found_by(14, wanted);
}

#[test]
fn the_greatest_answer_is_climbed_to() {
    let gap = |text: &str| {
        let all = numbers(text);
        all[0] + all[2] + all[3] + all[6] - all[1] - all[4] - all[5]
    };
    Problem { answer: &|text| gap(text).to_string(), ..problem("a b c d e f g : 0..1e9\n", 2000) }
        .is_found_by(15, |text| gap(text) > 3_999_000_000);
}

#[test]
fn an_exact_tie_among_large_numbers_is_bisected_to() {
    let excess = |text: &str| numbers(text)[0] * 7 - numbers(text)[1] * 11 - 123_456_789;
    Problem { answer: &|text| yes_if(excess(text) >= 0), ..problem("a b : 1..1e9\n", 1000) }
        .is_found_by(18, |text| excess(text).abs() < 10);
}

#[test]
fn numbers_and_words_of_the_source_are_used() {
    let is_multiple =
        |text: &str| numbers(text)[0] % 1_234_567 == 0 && numbers(text)[0] > 2_000_000;
    let has_it_twice = |text: &str| text.contains("erasereraser");
    let is_multiple: &dyn Fn(&str) -> bool = &is_multiple;
    let wanted = [("n : 1..1e18\n", is_multiple), ("s : [a-z]{1,30}\n", &has_it_twice)];
    for (format, is_wanted) in wanted {
        let blind = problem(format, 2000);
        Problem { source: "M = 1234567; w = 'eraser'", ..blind }.is_found_by(15, is_wanted);
        assert!(!blind.finds(0, is_wanted));
    }
}

#[test]
fn a_text_comes_again_in_shifted_letters() {
    let shifts = |text: &str| {
        let [s, t] = [0, 1].map(|at| text.lines().nth(at).unwrap().bytes());
        let mut shifts: Vec<i32> = s.zip(t).map(|(s, t)| i32::from(t) - i32::from(s)).collect();
        shifts.sort_unstable();
        shifts.dedup();
        shifts
    };
    let wraps = |text: &str| {
        text.len() > 12 && matches!(shifts(text)[..], [down, up] if up - down == 26 && up > 1)
    };
    problem("s : [a-z]{1,99}\nt : [a-z]{1,99}, len(t) == len(s)\n", 1000).is_found_by(15, wraps);
}

#[test]
fn rows_come_that_differ_only_in_their_spaces() {
    let collides = |text: &str| {
        let joined = |row: &str| row.replace(' ', "");
        text.lines().any(|one| text.lines().any(|it| it != one && joined(it) == joined(one)))
    };
    for row in ["x y : 1..1e9", "L a[L] : L in 1..99, a in 0..1e9"] {
        problem(&format!("N : 1..9\nrepeat N\n  {row}\n"), 1000).is_found_by(17, collides);
    }
}

#[test]
fn a_graph_comes_as_many_copies_of_a_small_one() {
    let format = "N M : 2..300\nrepeat M\n  u v : 1..N\nwhere simple(u, v)\n";
    let is_triangles = |text: &str| {
        let all = numbers(text);
        all[0] == all[1] && all[2..].chunks(2).all(|ends| (ends[0] - 1) / 3 == (ends[1] - 1) / 3)
    };
    let answer = &|text: &str| if is_triangles(text) { numbers(text)[0] } else { 0 }.to_string();
    Problem { answer, ..problem(format, 400) }
        .is_found_by(18, |text| is_triangles(text) && numbers(text)[0] > 90);
}

#[test]
fn the_first_four_cases_have_both_ends_of_a_range_and_hundreds_of_rows() {
    let first = problem("N : 1..2e5\na[N] : 1..1e6\n", 4);
    first.is_found_by(18, |text| [1, 1_000_000].iter().all(|it| numbers(text)[1..].contains(it)));
    first.is_found_by(20, |text| numbers(text)[0] >= 200);
}

#[test]
fn one_corner_of_several_numbers_comes_soon() {
    let corners = problem("a b c d e : 1..1e9\n", 400);
    corners.is_found_by(18, |text| numbers(text) == [1, 1_000_000_000, 1, 1, 1_000_000_000]);
}

#[test]
fn few_of_the_first_cases_are_near_low_limits() {
    let near = std::cell::Cell::new(0);
    let answer = &|text: &str| {
        near.set(near.get() + u64::from(numbers(text)[0] > 1000));
        numbers(text).iter().sum::<i128>().to_string()
    };
    let low = problem("N : 1..2000\na[N] : 1..9999\n", 250);
    let low = Problem { answer, largest_bytes: 10_000, ..low };
    (0..SEEDS).for_each(|seed| _ = low.finds(seed, |_| false));
    assert!((SEEDS..=6 * SEEDS).contains(&near.get()), "{}", near.get());
}

#[test]
fn a_product_of_counts_is_driven_past_32_bits() {
    // The most ways to pick an `a` before some `b` and a `c` after it.
    let ways = |text: &str| {
        let (mut before, mut after, mut most) = (0, text.matches('c').count(), 0);
        for letter in text.bytes() {
            before += usize::from(letter == b'a');
            after -= usize::from(letter == b'c');
            most = most.max(if letter == b'b' { before * after } else { 0 });
        }
        most
    };
    let letters = problem("N : 1..2e5\ns : [a-e]{N}\n", 600);
    let answer = &|text: &str| ways(text).to_string();
    Problem { answer, largest_bytes: 200_000, may_overflow: true, compiled_programs: 2, ..letters }
        .is_found_by(14, |text| ways(text) >= 1 << 31);
}

#[test]
fn many_cases_go_in_one_file() {
    let answer =
        &|text: &str| text.lines().skip(1).map(|line| format!("{}\n", line.len())).collect();
    let is_pack =
        |text: &str| numbers(text)[0] == 40 && numbers(text).iter().all(|&value| value <= 41);
    Problem { answer, ..problem("T : 1..1e4\nrepeat T\n  a b : 1..1e9\n", 50) }
        .is_found_by(18, is_pack);
}

#[test]
fn every_input_is_valid_whatever_the_format() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/formats");
    let mut count = 0;
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "format") {
            let format = std::fs::read_to_string(path).unwrap();
            let answer = &|text: &str| (text.len() % 7).to_string();
            let any = Problem { answer, source: "'ab' 100", ..problem(&format, 200) };
            Problem { largest_bytes: 1 << 20, may_overflow: true, ..any }.finds(1, |_| false);
            count += 1;
        }
    }
    assert!(count > 5);
}
