//! The search against programs that are closures, so that thousands of cases take no time.

use std::collections::VecDeque;

use super::*;
use crate::format::Format;
use crate::generate::Generator;
use crate::input;
use crate::random::Random;

/// Runs a search as a job does, with results that lag. Gives whether `is_wanted` held for
/// some input. Every input must be valid.
fn finds(
    format: &str,
    source: &str,
    cases: usize,
    answer: impl Fn(&str) -> String,
    is_wanted: impl Fn(&str) -> bool,
) -> bool {
    finds_with(Setup::default(), format, source, cases, answer, is_wanted)
}

fn finds_with(
    setup: Setup,
    format: &str,
    source: &str,
    cases: usize,
    answer: impl Fn(&str) -> String,
    is_wanted: impl Fn(&str) -> bool,
) -> bool {
    let format = Format::parse("test", format.as_bytes()).unwrap();
    let generator = Generator::new(&format, &[]);
    let maker = Maker::new(&generator, Dictionary::of(&[source.as_bytes()]));
    let mut search = Search::new(Some(&maker), setup, 1);
    let mut waiting: VecDeque<Proposal> = (0..16).map(|_| search.propose()).collect();
    for _ in 0..cases {
        let proposal = waiting.pop_front().unwrap();
        let made = maker.make(&proposal, &mut Random::new(1, &proposal.number.to_string()));
        let text = made.map(|bytes| String::from_utf8(bytes).unwrap());
        if let Some(text) = &text {
            assert!(input::is_valid(&format, text.as_bytes()), "{}:\n{text}", format.source);
            if is_wanted(text) {
                return true;
            }
        }
        let answered =
            text.map(|text| maker.observe(text.clone().into(), answer(&text).as_bytes()));
        search.learn(&proposal, answered.as_ref());
        waiting.push_back(search.propose());
    }
    false
}

fn numbers(text: &str) -> Vec<i128> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn yes_if(holds: bool) -> String {
    if holds { "Yes" } else { "No" }.to_owned()
}

#[test]
fn a_rare_answer_is_explored() {
    // Long rising lists of large values are all but impossible by chance.
    let rises = |text: &str| numbers(text)[1..].windows(2).all(|pair| pair[0] + 1 == pair[1]);
    let wanted = |text: &str| rises(text) && numbers(text)[0] > 6 && numbers(text)[1] > 1000;
    assert!(finds("N : 2..50\na[N] : 1..1e9\n", "", 6000, |text| yes_if(rises(text)), wanted));
}

#[test]
fn the_greatest_answer_is_climbed_to() {
    let gap = |text: &str| {
        let all = numbers(text);
        all[0] + all[2] + all[3] + all[6] - all[1] - all[4] - all[5]
    };
    let answer = |text: &str| gap(text).to_string();
    assert!(finds("a b c d e f g : 0..1e9\n", "", 4000, answer, |text| gap(text) > 3_999_000_000));
}

#[test]
fn an_exact_tie_among_large_numbers_is_closed_in_on() {
    let excess = |text: &str| numbers(text)[0] * 7 - numbers(text)[1] * 11 - 123_456_789;
    let answer = |text: &str| yes_if(excess(text) >= 0);
    assert!(finds("a b : 1..1e9\n", "", 3000, answer, |text| excess(text).abs() < 10));
}

#[test]
fn numbers_and_words_of_the_source_are_used() {
    let (nothing, source) = (|_: &str| String::new(), "M = 1234567; w = 'eraser'");
    let is_multiple =
        |text: &str| numbers(text)[0] % 1_234_567 == 0 && numbers(text)[0] > 2_000_000;
    for (source, is_found) in [(source, true), ("", false)] {
        assert_eq!(finds("n : 1..1e18\n", source, 2000, nothing, is_multiple), is_found);
        let twice = |text: &str| text.contains("erasereraser");
        assert_eq!(finds("s : [a-z]{1,30}\n", source, 2000, nothing, twice), is_found);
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
    let format = "s : [a-z]{1,99}\nt : [a-z]{1,99}, len(t) == len(s)\n";
    assert!(finds(format, "", 1000, |_| String::new(), wraps));
}

#[test]
fn rows_come_that_differ_only_in_their_spaces() {
    let collides = |text: &str| {
        let joined = |row: &str| row.replace(' ', "");
        text.lines().any(|one| text.lines().any(|it| it != one && joined(it) == joined(one)))
    };
    for row in ["x y : 1..1e9", "L a[L] : L in 1..99, a in 0..1e9"] {
        let format = format!("N : 1..9\nrepeat N\n  {row}\n");
        assert!(finds(&format, "", 1000, |_| String::new(), collides), "{row}");
    }
}

#[test]
fn a_graph_comes_as_many_copies_of_a_small_one() {
    let format = "N M : 2..300\nrepeat M\n  u v : 1..N\nwhere simple(u, v)\n";
    let is_triangles = |text: &str| {
        let all = numbers(text);
        all[0] == all[1] && all[2..].chunks(2).all(|ends| (ends[0] - 1) / 3 == (ends[1] - 1) / 3)
    };
    let answer = |text: &str| if is_triangles(text) { numbers(text)[0] } else { 0 }.to_string();
    assert!(finds(format, "", 2000, answer, |text| is_triangles(text) && numbers(text)[0] > 90));
}

#[test]
fn the_first_four_cases_have_both_ends_of_a_range_and_hundreds_of_rows() {
    let (format, nothing) = ("N : 1..2e5\na[N] : 1..1e6\n", |_: &str| String::new());
    let has_both_ends =
        |text: &str| [1, 1_000_000].iter().all(|it| numbers(text)[1..].contains(it));
    assert!(finds(format, "", 4, nothing, has_both_ends));
    assert!(finds(format, "", 4, nothing, |text| numbers(text)[0] >= 200));
}

#[test]
fn few_of_the_first_cases_are_near_low_limits() {
    let near = std::cell::Cell::new(0);
    let answer = |text: &str| {
        near.set(near.get() + usize::from(numbers(text)[0] > 1000));
        numbers(text).iter().sum::<i128>().to_string()
    };
    let setup = Setup { largest_bytes: 10_000, ..Setup::default() };
    finds_with(setup, "N : 1..2000\na[N] : 1..9999\n", "", 250, answer, |_| false);
    assert!((1..=6).contains(&near.get()), "{}", near.get());
}

#[test]
fn a_product_of_counts_is_driven_past_32_bits() {
    // The most ways to pick an `a` before some `b` and a `c` after it.
    let ways = |text: &str| {
        let (mut before, mut after, mut most) = (0, text.matches('c').count(), 0);
        for letter in text.chars() {
            before += usize::from(letter == 'a');
            after -= usize::from(letter == 'c');
            most = most.max(if letter == 'b' { before * after } else { 0 });
        }
        most
    };
    let setup = Setup {
        may_overflow: true,
        compiled_programs: 2,
        largest_bytes: 200_000,
        ..Setup::default()
    };
    let (answer, wanted) = (|it: &str| ways(it).to_string(), |it: &str| ways(it) >= 1 << 31);
    assert!(finds_with(setup, "N : 1..2e5\ns : [a-e]{N}\n", "", 400, answer, wanted));
}

#[test]
fn many_cases_go_in_one_file() {
    let answer =
        |text: &str| text.lines().skip(1).map(|line| format!("{}\n", line.len())).collect();
    let is_pack =
        |text: &str| numbers(text)[0] == 40 && numbers(text).iter().all(|&value| value <= 41);
    assert!(finds("T : 1..1e4\nrepeat T\n  a b : 1..1e9\n", "", 300, answer, is_pack));
}

#[test]
fn every_input_is_valid_whatever_the_format() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/testdata/formats");
    let mut count = 0;
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "format") {
            let answer = |text: &str| (text.len() % 7).to_string();
            let setup = Setup { may_overflow: true, largest_bytes: 1 << 20, ..Setup::default() };
            let format = std::fs::read_to_string(path).unwrap();
            finds_with(setup, &format, "'ab' 100", 200, answer, |_| false);
            count += 1;
        }
    }
    assert!(count > 5);
}
