//! Rules for the witnesses that many problems share, such as a route or a topological order.
//!
//! A story can ask for one in endless ways, so a word of the statement only suggests the kind, and
//! the samples' answers must keep its rules. That is no proof, so each rule is marked as a guess.

use std::cmp::Reverse;

use crate::statement::document::Statement;
use crate::statement::facts::{ConstraintKind, Fact, Placement};
use crate::statement::lang::PHRASES;
use crate::statement::layout::{Field, Fields};

/// What an output format reads, by name.
pub struct Printed {
    /// The single numbers before the witness, such as a cost and a count.
    pub head: Vec<String>,
    pub body: Body,
    /// The body's count, if its lines give one.
    pub length: Option<String>,
    /// What is sure already, and need not be guessed.
    pub facts: Vec<Fact>,
}

pub fn same(name: &str) -> Fact {
    Fact::constraint(format!("same({name})"), &[name], Placement::Row)
}

pub enum Body {
    /// Nothing follows the head.
    Nothing,
    Numbers(String),
    /// Rows of two numbers.
    Pairs([String; 2]),
    Text(String),
    /// Any tokens, of which there may be none.
    Tokens(String),
}

/// Ways to state one rule, of which the first that the samples keep is taken.
type Rule = Vec<String>;

struct Kind {
    /// What the witness is taken for, in the words of the mark.
    name: &'static str,
    /// The set of wordings that suggests it.
    cue: &'static str,
    /// The first rule is what makes the kind, and each other is taken if it can be.
    rules: fn(&Task) -> Option<Vec<Rule>>,
}

/// The more a kind says, the earlier it is tried.
const KINDS: [Kind; 11] = [
    Kind { name: "a set in any order", cue: "of-any-order", rules: any_order },
    Kind { name: "a route", cue: "of-a-route", rules: route },
    Kind { name: "a topological order", cue: "of-precedence", rules: topological_order },
    Kind { name: "a colouring", cue: "of-colours", rules: colouring },
    Kind { name: "a spanning tree", cue: "of-chosen-edges", rules: spanning_tree },
    Kind { name: "a common subsequence", cue: "of-subsequences", rules: common_subsequence },
    Kind { name: "a subsequence", cue: "of-subsequences", rules: monotone_subsequence },
    Kind { name: "a choice with a given sum", cue: "of-a-sum", rules: given_sum },
    Kind { name: "swaps that sort", cue: "of-swaps", rules: sorting_swaps },
    Kind { name: "a rearrangement", cue: "of-rearranging", rules: rearrangement },
    Kind { name: "a permutation", cue: "printed-permutation", rules: permutation },
];

pub struct Task<'a> {
    pub statement: &'a Statement,
    /// The input's names, as one case sees them.
    pub input: &'a Fields,
    pub is_directed: bool,
    /// Whether the samples' answers are plain lists, and not rows of several values.
    pub has_plain_lists: bool,
    pub printed: &'a Printed,
}

/// The lines of the kind's rules, if `accepts` takes the first.
fn rules_of(kind: &Kind, task: &Task, accepts: &dyn Fn(&str) -> bool) -> Option<String> {
    let mut text = String::new();
    for rule in (kind.rules)(task)? {
        let marked = |way: &String| match text.is_empty() {
            true => format!("{way}  # guessed: {}\n", kind.name),
            false => format!("{text}{way}  # guessed\n"),
        };
        match rule.iter().map(marked).find(|it| accepts(it)) {
            Some(longer) => text = longer,
            None if text.is_empty() => return None,
            None => {}
        }
    }
    Some(text)
}

pub struct Guess {
    pub kind: &'static str,
    /// The place of the task that it is for.
    pub task: usize,
    pub rules: String,
}

/// The first kind that fits a task. Of several tasks, it takes the one that keeps the most rules.
pub fn guess(tasks: &[Task], accepts: impl Fn(usize, &str) -> bool) -> Option<Guess> {
    KINDS.iter().filter(|kind| tasks.first().is_some_and(|it| it.says(kind.cue))).find_map(|kind| {
        let guesses = tasks.iter().enumerate().filter_map(|(at, task)| {
            let rules = rules_of(kind, task, &|rules| accepts(at, rules))?;
            Some(Guess { kind: kind.name, task: at, rules })
        });
        guesses.min_by_key(|it| Reverse(it.rules.matches("# guessed").count()))
    })
}

struct Graph<'a> {
    vertices: &'a str,
    edges: String,
    ends: [&'a str; 2],
    weight: Option<&'a str>,
}

impl Task<'_> {
    fn says(&self, cue: &str) -> bool {
        let Statement { story, input, output, .. } = self.statement;
        [story, input, output].iter().any(|section| PHRASES.has(cue, section))
    }

    fn lists(&self) -> impl Iterator<Item = &Field> {
        self.input.0.iter().filter(|it| !it.is_single())
    }

    /// The single numbers of the input that count nothing, such as a target.
    fn parameters(&self) -> impl Iterator<Item = &str> {
        let is_one = |it: &&Field| it.is_single() && !it.is_count && !it.is_text;
        self.input.0.iter().filter(is_one).map(|it| &*it.name)
    }

    fn texts(&self) -> impl Iterator<Item = &str> {
        self.input.0.iter().filter(|it| it.is_text && it.is_single()).map(|it| &*it.name)
    }

    /// The input's one list of numbers, and its length.
    fn sequence(&self) -> Option<(&str, String)> {
        let [list] = self.lists().collect::<Vec<_>>()[..] else { return None };
        let length = list.length.as_ref().or(list.rows.as_ref()).filter(|_| !list.is_text)?;
        Some((&list.name, length.to_string()))
    }

    fn graph(&self) -> Option<Graph<'_>> {
        let [from, to] = self.input.edge_ends()?;
        let weight = self
            .lists()
            .find(|it| it.line == to.line && ![from, to].iter().any(|end| end.name == it.name));
        Some(Graph {
            vertices: &self.input.bounding_count(to)?.name,
            edges: from.rows.as_ref()?.to_string(),
            ends: [&from.name, &to.name],
            weight: weight.map(|it| &*it.name),
        })
    }

    fn numbers(&self) -> Option<&str> {
        if let Body::Numbers(list) = &self.printed.body { Some(list) } else { None }
    }

    /// The same, where nothing comes before them.
    fn bare_numbers(&self) -> Option<&str> {
        self.numbers().filter(|_| self.printed.head.is_empty())
    }

    fn has_sure(&self, kind: ConstraintKind) -> bool {
        let mut constraints = self.printed.facts.iter().filter_map(Fact::as_constraint);
        constraints.any(|it| it.parts.contains(&kind))
    }

    /// The start of a rule for a list that has so many values.
    fn where_length(&self, list: &str, count: &str) -> String {
        match self.printed.length.as_deref() == Some(count) {
            true => "where".to_owned(),
            false => format!("where len({list}) == {count},"),
        }
    }

    /// That the last number of the head counts the witness.
    fn count_rule(&self, length: &str) -> Rule {
        let count = self.printed.head.last().filter(|_| self.printed.length.is_none());
        Vec::from_iter(count.map(|count| format!("where {count} == {length}")))
    }

    /// That the first number of the head is a best value.
    fn best_rule(&self) -> Rule {
        let has_best = self.says("of-the-best") && !self.says("no-optimum");
        let best = self.printed.head.first().filter(|_| has_best).map(|it| same(it));
        let best = best.filter(|it| !self.printed.facts.contains(it));
        Vec::from_iter(best.map(|it| format!("where {it}")))
    }
}

/// A statement that frees the order and nothing else has one set of values.
fn any_order(task: &Task) -> Option<Vec<Rule>> {
    let Statement { story, output, notes, .. } = task.statement;
    // Any row of the set would pass for two numbers before it.
    (PHRASES.has("of-any-order", output) && task.printed.head.len() < 2).then_some(())?;
    let is_freer = |section: &&String| {
        let rest = PHRASES.without("of-any-order", section);
        ["print-any", "several-exist", "any-in-output"].iter().any(|it| PHRASES.has(it, &rest))
    };
    // What is chosen to be the best may be chosen in several ways.
    if [story, output, notes].iter().any(is_freer) || task.says("of-the-best") {
        return None;
    }
    let (values, first) = match &task.printed.body {
        Body::Numbers(list) | Body::Tokens(list) if task.has_plain_lists => (list.clone(), list),
        Body::Pairs(both) if !task.has_plain_lists => (both.join(", "), &both[0]),
        _ => return None,
    };
    let head = String::from_iter(task.printed.head.iter().map(|it| format!("same({it}), ")));
    let set = vec![format!("where {head}same(sort({values}))")];
    Some(vec![set, task.count_rule(&format!("len({first})"))])
}

/// A few numbers are often neighbours by chance, so a route must also have the usual ends.
fn route(task: &Task) -> Option<Vec<Rule>> {
    let (Graph { vertices: n, edges: m, ends: [u, v], .. }, p) = (task.graph()?, task.numbers()?);
    let step = format!("for i in 2..len({p}) : ({p}[i-1], {p}[i]) in ({u}, {v})");
    let mut steps = vec![format!(", {step}"), format!(", {step} | ({v}, {u})")];
    if task.has_sure(ConstraintKind::Neighbour) {
        // With sure steps and sure ends, nothing is left to guess.
        (!task.has_sure(ConstraintKind::Limit)).then_some(())?;
        steps = vec![String::new()];
    } else if !task.is_directed {
        steps.remove(0);
    }
    let places = Vec::from_iter(task.parameters().filter(|it| *it != n).chain(["1", n]));
    let (last, fewest) = (format!("{p}[len({p})]"), if task.is_directed { 2 } else { 4 });
    let open = places.windows(2).map(|it| format!("{p}[1] == {}, {last} == {}", it[0], it[1]));
    let ends = open.chain([format!("{p}[1] == {last}, len({p}) >= {fewest}")]);
    let routes = ends.flat_map(|ends| steps.iter().map(move |it| format!("where {ends}{it}")));
    let every = [
        ("of-every-edge", format!("where len({p}) == {m} + 1")),
        ("of-every-vertex", format!("where covers({p}, 1, {n})")),
    ];
    let every = every.into_iter().filter(|(cue, _)| task.says(cue)).map(|(_, rule)| rule);
    Some(vec![
        routes.collect(),
        every.collect(),
        task.count_rule(&format!("len({p})")),
        task.best_rule(),
    ])
}

fn topological_order(task: &Task) -> Option<Vec<Rule>> {
    let (Graph { vertices: n, ends: [u, v], .. }, p) = (task.graph()?, task.bare_numbers()?);
    // Any story may say "before", but the input section says it of a row.
    (PHRASES.has("of-precedence", &task.statement.input) || task.says("topological"))
        .then_some(())?;
    let start = task.where_length(p, n);
    let order = |sign| format!("{start} permutation({p}), index({p}, {u}) {sign} index({p}, {v})");
    Some(vec![vec![order('<'), order('>')]])
}

fn colouring(task: &Task) -> Option<Vec<Rule>> {
    let Graph { vertices: n, ends: [u, v], .. } = task.graph()?;
    let (Body::Numbers(c) | Body::Text(c)) = &task.printed.body else { return None };
    let proper = format!("{} {c}[{u}] != {c}[{v}]", task.where_length(c, n));
    let colours = match &task.printed.head[..] {
        [] if task.says("of-two-colours") => {
            vec![format!("where {c} in 1..2"), format!("where {c} in 0..1")]
        }
        [count] => vec![format!("where {c} >= 1, max({c}) == {count}")],
        _ => Vec::new(),
    };
    Some(vec![vec![proper], colours, task.best_rule()])
}

fn spanning_tree(task: &Task) -> Option<Vec<Rule>> {
    let (Graph { ends: [u, v], weight, .. }, e) = (task.graph()?, task.numbers()?);
    let lightest = weight.filter(|_| task.says("of-a-light-tree"));
    let lightest = lightest.map(|w| format!("where best(min, sum({w}[{e}]))"));
    Some(vec![vec![format!("where tree({u}[{e}], {v}[{e}])")], lightest.into_iter().collect()])
}

fn common_subsequence(task: &Task) -> Option<Vec<Rule>> {
    let texts = Vec::from_iter(task.texts());
    let (t, length) = match &task.printed.body {
        Body::Text(t) => (t, format!("len({t})")),
        Body::Tokens(t) => (t, format!("sum(len({t}))")),
        _ => return None,
    };
    (texts.len() > 1).then_some(())?;
    let within = texts.iter().map(|it| format!("subsequence({t}, {it})"));
    let longest = task.printed.head.is_empty() && task.says("of-the-best");
    let longest = Vec::from_iter(longest.then(|| format!("where best(max, {length})")));
    Some(vec![
        vec![format!("where {}", within.collect::<Vec<_>>().join(", "))],
        task.count_rule(&length),
        task.best_rule(),
        longest,
    ])
}

/// It is printed as its values or as their indices.
fn monotone_subsequence(task: &Task) -> Option<Vec<Rule>> {
    let ((a, n), b) = (task.sequence()?, task.numbers()?);
    let of_values = format!(
        "let matched = 0\nrepeat i in 1..{n}\n  if matched < len({b}) and {a}[i] == {b}[matched + 1]\n    set matched = matched + 1\nwhere matched == len({b})"
    );
    let orders =
        [("of-rising", ["increasing", "sorted"]), ("of-falling", ["decreasing", "nonincreasing"])];
    let orders = orders.iter().filter(|it| task.says(it.0));
    let orders = orders.map(|(_, both)| both[usize::from(task.says("of-ties"))]);
    let ways = orders.flat_map(|order| {
        [format!("{of_values}, {order}({b})"), format!("where increasing({b}), {order}({a}[{b}])")]
    });
    Some(vec![ways.collect(), task.count_rule(&format!("len({b})")), task.best_rule()])
}

fn given_sum(task: &Task) -> Option<Vec<Rule>> {
    let ((a, _), head) = (task.sequence()?, &task.printed.head);
    let (sum, count) = match &task.printed.body {
        Body::Numbers(p) => {
            (format!("distinct({p}), sum({a}[{p}])"), task.count_rule(&format!("len({p})")))
        }
        Body::Nothing if head.len() > 1 => {
            let pairs = head.iter().enumerate().flat_map(|(at, one)| {
                head[at + 1..].iter().map(move |other| format!("{one} != {other}, "))
            });
            let terms = Vec::from_iter(head.iter().map(|it| format!("{a}[{it}]")));
            (String::from_iter(pairs) + &terms.join(" + "), Vec::new())
        }
        _ => return None,
    };
    Some(vec![task.parameters().map(|it| format!("where {sum} == {it}")).collect(), count])
}

fn sorting_swaps(task: &Task) -> Option<Vec<Rule>> {
    let ((a, n), Body::Pairs([x, y])) = (task.sequence()?, &task.printed.body) else { return None };
    let count = format!("len({x})");
    let swapped = |first: u8| {
        let [x, y] = [x, y].map(|it| format!("{it}[i]{}", if first == 0 { " + 1" } else { "" }));
        format!(
            "let now[i in 1..{n}] = {a}[i]\nrepeat i in 1..{count}\n  if {x} in 1..{n} and {y} in 1..{n}\n    set now[{x}], now[{y}] = now[{y}], now[{x}]\nwhere sorted(now)"
        )
    };
    Some(vec![vec![swapped(1), swapped(0)], task.count_rule(&count)])
}

fn rearrangement(task: &Task) -> Option<Vec<Rule>> {
    let ways = match &task.printed.body {
        Body::Numbers(b) if !task.has_sure(ConstraintKind::Distinct) => {
            let (a, n) = task.sequence()?;
            let start = task.where_length(b, &n);
            vec![format!("{start} for i in 1..{n} : count({b}, {a}[i]) == count({a}, {a}[i])")]
        }
        // Counting a letter reads all of a text, so the letters are tallied in one pass.
        Body::Text(t) => {
            let tally = |text: &str, sign: char| {
                let letter = format!("surplus[ord({text}[i]) % 256 + 1]");
                format!("repeat i in 1..len({text})\n  set {letter} = {letter} {sign} 1\n")
            };
            let same_letters = |s| {
                format!(
                    "let surplus[256] = 0\n{}{}where surplus == 0",
                    tally(t, '+'),
                    tally(s, '-')
                )
            };
            task.texts().map(same_letters).collect()
        }
        _ => return None,
    };
    Some(vec![ways])
}

fn permutation(task: &Task) -> Option<Vec<Rule>> {
    let p = task.numbers().filter(|_| !task.has_sure(ConstraintKind::Distinct))?;
    let sizes = task.input.0.iter().filter(|it| it.is_single() && !it.is_text).map(|it| &it.name);
    let ways = sizes.flat_map(|n| {
        let start = task.where_length(p, n);
        [format!("{start} permutation({p})"), format!("{start} 0 <= {p} < {n}, distinct({p})")]
    });
    Some(vec![ways.collect()])
}
