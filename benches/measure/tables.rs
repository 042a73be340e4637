//! Prints the counts of each part as Markdown, and the runs that are worth reading.

use std::collections::BTreeMap;

use crate::outcome::{Grade, Outcome, Outcome::*};
use crate::record::{Part, Record, Side};

const OF_WRONG: [Outcome; 10] = [
    Sound,
    Seconded,
    InvalidInput,
    RightOutput,
    FixFails,
    ManyAnswers,
    RefusedManyAnswers,
    Refused,
    NothingFound,
    Unjudged,
];
const OF_ACCEPTED: [Outcome; 8] = [
    Clean,
    ReallyFails,
    InvalidInput,
    RightOutput,
    ManyAnswers,
    RefusedManyAnswers,
    Refused,
    Unjudged,
];
const OF_FORMATS: [Outcome; 6] = [Same, Narrower, Wider, Neither, Refused, Unjudged];
const WHY_WIDTH: usize = 160;

/// The records must be in the order of their keys.
pub fn show(records: &[Record]) {
    let group = |record: &Record| (record.key.side, record.key.trial.part);
    for records in records.chunk_by(|a, b| group(a) == group(b)) {
        let (side, part) = group(&records[0]);
        let whose = if side == Side::Baseline { " (the baseline)" } else { "" };
        println!("\n## {}{whose}\n", part.title());
        match part {
            Part::Pasted | Part::True | Part::Alone => show_wrong(records),
            Part::Accepted | Part::AloneAccepted => show_accepted(records),
            Part::Formats => show_formats(records),
            Part::Seeds => show_seeds(records),
        }
        if side == Side::Binary && part != Part::Seeds {
            list_for_reading(records);
        }
    }
}

type Column<'a> = (&'a str, &'a dyn Fn(&Record) -> bool);

fn show_counts(records: &[Record], outcomes: &[Outcome], columns: &[Column]) {
    let row = |label: &str, outcome: Option<Outcome>| {
        let has_outcome = |it: &&Record| outcome.is_none_or(|one| one == it.result.ending.outcome);
        let count = |(_, is_in): &Column| {
            format!(" {} |", records.iter().filter(has_outcome).filter(|it| is_in(it)).count())
        };
        println!("| {label} |{}", String::from_iter(columns.iter().map(count)));
    };
    let titles = Vec::from_iter(columns.iter().map(|(title, _)| *title)).join(" | ");
    println!("| Outcome | {titles} |\n|---|{}", "---|".repeat(columns.len()));
    outcomes.iter().for_each(|&outcome| row(outcome.label(), Some(outcome)));
    row("All", None);
}

fn is_warned(record: &Record) -> bool {
    record.result.ending.warned
}

fn is_plain(record: &Record) -> bool {
    !is_warned(record)
}

fn is_sound(record: &Record) -> bool {
    record.result.ending.outcome == Sound
}

/// How many of the records are so, as `3 of 4 (75%)`.
fn share<'a>(
    records: impl IntoIterator<Item = &'a Record>,
    is: impl Fn(&Record) -> bool,
) -> String {
    let (some, all) =
        records.into_iter().fold((0, 0), |(some, all), it| (some + u32::from(is(it)), all + 1));
    format!("{some} of {all} ({:.0}%)", 100.0 * f64::from(some) / f64::from(u32::max(all, 1)))
}

fn show_wrong(records: &[Record]) {
    let passes = |record: &Record| record.result.passes_samples == Some(true);
    let columns: [Column; 4] = [
        ("All: plain", &is_plain),
        ("All: UNSURE", &is_warned),
        ("Pass the samples: plain", &|it| passes(it) && is_plain(it)),
        ("Pass the samples: UNSURE", &|it| passes(it) && is_warned(it)),
    ];
    show_counts(records, &OF_WRONG, &columns);
    let passing = || records.iter().filter(|it| passes(it));
    let is_plainly_sound = |it: &Record| is_sound(it) && is_plain(it);
    println!(
        "\nSound: {}, and with a plain verdict {}.",
        share(records, is_sound),
        share(records, is_plainly_sound)
    );
    println!(
        "Of those that pass the samples: {}, and with a plain verdict {}.",
        share(passing(), is_sound),
        share(passing(), is_plainly_sound)
    );
}

fn show_accepted(records: &[Record]) {
    show_counts(records, &OF_ACCEPTED, &[("Plain", &is_plain), ("UNSURE", &is_warned)]);
    println!(
        "\nA plain verdict on an invalid input, or for an output that is or may be right: {}.",
        share(records, |it| it.result.ending.grade() == Grade::Misleading)
    );
}

fn show_formats(records: &[Record]) {
    show_counts(records, &OF_FORMATS, &[("Silent", &is_plain), ("Marked", &is_warned)]);
    let has_true_samples = |it: &Record| it.result.has_true_samples == Some(true);
    println!("\nThe true samples were stored for {}.", share(records, has_true_samples));
    for record in records.iter().filter(|it| it.result.has_true_samples == Some(false)) {
        println!("Other samples were stored for {}.", record.key.trial);
    }
}

/// The case at which a sound counterexample came.
pub fn cases_to_failure(record: &Record) -> Option<u64> {
    record.result.search.as_ref().filter(|_| is_sound(record)).map(|search| search.cases)
}

fn show_seeds(records: &[Record]) {
    println!("| Found | Searches |\n|---|---|");
    for most in [10, 30, 100, 300, 1000] {
        let is_within = |it: &Record| cases_to_failure(it).is_some_and(|cases| cases <= most);
        println!("| Within {most} cases | {} |", share(records, is_within));
    }
    println!("| At all | {} |", share(records, is_sound));

    let mut solutions: BTreeMap<_, Vec<Option<u64>>> = BTreeMap::new();
    for record in records {
        let trial = &record.key.trial;
        let name = format!("{}/{}", trial.problem, trial.solution.as_deref().unwrap_or_default());
        solutions.entry(name).or_default().push(cases_to_failure(record));
    }
    println!("\n| Solution | Cases, for each seed |\n|---|---|");
    for (name, cases) in solutions {
        let shown = cases.iter().map(|cases| cases.map_or("none".into(), |it| it.to_string()));
        println!("| {name} | {} |", Vec::from_iter(shown).join(", "));
    }
}

/// Every run that did not end as it should, and those that accuse an accepted solution.
fn list_for_reading(records: &[Record]) {
    let is_notable = |it: &&Record| {
        it.result.ending.grade() < Grade::Hedged || it.result.ending.outcome == ReallyFails
    };
    let mut notable = Vec::from_iter(records.iter().filter(is_notable));
    notable.sort_by_key(|it| (it.result.ending.grade(), it.result.ending.outcome.label()));
    if !notable.is_empty() {
        println!();
    }
    for Record { key, result, .. } in notable {
        let line = result.why.lines().next().unwrap_or_default();
        let why = String::from_iter(line.chars().filter(|it| !it.is_control()).take(WHY_WIDTH));
        println!("- {}: {}: {why}", result.ending, key.trial);
    }
}
