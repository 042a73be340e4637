//! Finds the lines of an input from tests alone.

use crate::statement::facts::Fact;
use crate::statement::formula::Term;
use crate::statement::layout::{Count, Item, Lines, Node, Search, reads_all};

/// The search starts from tests with about so many tokens in all. The more it has to read, the
/// fewer layouts it can try.
const TOKENS_SEARCHED: [usize; 2] = [5000, 300];
/// How often a test that the layout misreads joins them, and how many tokens it may have.
const RETRIES: usize = 5;
const LARGEST_RETRIED: usize = 60_000;
/// Free text comes after at most so many lines of numbers.
const MOST_HEADS: usize = 2;
const HEAD_NAMES: [&str; 8] = ["N", "M", "K", "Q", "P", "R", "X", "Y"];
/// The most rows that a format has by default, where nothing counts them.
const USUAL_UNCOUNTED: usize = 100;

/// The layout that reads the most tests, and at least the first.
pub fn layout(tests: &[Lines]) -> Option<Vec<Node>> {
    let searches = TOKENS_SEARCHED.into_iter().filter_map(|tokens| searched(tests, tokens));
    let mut best: Option<(usize, Vec<Node>)> = None;
    for nodes in searches {
        let count = tests.iter().filter(|lines| reads(&nodes, lines)).count();
        if count == tests.len() {
            return Some(nodes);
        } else if best.as_ref().is_none_or(|best| count > best.0) {
            best = Some((count, nodes));
        }
    }
    let free = of_free_lines(tests).into_iter().find(|nodes| reads_all(nodes, tests));
    free.or(best.map(|(_, nodes)| nodes))
}

/// Room for the rows and the values that nothing counts.
pub fn room(tests: &[Lines]) -> Vec<Fact> {
    let rows = tests.iter().map(Vec::len).fold(USUAL_UNCOUNTED, usize::max);
    let values = tests.iter().flatten().map(Vec::len).fold(USUAL_UNCOUNTED, usize::max);
    vec![Fact::MostCases(Term::Number(rows as i128)), Fact::ValueCount(format!("1..{values}"))]
}

pub fn reads(nodes: &[Node], test: &Lines) -> bool {
    reads_all(nodes, std::slice::from_ref(test))
}

fn token_count(test: &Lines) -> usize {
    test.iter().map(Vec::len).sum()
}

fn searched(tests: &[Lines], most_tokens: usize) -> Option<Vec<Node>> {
    let (mut samples, mut size) = (Vec::new(), 0);
    for test in tests {
        if samples.is_empty() || size + token_count(test) <= most_tokens {
            size += token_count(test);
            samples.push(test.clone());
        }
    }
    let best = |samples: &[Lines]| {
        let search = Search { samples, ..Search::default() };
        (!samples.is_empty()).then(|| search.best().ok())?.map(|fit| fit.tree())
    };
    let mut nodes = best(&samples)?;
    for _ in 0..RETRIES {
        let is_misread =
            |test: &&Lines| token_count(test) <= LARGEST_RETRIED && !reads(&nodes, test);
        let Some(misread) = tests.iter().find(is_misread) else { break };
        samples.push(misread.clone());
        let Some(better) = best(&samples) else { break };
        nodes = better;
    }
    Some(nodes)
}

/// Layouts in which a few lines of numbers are followed by lines of any length, the most exact
/// first. Lines of numbers must be counted, or else any input would fit.
fn of_free_lines(tests: &[Lines]) -> Vec<Vec<Node>> {
    let is_text = |line: &Vec<&str>| line.iter().any(|token| token.parse::<f64>().is_err());
    let has_text = tests.iter().flatten().any(is_text);
    let item = if has_text { Item::Rest("s".to_owned()) } else { Item::Several("a".to_owned()) };
    let (line, mut names) = (vec![Node::Line(vec![item])], HEAD_NAMES.into_iter());
    let (mut head, mut counts, mut layouts) = (Vec::new(), Vec::new(), Vec::new());
    for at in 0..=MOST_HEADS {
        let counted = counts.iter().map(|count: &Term| Count::Times(count.clone(), 1));
        let rows = counted.chain(has_text.then_some(Count::UntilEnd));
        let bodies = rows.map(|count| vec![Node::Repeat(count, line.clone())]);
        let bodies = std::iter::once(line.clone()).chain(bodies);
        layouts.splice(0..0, bodies.map(|body| [head.clone(), body].concat()));
        let width_of = |test: &Lines| test.get(at).filter(|line| !is_text(line)).map(Vec::len);
        let width = tests.first().and_then(width_of).filter(|it| (1..=names.len()).contains(it));
        let Some(width) = width.filter(|_| tests.iter().all(|test| width_of(test) == width)) else {
            break;
        };
        let own = Vec::from_iter(names.by_ref().take(width));
        counts.extend(own.iter().map(|name| Term::named(name)));
        head.push(Node::Line(own.into_iter().map(|name| Item::Value(name.to_owned())).collect()));
    }
    layouts
}

#[cfg(test)]
mod tests {
    use crate::statement::from_tests::{Observed, layout_of};

    #[test]
    fn lines_of_text_and_ragged_rows_have_a_shape() {
        let diary = "it rained\n".repeat(150) + "and then it did not, 2 days on\n";
        for (tests, layout) in [
            (&["7\n", "12 up and over\n", "3 down\n"][..], "s"),
            (&["calm\n", "a b\nc d e\n", &diary], "repeat 1..151 until eof / s"),
            (&["1\n42\n", "2\nno. 7 is next\n1 2 3\n", "3\nx\n5\ny z\n"], "N / repeat N / s"),
            (&["1\n9 8\n", "3\n7\n7 6 7 7\n1 9 9\n"], "N / repeat N / a[1..100 until eol]"),
        ] {
            let observed = Observed::of(tests).unwrap();
            assert_eq!(observed.tests.len(), tests.len());
            assert_eq!(layout_of(&observed.format().unwrap()), layout);
        }
    }
}
