//! Finds the layout that reads every sample, is simplest, and agrees best with the prose.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::clause::{Clause, Ending};
use super::fit::{Cost, DOUBTFUL, Fit, Search, reads_all, repeated};
use super::rows::unseen_rows;
use super::scan::Scanner;
use super::tree::{Count, Item, Node, names_in};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;

/// The search gives up after reading about so many tokens.
const MOST_WORK: usize = 2_000_000;
/// The layout of an answer is of use only if it is near the prose, and then it is soon found.
const MOST_WORK_ON_ANSWERS: usize = 1_000_000;
/// What it takes to list the ways to read one more line.
const WORK_OF_A_STEP: usize = 5000;
/// A layout with this many lines that the prose does not describe would only copy a sample.
const MOST_UNSAID: usize = 8;

/// Layouts that have come equally far differ only in how they read the same lines. Only the cheapest
/// few are extended, or a long input would use up the work on its first lines. Later cases may tell
/// them apart, so more are kept there.
const MOST_ALIKE: usize = 3;
const MOST_ALIKE_IN_CASES: usize = 8;

impl Search<'_> {
    /// With no fit, gives the line of the first sample that no reading got past.
    pub fn best(&self) -> Result<Fit, usize> {
        let mut starts = vec![(usize::from(self.ending != Ending::Unsaid), Fit::default())];
        starts.extend(self.open_ends().map(|(cost, count)| {
            (cost, Fit { cases: Some((0, count)), is_doubtful: cost > 0, ..Fit::default() })
        }));
        self.best_from(starts, &|nodes| reads_all(nodes, self.samples))
    }

    /// The cheapest way to go on from one of the `starts` to a layout that `is_complete`.
    pub fn best_from(
        &self,
        starts: Vec<(Cost, Fit)>,
        is_complete: &dyn Fn(&[Node]) -> bool,
    ) -> Result<Fit, usize> {
        let size: usize = self.samples.iter().flatten().map(|line| line.len() + 4).sum();
        let (mut fits, mut queue) = (Vec::new(), BinaryHeap::new());
        let (mut work, mut reached, mut extended) = (0, 0, BTreeMap::new());
        let most_work = if self.is_of_answers { MOST_WORK_ON_ANSWERS } else { MOST_WORK };
        // Each clause that is still to come will cost something, so a fit that has come further goes first.
        let entry = |cost: Cost, fit: &Fit, at: usize| {
            Reverse((cost + self.clauses.len().saturating_sub(fit.names.len()), at, cost))
        };
        for (cost, fit) in starts {
            queue.push(entry(cost, &fit, fits.len()));
            fits.push(fit);
        }
        while let Some(Reverse((_, at, cost))) = queue.pop().filter(|_| work < most_work) {
            let fit: Fit = std::mem::take(&mut fits[at]);
            let has_body = fit.cases.as_ref().map_or(0, |cases| cases.0) < fit.nodes.len();
            if fit.names.len() >= self.clauses.len() && has_body && is_complete(&fit.tree()) {
                return Ok(fit);
            }
            let mut readers: Vec<Scanner> =
                self.samples.iter().map(|lines| self.scanner(lines)).collect();
            readers.iter_mut().for_each(|reader| _ = reader.nodes(&fit.nodes));
            reached = reached.max(readers[0].at);
            let places = Vec::from_iter(readers.iter().map(|reader| reader.at));
            let cases = fit.cases.as_ref().map(|(header, count)| (*header, format!("{count:?}")));
            let most = if cases.is_some() || self.is_of_answers {
                MOST_ALIKE_IN_CASES
            } else {
                MOST_ALIKE
            };
            let alike =
                extended.entry((places, fit.names.len(), fit.numbers().len(), cases)).or_insert(0);
            *alike += 1;
            if *alike > most {
                continue;
            }
            work += size + WORK_OF_A_STEP;
            for (step, next) in self.steps(&fit, &readers) {
                work += size + 50;
                // The cases of an answer are those of the input.
                if !(self.is_of_answers && next.cases.is_some()) {
                    queue.push(entry(cost + step, &next, fits.len()));
                    fits.push(next);
                }
            }
        }
        Err(reached + 1)
    }

    fn scanner<'s>(&self, lines: &'s [Vec<&'s str>]) -> Scanner<'s> {
        if self.is_of_answers { Scanner::of_answer(lines) } else { Scanner::new(lines) }
    }

    /// The ways in which lines that nothing counts may end.
    fn open_ends(&self) -> impl Iterator<Item = (Cost, Count)> {
        let last = self.samples[0].last().map(|line| line.join(" ")).unwrap_or_default();
        let is_closing = last.split(' ').all(|word| PHRASES.is("closing-word", word));
        let cost = |ending: Ending, unsaid: Cost| if self.ending == ending { 0 } else { unsaid };
        let closed = (is_closing || self.ending == Ending::ClosingLine)
            .then_some((cost(Ending::ClosingLine, 3), Count::Until(last)));
        [(cost(Ending::EndOfFile, 9), Count::UntilEnd)].into_iter().chain(closed)
    }

    /// How many lines the prose gives each case, or every sample has.
    fn fixed_count(
        &self,
        fit: &Fit,
        clause: &Clause,
        readers: &[Scanner],
    ) -> Option<(Cost, Option<Term>)> {
        (clause.items.is_empty() || clause.says_each).then_some(())?;
        (!PHRASES.has("later-line", &clause.text)).then_some(())?;
        if let Some((header, _)) = fit.cases {
            let lines = self.fixed_lines.filter(|&lines| lines > 1 && fit.nodes.len() == header)?;
            return Some((1, Some(Term::Number(lines as i128))));
        }
        let left = readers[0].lines_left();
        let is_fixed = fit.nodes.is_empty() && readers.iter().all(|it| it.lines_left() == left);
        let cost = match self.fixed_lines == Some(left) {
            true => 1,
            false => (readers.len() > 1).then_some(DOUBTFUL + 2)?,
        };
        (is_fixed && left > 1).then_some((cost, Some(Term::Number(left as i128))))
    }

    /// The ways to extend a fit by one line, or by a run of lines, each with its cost.
    fn steps(&self, fit: &Fit, readers: &[Scanner]) -> Vec<(Cost, Fit)> {
        let mut steps = Vec::new();
        let coming = self.clauses.get(fit.names.len()..).unwrap_or_default();
        let own = coming.first().map(|clause| fit.without_clashes(clause));
        if let Some((clause, _)) = &own {
            let names = clause.items.iter().filter_map(Item::name);
            let lost = names.filter(|name| !clause.is_incidental(name)).count();
            let is_counted = clause.line_count.is_some() || PHRASES.has("later-line", &clause.text);
            let cost = 1 + 3 * lost.min(2) + 2 * usize::from(is_counted);
            let mut next = fit.clone();
            next.names.push(Vec::new());
            next.is_doubtful |= lost > 0;
            steps.push((cost + usize::from(fit.cases.is_none()), next));
        }
        // Where the prose speaks of test cases, a sample with just one must not hide them.
        let mut cost_of_no_cases = 0;
        if let (None, [Node::Line(items)]) = (&fit.cases, &fit.nodes[..]) {
            let is_said = self.ending == Ending::Unsaid
                && self
                    .clauses
                    .iter()
                    .take(
                        2 + usize::from(self.clauses.get(1).is_some_and(|it| it.items.is_empty())),
                    )
                    .any(|clause| clause.mentions_cases);
            let count = Count::Times(Term::named(items[0].name().unwrap_or_default()), 1);
            let cost = if is_said { 0 } else { 5 + items.len() };
            cost_of_no_cases = 3 * usize::from(is_said && items.len() == 1);
            let is_doubtful = fit.is_doubtful || !is_said;
            steps.push((cost, Fit { cases: Some((1, count)), is_doubtful, ..fit.clone() }));
        }
        if let Some(count) = coming.first().and_then(Clause::groups).filter(|_| fit.cases.is_none())
            && count.names().iter().all(|name| fit.numbers().contains(&Term::named(name)))
        {
            let mut next =
                Fit { cases: Some((fit.nodes.len(), Count::Times(count, 1))), ..fit.clone() };
            steps.push((1, next.clone()));
            next.names.push(Vec::new());
            steps.extend(coming[0].items.is_empty().then_some((0, next)));
        }
        // After a few lines of their own, the others may go on as the prose says that they do.
        let is_header = fit.cases.is_none() && !fit.nodes.is_empty() && !coming.is_empty();
        for (_, count) in self.open_ends().filter(|(cost, _)| is_header && *cost == 0) {
            let cases = Some((fit.nodes.len(), count));
            steps.push((2, Fit { cases, ..fit.clone() }));
        }
        let unsaid = if self.clauses.is_empty() { 1 } else { 5 };
        let joined = coming.get(1).and_then(|next| own.as_ref()?.0.joined(next));
        let continued = coming.get(1).and_then(|next| coming[0].continued(next));
        let reusing = coming.first().and_then(|clause| fit.reusing(clause));
        // Each with how many clauses it uses up, and what that costs.
        let readings = [
            own.map(|own| (own, 1, 1)),
            reusing.map(|clause| (fit.without_clashes(&clause), 1, 1)),
            joined.map(|joined| (fit.without_clashes(&joined), 2, 3)),
            continued.map(|clause| {
                let is_new_line = PHRASES.has("of-a-line", &coming[1].text);
                (fit.without_clashes(&clause), 2, if is_new_line { DOUBTFUL } else { DOUBTFUL - 1 })
            }),
            (fit.unsaid < MOST_UNSAID).then(|| (Default::default(), 0, unsaid)),
        ];
        for ((clause, renamed), used, extra) in readings.iter().flatten() {
            let counts = self.counts(fit, clause.line_count.as_ref());
            let mut known = BTreeMap::new();
            for (count_cost, count) in
                counts.into_iter().chain(self.fixed_count(fit, clause, readers))
            {
                let has_room = |it: &Scanner| {
                    count.as_ref().is_none_or(|count| {
                        it.count(count).is_some_and(|count| count <= it.lines_left() + 1)
                    })
                };
                if !self.is_of_answers && !readers.iter().all(has_room) {
                    continue;
                }
                // A sample in which there are no such lines shows nothing of them.
                let has_line = |reader: &&Scanner| {
                    count.as_ref().is_none_or(|count| reader.count(count) > Some(0))
                };
                let rows = match readers.iter().filter(has_line).find_map(Scanner::next_line) {
                    Some(line) => known
                        .entry((line, count.is_some()))
                        .or_insert_with(|| self.rows(fit, clause, line, count.is_some()))
                        .clone(),
                    None if count.is_some() && count == clause.line_count => unseen_rows(clause),
                    None => continue,
                };
                for (row_cost, node, invented) in rows {
                    let node = repeated(count.clone(), node);
                    if !readers.iter().all(|reader| reader.could_read(&node)) {
                        continue;
                    }
                    let mut next = fit.clone();
                    next.nodes.push(node);
                    next.renamed.extend(renamed.iter().cloned());
                    next.names.extend(vec![names_in(&next.nodes[fit.nodes.len()..]); *used]);
                    next.unsaid += usize::from(*used == 0);
                    next.invented.extend(invented);
                    next.is_doubtful |= count_cost.max(row_cost).max(*extra) >= DOUBTFUL;
                    next.is_miscounted |= clause.line_count.is_some()
                        && count != clause.line_count
                        && matches!(count, Some(Term::Binary(..)));
                    steps.push((cost_of_no_cases + extra + count_cost + row_cost, next));
                }
            }
        }
        steps
    }
}
