//! Finds the lines of the input, and which of them each sentence of the prose is about.

use std::collections::BTreeSet;

use log::trace;

use super::clause::{Clause, Ending, clauses, clauses_of_output};
use super::fields::Fields;
use super::fit::{Fit, Search, reads_all, with_spacing_of};
use super::names::{bounded_in_order, limited};
use super::scan::{Lines, Scanner, split_lines};
use super::topic::{Sentence, Topic};
use super::tree::Item;
use super::tree::{self, Node, names_in};
use super::{block, gloss, kinds, roles};
use crate::diagnostic::{Diagnostic, Excerpt};
use crate::statement::document::{MOST_SENTENCES, Sample, Statement, sentences};
use crate::statement::lang::PHRASES;

/// Larger samples take no part in the search.
const LARGEST_SAMPLE_SEARCHED: usize = 20_000;

/// The layout of the input, with the prose that it came from.
#[derive(Default)]
pub struct Layout {
    pub nodes: Vec<Node>,
    pub prose: Vec<String>,
    pub clauses: Vec<Clause>,
    pub fit: Fit,
}

impl Layout {
    /// From an input block that reads the samples, or else from the prose.
    pub fn find(
        statement: &Statement,
        samples: &[Sample],
        lines: &[Lines],
    ) -> Result<Self, Diagnostic> {
        if !samples.is_empty() && lines.iter().all(Vec::is_empty) {
            let help = "a problem with no input needs no format; `caseforge test` runs its sample";
            return Err(Diagnostic::new("every sample's input is empty").help(help.to_owned()));
        }
        let (blocks, around) = block::split(&statement.input);
        let variants = [&statement.input, &statement.story].map(|text| kinds::lines_in(text));
        let fits = |nodes: &[Node]| reads_all(nodes, lines);
        let of_block = |kinds: &Vec<_>| with_spacing_of(&block::read(&blocks, kinds)?, &fits);
        if let Some(nodes) = variants.iter().find_map(of_block) {
            trace!("the layout is that of the input block");
            return Ok(Self { nodes, prose: sentences(&around), ..Self::default() });
        }
        let prose = kinds::joined(sentences(&statement.input));
        let whole = format!("{}\n{}", statement.input, statement.constraints);
        let bounded = bounded_in_order(&whole);
        let opening = &prose[..prose.len().min(MOST_SENTENCES)];
        let mut clauses = clauses(opening, &bounded.iter().cloned().collect());
        clauses.retain(|clause| !clause.sentences.is_empty());
        let smallest = (0..samples.len()).min_by_key(|&at| samples[at].input.len());
        let is_searched = |&at: &usize| {
            Some(at) == smallest || samples[at].input.len() <= LARGEST_SAMPLE_SEARCHED
        };
        let searched: Vec<usize> = (0..samples.len()).filter(is_searched).collect();
        let search = Search {
            clauses: &clauses,
            variants: variants.iter().find(|lines| lines.len() > 1).map_or(&[], Vec::as_slice),
            ending: Ending::of(&statement.input, &clauses),
            fixed_lines: fixed_lines(&statement.input),
            limited: limited(&whole),
            allows_spaces: PHRASES.has("spaced", &whole),
            samples: &Vec::from_iter(searched.iter().map(|&at| lines[at].clone())),
            is_of_answers: false,
        };
        let mut fit = match searched.first() {
            None => Fit::of_prose(&clauses),
            Some(&first) => (search.best().or_else(|_| Search { clauses: &[], ..search }.best()))
                .map_err(|line| unexplained(&samples[first], line))?,
        };
        for (clause, names) in clauses.iter().zip(&fit.names) {
            trace!("the line [{}] is laid out by: {}", names.join(" "), clause.text);
        }
        fit.is_doubtful |= fit.names.is_empty();
        let mut nodes = fit.tree();
        adopt_names(&mut nodes, &mut fit, &bounded);
        if nodes.is_empty() {
            let help =
                "give samples with --samples DIR, or paste the statement with its Input section";
            return Err(Diagnostic::new("found neither samples nor a description of the input")
                .help(help.to_owned()));
        }
        Ok(Self { nodes, prose, clauses, fit })
    }

    /// The layout of what is printed, from a block or else from the prose. It starts with `head`, a
    /// line of the input's names, as each of the `openings` of the answers does.
    pub fn of_answers(
        prose: &[String],
        head: Node,
        openings: &[Lines],
        fits: &dyn Fn(&[Node]) -> bool,
    ) -> Option<Self> {
        let given = names_in(std::slice::from_ref(&head));
        let (blocks, around) = block::split(&prose.join("\n"));
        if let Some(shown) = block::read(&blocks, &[]).filter(|_| blocks.len() == 1) {
            names_in(&shown).iter().all(|name| !given.contains(name)).then_some(())?;
            let nodes = with_spacing_of(&[vec![head], shown].concat(), fits)?;
            return Some(Self { nodes, prose: sentences(&around), ..Self::default() });
        }
        let whole = prose.join("\n");
        let bounded = bounded_in_order(&whole).into_iter().collect();
        let mut clauses = clauses_of_output(prose, &bounded, given.into_iter().collect());
        clauses.retain(|clause| !clause.sentences.is_empty());
        let is_searched = |lines: &&Lines| lines.concat().len() <= LARGEST_SAMPLE_SEARCHED;
        let samples = &Vec::from_iter(openings.iter().filter(is_searched).cloned());
        (!samples.is_empty() && !clauses.is_empty()).then_some(())?;
        let (clauses_read, limited) = (&clauses, limited(&whole));
        let search = Search {
            clauses: clauses_read,
            limited,
            samples,
            is_of_answers: true,
            ..Search::default()
        };
        let fit =
            search.best_from(vec![(0, Fit { nodes: vec![head], ..Fit::default() })], fits).ok()?;
        for (clause, names) in clauses.iter().zip(&fit.names) {
            trace!("output: the line [{}] is laid out by: {}", names.join(" "), clause.text);
        }
        Some(Self { nodes: fit.tree(), prose: prose.to_vec(), clauses, fit })
    }

    /// How many of a sample's lines the input section describes, if they fit it.
    pub fn lines_described(statement: &Statement, lines: &[String]) -> Option<usize> {
        let (layout, text) = (Self::find(statement, &[], &[]).ok()?, lines.join("\n"));
        let tokens = split_lines(&text);
        let mut scanner = Scanner::new(&tokens);
        scanner.nodes(&layout.nodes).map(|()| scanner.at.min(lines.len()))
    }

    /// Where one name stands for two things, makes each sentence say which it means. One in the
    /// list of constraints is about both, unless only one of them takes a subscript.
    pub fn rename(&mut self, listed: &mut Vec<String>, fields: &Fields) {
        let renamed: Vec<&(String, String)> =
            self.fit.renamed.iter().filter(|(_, new)| fields.get(new).is_some()).collect();
        let with = |text: &str, names: &[&(String, String)], subscripted: bool| -> String {
            let word = |found: &regex::Captures| {
                let is_meant = subscripted || found[2].is_empty();
                let name = names.iter().find(|(old, _)| *old == found[1] && is_meant);
                name.map_or(found[0].to_owned(), |(_, new)| format!("{new}{}", &found[2]))
            };
            regex::regex!(r"(?-u:\b)([A-Za-z]+)(_|(?-u:\b))").replace_all(text, word).into()
        };
        for (clause, names) in self.clauses.iter().zip(&self.fit.names) {
            let own: Vec<_> =
                renamed.iter().copied().filter(|(_, new)| names.contains(new)).collect();
            for &(at, _) in &clause.sentences {
                self.prose[at] = with(&self.prose[at], &own, true);
            }
        }
        let is_array = |it: &&(String, String)| fields.get(&it.0).is_some_and(|it| it.is_array);
        let (of_arrays, of_values): (Vec<_>, Vec<_>) = renamed.iter().copied().partition(is_array);
        listed.iter_mut().for_each(|text| *text = with(text, &of_arrays, false));
        let copies = listed.iter().map(|text| with(text, &of_values, true));
        listed.extend(Vec::from_iter(copies.filter(|copy| !listed.contains(copy))));
    }

    /// Writes `h_i` for `h_(d_i)`, where that is the only way in which the prose names the value
    /// that stands beside `d_i`: "the day d_i and the height h_(d_i) on that day".
    pub fn flatten_subscripts(&mut self, fields: &Fields) {
        let whole = self.prose.join(" ");
        let plain = regex::regex!(r"(?-u:\b)([A-Za-z]+)_[a-z0-9]").captures_iter(&whole);
        let plainly_named = BTreeSet::from_iter(plain.map(|it| it.extract::<1>().1[0]));
        let line_of = |name: &str| fields.get(name).filter(|it| !it.is_array).map(|it| it.line);
        let flattened = |found: &regex::Captures| {
            let (written, [name, key, row]) = found.extract();
            let is_beside = line_of(name).is_some() && line_of(name) == line_of(key);
            match is_beside && !plainly_named.contains(name) {
                true => format!("{name}_{row}"),
                false => written.to_owned(),
            }
        };
        let nested = regex::regex!(r"(?-u:\b)([A-Za-z]+)_\(([A-Za-z]+)_([a-z])\)");
        self.prose.iter_mut().for_each(|it| *it = nested.replace_all(it, flattened).into());
    }

    /// Finds a list of parents by its name. One that leaves out the root is made to start at 2.
    pub fn number_parents(&mut self) -> Option<String> {
        let mut lines = self.clauses.iter().zip(&self.fit.names);
        let (_, names) = lines
            .find(|(clause, names)| names.len() == 1 && PHRASES.has("parent", &clause.text))?;
        tree::start_short_list_at_two(&mut self.nodes, &names[0]);
        Some(names[0].clone())
    }

    /// Whether the input is several test cases.
    pub fn has_cases(&self, statement: &Statement) -> bool {
        let is_said = [&statement.input, &statement.constraints, &statement.story]
            .iter()
            .any(|it| PHRASES.has("cases", it));
        let is_counted =
            matches!(&self.nodes[..], [Node::Line(items), Node::Repeat(..)] if items.len() == 1);
        self.fit.cases.as_ref().is_some_and(|(header, _)| *header <= 1) || (is_said && is_counted)
    }

    pub fn topics(&self) -> Vec<Topic> {
        let topic = |(clause, names): (&Clause, &Vec<String>)| {
            let (mut nouns, mut roles) = (clause.nouns.clone(), vec![BTreeSet::new(); names.len()]);
            for &(place, start) in clause.sentences.iter().filter(|_| names.len() > 1) {
                let text = self.prose[place].get(start..).unwrap_or_default();
                let lays_out = PHRASES.has("row", text) && !PHRASES.has("bounding", text);
                let is_first = place == clause.sentences[0].0;
                let found = roles::of(text, names, lays_out || is_first);
                nouns.extend(found.iter().flatten().map(|noun| (place, noun.clone())));
                roles.iter_mut().zip(found).for_each(|(role, more)| role.extend(more));
            }
            let glosses = gloss::of_line(&clause.text, &spoken(names, &self.fit));
            for (name, gloss) in
                names.iter().zip(&glosses).filter_map(|it| Some((it.0, it.1.first()?)))
            {
                trace!(
                    "{name} is called: {} {}",
                    gloss.phrase.modifiers.join(" "),
                    gloss.phrase.head
                );
            }
            let (prose, legend) = (gloss::laying_out(&clause.text), gloss::legend(&clause.text));
            Topic { names: names.clone(), nouns, roles, glosses, prose, legend }
        };
        self.clauses.iter().zip(&self.fit.names).map(topic).collect()
    }

    pub fn sentences<'a>(&'a self, topics: &'a [Topic]) -> impl Iterator<Item = Sentence<'a>> {
        self.prose.iter().enumerate().map(move |(place, text)| {
            let turn = |(clause, topic): (&Clause, &'a Topic)| {
                Some((clause.sentences.iter().find(|(own, _)| *own == place)?.1, topic))
            };
            let turns: Vec<_> = self.clauses.iter().zip(topics).filter_map(turn).collect();
            let has = |sets: &[&str]| sets.iter().any(|set| PHRASES.has(set, text));
            let has_topic = turns.iter().any(|(_, topic)| !topic.names.is_empty());
            let is_explanation = has(&["if-value"]) && !has(&["of-a-line"]);
            let opens_line =
                has_topic && !is_explanation && has(&["line", "line-count", "line-span"]);
            let goes_on = has(&["value-count", "row"]) && !has(&["only-constraining"]);
            let is_layout = opens_line || (has_topic && goes_on);
            Sentence { text, place, topics, turns, is_layout, opens_line }
        })
    }
}

/// The names as the prose has them. One that was made up is there only by chance.
fn spoken(names: &[String], fit: &Fit) -> Vec<String> {
    let spoken = |name: &String| match fit.renamed.iter().find(|it| it.1 == *name) {
        _ if fit.invented.contains(name) => String::new(),
        renamed => renamed.map_or(name, |it| &it.0).clone(),
    };
    names.iter().map(spoken).collect()
}

fn fixed_lines(prose: &str) -> Option<usize> {
    let counts = PHRASES.captures("fixed-lines", prose);
    let number = |found: regex::Captures| PHRASES.number(&found[1]).or(found[1].parse().ok());
    counts.filter_map(number).max()?.try_into().ok()
}

/// Names the unnamed values, in order, after the names that the prose bounds but no line has. It
/// does so only if there are equally many of each.
fn adopt_names(nodes: &mut [Node], fit: &mut Fit, bounded: &[String]) {
    let taken = names_in(nodes);
    let mut orphans: Vec<String> = Vec::new();
    for name in bounded {
        let bare = name.split('_').next().unwrap_or_default().to_owned();
        let is_taken = |it: &String| {
            !fit.invented.contains(it) && it.to_lowercase().starts_with(&bare.to_lowercase())
        };
        let is_new = !taken.iter().any(is_taken) && !orphans.contains(&bare);
        orphans.extend((is_new && name != "i" && name != "j").then_some(bare));
    }
    let is_free = |name: &String| !taken.contains(name) || fit.invented.contains(name);
    // A text whose length the layout gives has no bounds to take.
    let is_measured =
        |item: &&mut Item| matches!(item, Item::Glued(name, _) if fit.invented.contains(name));
    if tree::items_mut(nodes).iter().any(is_measured)
        || orphans.is_empty()
        || orphans.len() != fit.invented.len()
        || !orphans.iter().all(is_free)
    {
        return;
    }
    fit.is_doubtful |= orphans.len() > 1;
    // Rename through temporary names: one value's invented name may be another's real one.
    let invented = std::mem::take(&mut fit.invented);
    let aside: Vec<String> = invented.iter().map(|name| format!("{name}'")).collect();
    for (old, new) in invented.iter().zip(&aside).chain(aside.iter().zip(&orphans)) {
        tree::rename(nodes, old, new);
        let named = fit.names.iter_mut().flatten();
        named.filter(|name| *name == old).for_each(|name| name.clone_from(new));
    }
}

fn unexplained(sample: &Sample, line: usize) -> Diagnostic {
    let lines: Vec<&str> = sample.input.split_inclusive('\n').collect();
    let at = line.clamp(1, lines.len().max(1)) - 1;
    let start: usize = lines[..at].iter().map(|line| line.len()).sum();
    let span = start..start + lines.get(at).map_or(0, |line| line.trim_end().len());
    let place = format!("line {} of {}", at + 1, sample.origin);
    Diagnostic::new(format!("no layout explains every sample; the best one stops at {place}"))
        .at(Excerpt::in_text(&sample.origin, &sample.input, span, ""))
        .help("write this format by hand; the manual's tutorial shows how".to_owned())
}
