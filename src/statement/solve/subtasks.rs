//! The subtasks of a statement: their points, and what each asks of the input beyond the format.

use log::trace;
use regex::regex;

use super::choice::Choice;
use crate::format::Format;
use crate::problem::plan::MOST_SUBTASKS;
use crate::statement::document::sentences;
use crate::statement::facts::{Fact, Placement, Reading, read_sentence};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Fields, Sentence};
use crate::value::Side;

/// Leaves room in `problem.toml` for the subtask that gets the remaining points.
const MOST_ROWS: usize = MOST_SUBTASKS - 1;

pub struct Subtask {
    pub points: f64,
    /// In the format language.
    pub constraints: Vec<String>,
    /// What else it asks. With any of these, its constraints let in too many inputs.
    pub unread: Vec<String>,
}

/// A row of the table, or an item of the list.
pub struct Row {
    points: f64,
    /// Whether its points include those of the rows before, as in "60% of the tests have".
    is_cumulative: bool,
    sentences: Vec<(String, Reading)>,
}

/// The section with each row of a table of bounds as a sentence: "Tests 1-3: n <= 100".
fn spelled_out(section: &str) -> String {
    let mut head = None;
    let spell = |line| {
        head = PHRASES.find("subtask-columns", line).or(head.take());
        let (head, row) = (head.as_ref()?, PHRASES.find("subtask-row", line)?);
        let columns = Vec::from_iter(regex!("[A-Za-z][^=]*=").find_iter(&head[1]));
        let cells = regex!(r"[0-9][0-9^]*(?: ?\* ?[0-9^]+)?|[^ |0-9]+").find_iter(&row[3]);
        let cells = Vec::from_iter(cells.map(|it| it.as_str()));
        // Where cells are merged, nothing tells which column a number is in.
        let text = if cells.len() == columns.len() + usize::from(!head[2].is_empty()) {
            let bounds =
                columns.iter().zip(&cells).map(|(it, cell)| format!("{} {cell}", it.as_str()));
            let others = cells[columns.len()..].iter().map(|cell| format!("{}{cell}", &head[2]));
            Vec::from_iter(bounds.chain(others)).join("\n")
        } else {
            row[3].to_owned()
        };
        Some(format!("Tests {}-{}: {text}", &row[1], row.get(2).map_or(&row[1], |it| it.as_str())))
    };
    let spelled = section.lines().map(spell).zip(section.lines());
    spelled.map(|(row, line)| row.unwrap_or_else(|| line.to_owned()) + "\n").collect()
}

pub fn rows(section: &str, fields: &Fields) -> Vec<Row> {
    let section = &spelled_out(section);
    let mut heads = Vec::from_iter(PHRASES.captures("subtask-head", section));
    heads.sort_by_key(|head| head.get_match().start());
    heads.dedup_by(|later, earlier| later.get_match().start() < earlier.get_match().end());
    let starts = heads.iter().skip(1).map(|head| head.get_match().start());
    let row = |(head, end): (&regex::Captures, usize)| {
        let number = |group: &str| head.name(group)?.as_str().parse::<f64>().ok();
        // Where only the tests are listed, each is worth a point.
        let tests = number("first").map(|first| number("last").unwrap_or(first) - first + 1.0);
        let points = number("points").or(number("share")).or(tests)?;
        let text = PHRASES.before("after-subtasks", &section[head.get_match().end()..end]);
        let read = |text: String| {
            let own = PHRASES.without("no-further-constraints", &text);
            let reading = read_sentence(&Sentence::outside_input(own.trim(), &[]), fields);
            own.contains(char::is_alphanumeric).then_some((text, reading))
        };
        let sentences = sentences(text).into_iter().filter_map(read).collect();
        Some(Row { points, is_cumulative: number("share").is_some(), sentences })
    };
    heads.iter().zip(starts.chain([section.len()])).take(MOST_ROWS).filter_map(row).collect()
}

impl Row {
    pub fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.sentences.iter().map(|(_, reading)| reading)
    }
}

/// None if there is only one, which is then the whole problem.
pub fn subtasks(rows: &[Row], choice: &Choice) -> Vec<Subtask> {
    let Some(Ok(format)) = (!rows.is_empty()).then(|| choice.check(&[])) else { return Vec::new() };
    let mut given = 0.0;
    let subtask = |row: &Row| {
        let points = if row.is_cumulative { row.points - given } else { row.points };
        given += points;
        let mut subtask = Subtask { points, constraints: Vec::new(), unread: Vec::new() };
        for (text, reading) in &row.sentences {
            match constraints(reading, choice, &format) {
                Some(own) => subtask.constraints.extend(own),
                None => {
                    trace!("unread (in a subtask): {text}");
                    subtask.unread.push(text.clone());
                }
            }
        }
        subtask
    };
    let mut all = Vec::from_iter(rows.iter().map(subtask));
    // What holds for all the tests is among the constraints, and has no row.
    if rows.iter().any(|row| row.is_cumulative) && given < 100.0 {
        all.push(Subtask { points: 100.0 - given, constraints: Vec::new(), unread: Vec::new() });
    }
    if all.len() > 1 && all.iter().all(|it| it.points >= 0.0) { all } else { Vec::new() }
}

/// `None` unless they are all that the sentence says.
fn constraints(reading: &Reading, choice: &Choice, format: &Format) -> Option<Vec<String>> {
    let is_sure = !reading.is_conditional && !reading.is_explanation && reading.assumed.is_empty();
    (reading.is_whole && !reading.has_stray_words && is_sure && !reading.facts.is_empty())
        .then_some(())?;
    let fields = choice.fields;
    let written = |fact: &Fact| match fact {
        Fact::Bound(name, side, term) if fields.is_text(name) => {
            Some(format!("len({name}) {} {term}", side.of(">=", "<=")))
        }
        Fact::Bound(..) | Fact::Chain { .. } => Some(fact.to_string()),
        Fact::Choices(name, _) if !fields.is_text(name) => Some(fact.to_string()),
        // At the end of the format, a list is that of all the test cases together.
        Fact::Constraint(constraint) => {
            let is_in_a_case = fields.last_of(&constraint.names)?.is_in_a_case;
            (!is_in_a_case || matches!(constraint.placement, Placement::Row | Placement::Input))
                .then(|| constraint.text.clone())
        }
        _ => None,
    };
    let is_news = |fact: &&Fact| match fact {
        Fact::Bound(..) => choice.facts.iter().all(|known| known.as_bound() != fact.as_bound()),
        Fact::LooseBound(..) | Fact::SometimesBound(..) => false,
        _ => !choice.facts.contains(fact),
    };
    let is_fixed = |name: &String, term: &Term| {
        Side::BOTH
            .iter()
            .all(|&side| reading.facts.contains(&Fact::Bound(name.clone(), side, term.clone())))
    };
    let written = |fact: &Fact| match fact {
        Fact::Bound(name, _, term) if is_fixed(name, term) && !fields.is_text(name) => {
            Some(format!("{name} == {term}"))
        }
        _ => written(fact),
    };
    let mut all = reading.facts.iter().filter(is_news).map(written).collect::<Option<Vec<_>>>()?;
    all.dedup();
    all.iter().all(|it| format.constrained(it).is_ok()).then_some(all)
}
