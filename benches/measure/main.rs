//! Measures a caseforge binary on a folder of problems whose truth is known.
//! docs/measuring.md describes the layout and the outcomes.

mod binary;
mod changes;
mod formats;
mod log;
mod options;
mod outcome;
mod paste;
mod problem;
mod record;
mod runs;
mod tables;
mod truth;

use std::process::ExitCode;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Parser;

use log::Log;
use options::Options;
use problem::Problem;

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let problems = Problem::all_in(&options.folders)?;
    let recorded = options.recorded.as_deref().map(changes::read_recorded).transpose()?;
    let log = Log::open(options.log.as_deref(), options.resume)?;
    let unmeasured = measure_all(&problems, options, &log);

    let mut records = log.into_records();
    for path in &options.read {
        records.extend(log::read(path)?);
    }
    records.sort_by(|a, b| a.key.cmp(&b.key));
    tables::show(&records);
    changes::show_against_baseline(&records);
    if !unmeasured.is_empty() {
        println!("\n## Problems that could not be measured\n\n- {}", unmeasured.join("\n- "));
        return Ok(ExitCode::from(2));
    }
    if let Some(path) = &options.record {
        changes::write_recorded(path, &records)
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let holds = recorded.is_none_or(|recorded| changes::holds_against(&recorded, &records));
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Gives the errors. One broken problem must not cost a long run the others.
fn measure_all(problems: &[Problem], options: &Options, log: &Log) -> Vec<String> {
    let started = Instant::now();
    let (queue, errors) = (Mutex::new(problems.iter().enumerate()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().next();
    let work = || {
        while let Some((index, problem)) = next() {
            let seconds = started.elapsed().as_secs();
            eprintln!("[{}/{}, {seconds} s] {}", index + 1, problems.len(), problem.name);
            if let Err(error) = runs::measure(problem, options, log) {
                eprintln!("{}: {error:#}", problem.name);
                errors.lock().unwrap().push(format!("{}: {error:#}", problem.name));
            }
        }
    };
    std::thread::scope(|scope| {
        for _ in 0..options.workers.get() {
            scope.spawn(work);
        }
    });
    errors.into_inner().unwrap()
}
