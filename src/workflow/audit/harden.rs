//! Adds tests for what an audit found missing. No existing test is changed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::{Audit, Standing};
use crate::judge::Verdict;
use crate::problem::store;
use crate::workflow::Session;
use crate::workflow::reduce::ShrinkOptions;
use crate::workflow::stress::{StressOptions, stress};

pub struct Addition {
    pub path: PathBuf,
    pub purpose: String,
}

pub fn harden(
    session: &Session,
    audit: &Audit,
    folder: &Path,
    seed: u64,
    time: Duration,
) -> Result<Vec<Addition>> {
    let mut added: Vec<(Vec<u8>, Option<Vec<u8>>)> = Vec::new();
    let mut additions = Vec::new();
    let mut add = |added: &mut Vec<_>,
                   name: &str,
                   purpose: String,
                   input: Vec<u8>,
                   answer: Option<Vec<u8>>| {
        if !added.iter().any(|(known, _): &(Vec<u8>, _)| *known == input) {
            additions.push(Addition {
                path: store::add_test(
                    folder,
                    &format!("hardened-{name}"),
                    &input,
                    answer.as_deref(),
                )?,
                purpose,
            });
            added.push((input, answer));
        }
        anyhow::Ok(())
    };
    for (name, input) in &audit.witnesses {
        let answer = session.has_reference().then(|| session.answer(input)).transpose()?;
        add(&mut added, name, format!("reaches {name}"), input.clone(), answer)?;
    }
    let survivors = audit
        .solutions
        .iter()
        .filter(|tried| tried.standing() == Standing::Survives && session.has_reference());
    'survivors: for (tried, results) in
        survivors.filter_map(|tried| Some((tried, tried.results()?)))
    {
        for (input, answer) in &added {
            if session
                .judge(&results.contender, input, answer.as_deref().unwrap_or_default())?
                .ruling
                .verdict
                != Verdict::Accepted
            {
                continue 'survivors;
            }
        }
        let options = StressOptions { seed, time, cases: None, shrink: ShrinkOptions::USUAL };
        match stress(session, &results.contender, options)?.found {
            Some((_, found)) if found.also_got.is_none() => {
                let name = Path::new(&tried.name).file_stem().unwrap_or_default().to_string_lossy();
                add(
                    &mut added,
                    &name,
                    format!("catches {}", tried.name),
                    found.failure.input,
                    Some(found.failure.answer),
                )?;
            }
            Some(_) => {
                session.note(&format!("{} is flaky, so no test was added for it", tried.name))
            }
            None => session.note(&format!(
                "found no input that {} fails; try a longer --time, or it may be right",
                tried.name
            )),
        }
        crate::process::interrupt::check()?;
    }
    Ok(additions)
}
