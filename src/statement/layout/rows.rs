//! The ways in which the next line of the samples can be read, each with its cost.

use super::clause::Clause;
use super::fit::{Cost, DOUBTFUL, FRESH_NAMES, Fit, Search, line_items};
use super::scan::Scanner;
use super::tree::{Count, Item, Node};
use crate::statement::formula::Term;
use crate::statement::lang::PHRASES;

/// A line of more values than this is an array.
const WIDEST: usize = 8;
const FRESH_COUNTS: &str = "N M K Q P R";
const FRESH_TEXTS: &str = "s t u v w";

/// A way to read a line: its cost, its node, and the names that had to be invented for it.
type Row = (Cost, Node, Vec<String>);

fn is_text(token: &&str) -> bool {
    token.parse::<f64>().is_err()
}

impl Search<'_> {
    /// What may count lines or values, where the prose says `stated`. `None` is a single one.
    pub fn counts(&self, fit: &Fit, stated: Option<&Term>) -> Vec<(Cost, Option<Term>)> {
        // Within a test case, the number of those counts nothing, though a sample with one allows it.
        let of_cases = fit.cases.as_ref().and_then(|(_, count)| match count {
            Count::Times(count, _) => Some(count),
            _ => None,
        });
        let stated = stated.filter(|&it| Some(it) != of_cases);
        let other = if stated.is_some() { DOUBTFUL + 2 } else { 2 };
        let mut counts = vec![(if stated.is_some() { other } else { 0 }, None)];
        let numbers = fit.numbers();
        // After its block, a name stands for a list, so it cannot be a count.
        let is_single = |name: &String| name == "i" || numbers.contains(&Term::named(name));
        let usable = stated.filter(|count| count.names().iter().all(is_single));
        counts.extend(usable.map(|count| (0, Some(count.clone()))));
        // A block of so many lines may come several times over.
        let times =
            numbers.iter().take(3).filter(|it| Some(*it) != stated && Some(*it) != of_cases);
        let blocks = usable
            .into_iter()
            .flat_map(|size| times.clone().map(|it| size.clone().with('*', it.clone())));
        counts.extend(blocks.map(|count| (other + 1, Some(count))));
        let lengths = line_items(&fit.nodes).filter_map(array_length);
        let in_use = Vec::from_iter(fit.nodes.iter().filter_map(row_count).chain(lengths));
        for number in numbers.into_iter().take(6).rev().filter(|it| Some(it) != of_cases) {
            // Prefer a number that is not already the count of something else.
            let used = usize::from(in_use.contains(&&number));
            let near = [('-', 1, 2), ('+', 1, 4), ('*', 2, 4)];
            counts.extend(near.map(|(sign, by, cost)| {
                (other + cost, Some(number.clone().with(sign, Term::Number(by))))
            }));
            counts.push((other + used, Some(number)));
        }
        counts
    }

    /// Names for so many values of a line, with how ill they fit and those that had to be invented.
    fn named(
        &self,
        fit: &Fit,
        clause: &Clause,
        line: &[&str],
        count: usize,
        is_head: bool,
    ) -> (Cost, Vec<Item>, Vec<String>) {
        let mut given: Vec<&str> = clause.items.iter().filter_map(Item::name).collect();
        while given.len() > count
            && let Some(at) = given.iter().rposition(|name| clause.is_incidental(name))
        {
            given.remove(at);
        }
        let is_limited = |name: &&str| self.limited.contains(*name);
        if count > 1 && given.iter().copied().filter(is_limited).count() == count {
            given.retain(is_limited);
        }
        // In "a word and an integer p", the name is the number's.
        let numbers = line.iter().take(count).filter(|token| !is_text(token)).count();
        let are_of_numbers = numbers == given.len() && given.iter().all(is_limited);
        let is_placed = clause.places.len() == count
            && given.len() < count
            && clause.places.iter().flatten().count() == given.len();
        let (mut items, mut invented, mut names) = (Vec::new(), Vec::new(), given.iter());
        for at in 0..count {
            let stock = match line.get(at).is_some_and(is_text) {
                true => FRESH_TEXTS,
                false if is_head => FRESH_COUNTS,
                false => FRESH_NAMES,
            };
            let taken = || [items.clone(), self.variants.concat()].concat();
            let fresh = || fit.fresh(&taken(), self.clauses, stock);
            let is_unnamed = match is_placed {
                true => clause.places[at].is_none(),
                false => are_of_numbers && stock == FRESH_TEXTS,
            };
            let own = if is_unnamed { None } else { names.next() };
            let name = own.map_or_else(fresh, |name| (*name).to_owned());
            invented.extend(own.is_none().then(|| name.clone()));
            items.push(Item::Value(name));
        }
        let misfit = if given.is_empty() || is_placed || (are_of_numbers && count > numbers) {
            1
        } else if count > given.len() {
            DOUBTFUL
        } else {
            (given.len() - count).min(2)
        };
        (misfit, items, invented)
    }

    pub fn rows(&self, fit: &Fit, clause: &Clause, line: &[&str], repeats: bool) -> Vec<Row> {
        let given: Vec<&str> = clause.items.iter().filter_map(Item::name).collect();
        let meant = given.iter().filter(|name| !clause.is_incidental(name)).count();
        let is_head = fit.nodes.len() == fit.cases.as_ref().map_or(0, |cases| cases.0) && !repeats;
        let named = |count: usize| self.named(fit, clause, line, count, is_head);
        let listed = clause.items.iter().find_map(array_length);
        let stated = listed
            .or(clause.value_count.as_ref())
            .filter(|count| Some(*count) != clause.line_count.as_ref() || line.concat().len() > 1)
            .filter(|count| repeats || !count.names().iter().any(|name| name == "i"));
        let is_no_number = |word: &&str| word.len() > 3 || (word.len() > 1 && is_text(word));
        let fills_one_word = |count: &Term| matches!(line, [word] if is_no_number(word) && *count == Term::Number(word.len() as i128));
        let is_list = stated.is_some_and(|it| !it.names().is_empty() || fills_one_word(it));
        let is_grid = repeats && PHRASES.has("grid", &clause.text);
        let mut rows = Vec::new();
        let blank = Node::Line(vec![Item::Word(String::new())]);
        rows.extend(line.is_empty().then_some((0, blank, Vec::new())));
        if let Some(at) = clause.items.iter().rposition(|item| matches!(item, Item::Array(..))) {
            let lines =
                (at..clause.items.len()).map(|last| Node::Line(clause.items[..=last].to_vec()));
            rows.extend(lines.map(|line| (0, line, Vec::new())));
        }
        if (1..=WIDEST.max(meant)).contains(&line.len()) {
            let (misfit, items, invented) = named(line.len());
            // With no names and no number of values, a count that fits is no coincidence.
            let looks_listed = meant == 0
                && stated.is_none()
                && !clause.text.is_empty()
                && (if repeats { is_grid && line.len() > 1 } else { !is_head && line.len() > 2 });
            let is_column = repeats
                && line.len() == 1
                && stated == clause.line_count.as_ref()
                && !stated.is_some_and(fills_one_word)
                && !(line[0].len() > 1 && PHRASES.has("so-many-characters", &clause.text));
            let unnamed = line.len().saturating_sub(given.len());
            let unusual = unnamed.pow(2) / 5 + 2 * usize::from(looks_listed);
            let is_like_the_last = PHRASES.has("same-format", &clause.text)
                && matches!(fit.nodes.last(), Some(Node::Line(last)) if last.len() == line.len());
            let cost = if is_like_the_last {
                0
            } else {
                misfit + if is_list && !is_column { 3 } else { unusual }
            };
            rows.push((cost, Node::Line(items), invented));
        }
        let (misfit, one, invented) = named(1);
        let name = one[0].name().unwrap_or_default().to_owned();
        let alone = |cost: Cost, item: Item| (cost, Node::Line(vec![item]), invented.clone());
        if line.iter().any(is_text) && meant < 2 {
            let unsaid =
                if self.allows_spaces && !self.limited.contains(&name) { 2 } else { 2 * DOUBTFUL };
            let cost = if PHRASES.has("spaced", &clause.text) { 0 } else { unsaid };
            let is_preferred = cost == 0 && given.is_empty();
            let cost = cost + misfit - usize::from(is_preferred);
            rows.insert(0, alone(cost, Item::Rest(name.clone())));
        }
        if is_grid && stated.is_none() && matches!(line, [row] if row.len() > 1) {
            let square = clause.line_count.clone().filter(|count| count.names().is_empty());
            let is_wide = |count: &Term| Some(count) != clause.line_count.as_ref();
            let mut widths: Vec<Term> = fit.numbers().into_iter().chain(square).collect();
            widths.sort_by_key(|count| !is_wide(count));
            let glued = |width| alone(misfit.saturating_sub(1), Item::Glued(name.clone(), width));
            rows.splice(0..0, widths.into_iter().map(glued));
        }
        let mut counts = self.counts(fit, stated);
        let cost_of_fixed = if line.len() > WIDEST / 2 { 3 } else { 9 };
        counts.push((cost_of_fixed, Some(Term::Number(line.len() as i128))));
        if let Some(rows) = clause.line_count.clone().filter(|_| repeats && !is_list && name != "i")
        {
            // The rows of a triangle grow or shrink by one.
            let shrinking = rows.plus(1).with('-', Term::named("i"));
            counts.extend([Term::named("i"), shrinking].map(|count| (DOUBTFUL - 1, Some(count))));
        }
        for (cost, count) in counts.into_iter().filter_map(|(cost, count)| Some((cost, count?))) {
            if Some(&count) == stated && (is_list || is_grid) {
                rows.push(alone(misfit, Item::Glued(name.clone(), count.clone())));
            }
            let is_fixed = count.names().is_empty() && line.len() <= WIDEST / 2;
            let cost = cost + misfit + 2 * usize::from(is_fixed);
            rows.push(alone(cost, Item::Array(name.clone(), count, 1)));
        }
        // A count and its list on one line, perhaps with a value before or after.
        for (lead, width) in [(1, 2), (2, 3), (1, 3)].into_iter().filter(|it| line.len() >= it.0) {
            let (misfit, mut items, invented) = named(width);
            let [count, name] =
                [lead - 1, lead].map(|at| items[at].name().unwrap_or_default().to_owned());
            let (cost, count) = (misfit.min(2) + 2 + width - lead, Term::named(&count));
            // Pairs on one line can only be read as one list, which loses their bounds.
            for (extra, count) in [(0, count.clone()), (DOUBTFUL, count.with('*', Term::Number(2)))]
            {
                items[lead] = Item::Array(name.clone(), count, 1);
                rows.push((cost + extra, Node::Line(items.clone()), invented.clone()));
            }
        }
        if meant < 2 && !is_list && !line.is_empty() && !clause.text.is_empty() {
            let cost = if PHRASES.has("uncounted-values", &clause.text) { 1 } else { 4 * DOUBTFUL };
            rows.push(alone(cost + misfit, Item::Several(name)));
        }
        if repeats {
            // Kinds that the prose shows come first, and so win over a plain row of their width.
            let is_said = PHRASES.has("of-kinds", &clause.text) || clause.shows_kinds;
            let cost = 2 * usize::from(meant >= line.len() && !is_said);
            rows.splice(0..0, self.shown_kinds().map(|node| (cost, node, Vec::new())));
            let is_unsaid = !clause.text.is_empty() && !PHRASES.has("of-kinds", &clause.text);
            let cost = 2 * DOUBTFUL + 2 * usize::from(is_unsaid);
            rows.extend(self.kinds(fit).map(|(node, invented)| (cost, node, invented)));
        }
        rows
    }

    fn shown_kinds(&self) -> Option<Node> {
        // A word in quotes that takes no values and leads no line is only an example.
        let is_kind = |items: &&Vec<Item>| match &items[..] {
            [Item::Word(word)] if word.parse::<u8>().is_err() || word == "0" => {
                self.samples.iter().flatten().any(|line| line[..] == [word])
            }
            _ => true,
        };
        let shown: Vec<Vec<Item>> = self.variants.iter().filter(is_kind).cloned().collect();
        let has_values = shown.iter().any(|items| items.len() > 1);
        (shown.len() > 1 && has_values).then_some(Node::Either(shown))
    }

    /// Lines of several widths that their first words tell apart, as the samples end with.
    fn kinds(&self, fit: &Fit) -> Option<(Node, Vec<String>)> {
        let (mut lines, mut names): (Vec<Vec<Item>>, Vec<Item>) = Default::default();
        for sample in self.samples {
            let mut reader = Scanner::new(sample);
            reader.nodes(&fit.nodes)?;
            for line in sample.get(reader.at..)? {
                let lead = Item::Word((*line.first()?).to_owned());
                if lines.iter().all(|known| known[0] != lead) && line.len() <= WIDEST {
                    while names.len() + 1 < line.len() {
                        names.push(Item::Value(fit.fresh(&names, self.clauses, FRESH_NAMES)));
                    }
                    lines.push([&[lead], &names[..line.len() - 1]].concat());
                }
            }
        }
        // Among words, a number is no kind of query but the start of the next case.
        let is_word =
            |line: &Vec<Item>| matches!(&line[0], Item::Word(it) if it.parse::<i64>().is_err());
        if lines.iter().any(is_word) {
            lines.retain(is_word);
        }
        let invented = names.iter().filter_map(Item::name).map(str::to_owned).collect();
        // Single words that all differ are a list of words.
        let has_values = lines.iter().any(|line| line.len() > 1);
        let is_quantity =
            |line: &Vec<Item>| matches!(&line[0], Item::Word(it) if !is_word(line) && it.len() > 1);
        ((2..=WIDEST).contains(&lines.len()) && has_values && !lines.iter().any(is_quantity))
            .then_some((Node::Either(lines), invented))
    }
}

/// Lines that the first case of each sample lacks are taken as the prose has them.
pub fn unseen_rows(clause: &Clause) -> Vec<Row> {
    let widest = clause.items.len().min(WIDEST);
    let row = |width: usize| {
        let cost = 1 + usize::from(width != clause.declared.len());
        (cost, Node::Line(clause.items[..width].to_vec()), Vec::new())
    };
    (1..=widest).map(row).collect()
}

fn array_length(item: &Item) -> Option<&Term> {
    if let Item::Array(_, count, _) = item { Some(count) } else { None }
}

fn row_count(node: &Node) -> Option<&Term> {
    if let Node::Repeat(Count::Times(count, _), _) = node { Some(count) } else { None }
}
