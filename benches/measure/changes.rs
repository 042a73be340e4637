//! What got better and what got worse: against a second binary, or against recorded outcomes.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::log;
use crate::outcome::{Ending, Grade};
use crate::record::{Part, Record, Side, Trial};
use crate::tables::cases_to_failure;

pub type Endings = BTreeMap<Trial, Ending>;

/// A line of the file of recorded outcomes. It has nothing that differs from run to run.
#[derive(Serialize, Deserialize)]
struct Recorded {
    #[serde(flatten)]
    trial: Trial,
    #[serde(flatten)]
    ending: Ending,
}

fn of_side(records: &[Record], side: Side) -> impl Iterator<Item = &Record> {
    records.iter().filter(move |record| record.key.side == side)
}

fn endings(records: &[Record], side: Side) -> Endings {
    of_side(records, side).map(|it| (it.key.trial.clone(), it.result.ending)).collect()
}

pub fn read_recorded(path: &Path) -> Result<Endings> {
    Ok(log::read(path)?.into_iter().map(|Recorded { trial, ending }| (trial, ending)).collect())
}

pub fn write_recorded(path: &Path, records: &[Record]) -> Result<()> {
    let line = |(trial, ending)| Ok(serde_json::to_string(&Recorded { trial, ending })? + "\n");
    let text: Result<String> = endings(records, Side::Binary).into_iter().map(line).collect();
    Ok(std::fs::write(path, text?)?)
}

pub fn show_against_baseline(records: &[Record]) {
    let before = endings(records, Side::Baseline);
    if before.is_empty() {
        return;
    }
    show_changes("the baseline", &before, &endings(records, Side::Binary));

    let cases = |side| -> BTreeMap<&Trial, u64> {
        let searches = of_side(records, side).filter(|it| it.key.trial.part == Part::Seeds);
        searches.filter_map(|it| Some((&it.key.trial, cases_to_failure(it)?))).collect()
    };
    let (before, now) = (cases(Side::Baseline), cases(Side::Binary));
    let ratio = |(trial, &now): (&&Trial, &u64)| Some(now as f64 / *before.get(trial)? as f64);
    let logarithms = Vec::from_iter(now.iter().filter_map(ratio).map(f64::ln));
    if !logarithms.is_empty() {
        println!(
            "\nIn the {} searches where both found a failure, it took {:.2} times the baseline's cases (geometric mean).",
            logarithms.len(),
            (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
        );
    }
}

/// So many runs may be lost, since a program near its time limit can go either way.
const SLACK: usize = 2;

/// Whether no part has lost runs against those recorded, at any grade or above it. Counts are
/// compared and not single runs, because any change to the search changes which seeds are lucky.
pub fn holds_against(recorded: &Endings, records: &[Record]) -> bool {
    let now = endings(records, Side::Binary);
    show_changes("the recorded outcomes", recorded, &now);
    if !recorded.keys().eq(now.keys()) {
        println!("\nThese are other runs than the recorded ones.");
        return false;
    }
    let count = |endings: &Endings, part: Part, least: Grade| {
        endings.iter().filter(|(trial, it)| trial.part == part && it.grade() >= least).count()
    };
    let mut parts = BTreeSet::from_iter(now.keys().map(|trial| trial.part));
    parts.retain(|&part| {
        let grades = [Grade::NoHelp, Grade::Hedged, Grade::Right];
        grades
            .into_iter()
            .any(|least| count(&now, part, least) + SLACK < count(recorded, part, least))
    });
    parts.iter().for_each(|part| println!("\nWorse than recorded: {}.", part.title()));
    parts.is_empty()
}

fn show_changes(against: &str, before: &Endings, now: &Endings) {
    for (title, direction) in [("Better", Ordering::Greater), ("Worse", Ordering::Less)] {
        let change = |(trial, now): (&Trial, &Ending)| {
            let before =
                before.get(trial).filter(|it| now.grade().cmp(&it.grade()) == direction)?;
            Some(format!("- {}: {trial}: was {before}, now {now}\n", trial.part.title()))
        };
        let changes = Vec::from_iter(now.iter().filter_map(change));
        print!("\n## {title} than {against}: {}\n\n{}", changes.len(), changes.concat());
    }
}
