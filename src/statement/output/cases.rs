//! The samples' answers, case by case.
//!
//! The layout search knows only one text, so each witness is given a first line that has the
//! numbers of its case. The input's names can then count its lines and values.

use super::prose::Prose;
use crate::statement::document::Sample;
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Count, Field, Item, Lines, Node, Scanner, split_lines};
use crate::statement::solve::Input;

/// Stands on that first line for a list or a text.
const NO_NUMBER: &str = "_";

pub struct Cases<'a> {
    prose: &'a Prose,
    /// The count of the test cases, if there are several.
    pub count: Option<Term>,
    /// The input's names, as one case sees them. Its single values come last.
    pub fields: Vec<Field>,
    /// For each sample, the first line of each of its cases, and the lines of its answer.
    samples: Vec<(Vec<Vec<String>>, Lines<'a>)>,
}

impl<'a> Cases<'a> {
    pub fn of(input: &Input, prose: &'a Prose, samples: &'a [Sample]) -> Option<Self> {
        let has_cases = input.has_cases || answers_each_row(input, prose);
        let (header, count, body) = match (&input.nodes[..], has_cases) {
            ([header @ .., Node::Repeat(Count::Times(count, _), body)], true) => {
                (header, Some(count.clone()), &body[..])
            }
            (_, true) => return None,
            (all, false) => (&[][..], None, all),
        };
        let mut fields = input.fields.0.clone();
        for field in fields.iter_mut().filter(|it| has_cases && it.depth > 0) {
            (field.depth, field.is_in_a_case) = (field.depth - 1, false);
            field.rows.take_if(|_| field.depth == 0);
        }
        let mut cases = Self { prose, count, fields, samples: Vec::new() };
        for sample in samples {
            let Some(answer) = &sample.output else { continue };
            let lines = split_lines(&sample.input);
            let mut scanner = Scanner::new(&lines);
            scanner.nodes(header)?;
            let mut heads = Vec::new();
            for _ in 0..cases.count.as_ref().map_or(Some(1), |count| scanner.count(count))? {
                scanner.nodes(body)?;
                let number = |field: &Field| {
                    let number = scanner.count(&Term::named(&field.name));
                    let number = number.filter(|_| field.is_single() && !field.is_text);
                    number.map_or(NO_NUMBER.to_owned(), |it| it.to_string())
                };
                heads.push(Vec::from_iter(cases.given().map(number)));
            }
            let mut answer = split_lines(answer);
            answer.retain(|line| !line.is_empty());
            cases.samples.push((heads, answer));
        }
        (!cases.samples.is_empty()).then_some(cases)
    }

    /// The search tries the last names of a line as counts, so the single values come last.
    fn given(&self) -> impl Iterator<Item = &Field> {
        let all = || self.fields.iter();
        all().filter(|it| !it.is_single()).chain(all().filter(|it| it.is_single()))
    }

    /// The layout of the first line that each witness is given.
    pub fn head(&self) -> Node {
        Node::Line(self.given().map(|field| Item::Value(field.name.clone())).collect())
    }

    fn is_refusal(&self, line: &[&str]) -> bool {
        self.prose.refusal.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&line.join(" ")))
    }

    /// Whether some answer shows that the refusal stands for all of a case.
    pub fn show_refusal(&self) -> bool {
        self.samples.iter().any(|(heads, answer)| {
            let refusals = answer.iter().filter(|line| self.is_refusal(line)).count();
            refusals > 0 && (answer.len() == 1 || heads.len() > 1)
        })
    }

    /// The head, and then all that is left of the answer but the affirmation.
    fn rest<'s>(&self, head: &'s [String], answer: &[Vec<&'s str>]) -> Option<Lines<'s>> {
        let mut lines = [&[head.iter().map(String::as_str).collect()], answer].concat();
        if let Some(word) = &self.prose.affirmation {
            lines.get_mut(1)?.remove(0).eq_ignore_ascii_case(word).then_some(())?;
            lines.retain(|line| !line.is_empty());
        }
        Some(lines)
    }

    /// The first witness of each sample. Where it ends is not known, so later cases follow it.
    pub fn openings(&self) -> Vec<Lines<'_>> {
        let mut openings = Vec::new();
        for (heads, answer) in &self.samples {
            let refused = answer.iter().take_while(|line| self.is_refusal(line)).count();
            openings.extend(heads.get(refused).and_then(|it| self.rest(it, &answer[refused..])));
        }
        openings
    }

    /// Whether each answer has exact values, one to a line, or else all on its last line.
    pub fn show_plain_lists(&self) -> bool {
        let is_plain = |lines: &Lines| {
            let rows = lines.get(1..lines.len() - 1).unwrap_or_default();
            rows.iter().all(|row| row.len() == 1)
                && lines.iter().flatten().all(|it| !it.contains('.'))
        };
        let openings = self.openings();
        // Two values on one line may as well be one row.
        openings.iter().all(is_plain) && openings.iter().any(|it| it[1..].concat().len() > 2)
    }

    /// Every witness, if the layout reads all the answers. It starts with `head`.
    pub fn witnesses(&self, nodes: &[Node]) -> Option<Vec<Lines<'_>>> {
        let mut witnesses = Vec::new();
        for (heads, answer) in &self.samples {
            let mut left = &answer[..];
            for head in heads {
                if left.first().is_some_and(|line| self.is_refusal(line)) {
                    left = &left[1..];
                    continue;
                }
                let mut lines = self.rest(head, left)?;
                let mut scanner = Scanner::of_answer(&lines);
                scanner.nodes(nodes)?;
                let (end, unread) = (scanner.at, scanner.lines_left());
                left = &left[left.len().checked_sub(unread)?..];
                lines.truncate(end);
                witnesses.push(lines);
            }
            left.is_empty().then_some(())?;
        }
        (!witnesses.is_empty()).then_some(witnesses)
    }
}

/// Whether the input is only a count and its rows, and each row gets a line of the answer.
fn answers_each_row(input: &Input, prose: &Prose) -> bool {
    let [Node::Line(first), Node::Repeat(Count::Times(count, _), _)] = &input.nodes[..] else {
        return false;
    };
    let mut counts = prose.sentences.iter().filter_map(|it| PHRASES.find("line-for-each-row", it));
    first.len() == 1 && counts.any(|it| count.name() == Some(&it[1]))
}
