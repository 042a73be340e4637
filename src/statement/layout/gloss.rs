//! The noun phrase by which prose calls each value of a line: "the price of a ticket". It is for the
//! languages that put the chief noun last, and many of whose statements name few values.

use regex::{Captures, regex};

use crate::statement::formula::{Symbol, tokens};
use crate::statement::lang::PHRASES;

/// The head of "the number of roads", and that of "the integer on a card".
const COUNT: &str = "#";
const VALUE: &str = "=";

/// The telling words of a noun phrase, without their endings.
#[derive(Clone, Default, PartialEq)]
pub struct Phrase {
    pub modifiers: Vec<String>,
    pub head: String,
}

/// One way in which prose calls a value.
#[derive(Clone)]
pub struct Gloss {
    pub phrase: Phrase,
    /// Whether it is one of two that the phrase calls alike, as the ends of a road are.
    pub is_of_a_pair: bool,
    /// Whether its head is borrowed from the end of a list, as in "the red and the blue cost".
    pub is_doubtful: bool,
}

/// Whether two nouns are the same, or one is a compound that ends in the other.
pub fn is_same_or_compound(one: &str, other: &str) -> bool {
    let ends_in = |long: &str, short: &str| {
        long.ends_with(short) && (short.chars().count() > 1 || PHRASES.is("whole-word", short))
    };
    one == other || ends_in(one, other) || ends_in(other, one)
}

impl Phrase {
    pub fn of(text: &str) -> Option<Self> {
        let text = PHRASES.without("after-head", text.trim());
        let text = text.trim();
        let marked = [("value-noun", VALUE), ("count-noun", COUNT)].into_iter().find_map(|it| {
            Some((PHRASES.find(it.0, text)?.name("noun")?.start(), it.1.to_owned()))
        });
        let apart = PHRASES
            .without("between-nouns", &text[..marked.as_ref().map_or(text.len(), |it| it.0)]);
        let mut words = Vec::from_iter(apart.split_whitespace());
        let head = match marked {
            Some((_, head)) => head,
            None => words.pop()?.to_owned(),
        };
        let stems = words.into_iter().map(|word| {
            let is_whole = PHRASES.matches("whole-noun", word).any(|it| it.end() == word.len());
            let stem = PHRASES.without("inflection", word).trim().to_owned();
            if is_whole || stem.is_empty() { word.to_owned() } else { stem }
        });
        let is_telling = |it: &String| !PHRASES.is("generic", it) && !PHRASES.is("determiner", it);
        Some(Self { modifiers: stems.filter(is_telling).collect(), head })
    }

    pub fn is_bare_value(&self) -> bool {
        self.head == VALUE && self.modifiers.is_empty()
    }

    /// What it is the number of, if it is that.
    pub fn counted(&self) -> Option<&str> {
        self.modifiers.last().filter(|_| self.head == COUNT).map(String::as_str)
    }

    /// How well its modifiers match another's, if it may call the same value. Those that the other
    /// lacks must be in the `prose` around it, or it would single out only some of the values.
    pub fn likeness(&self, other: &Self, prose: &str) -> Option<usize> {
        is_same_or_compound(&self.head, &other.head).then_some(())?;
        let all = other.modifiers.concat() + &other.head;
        let shared = self.modifiers.iter().filter(|it| all.contains(&***it)).count();
        let of_compound = self.head.strip_suffix(&other.head);
        let mut modifiers = self.modifiers.iter().map(String::as_str).chain(of_compound);
        let is_known = modifiers.all(|it| prose.contains(it));
        let is_told = match &*self.head {
            COUNT => is_same_or_compound(self.counted()?, other.counted()?),
            VALUE => shared > 0,
            _ => true,
        };
        (is_known && is_told)
            .then_some(2 * shared + usize::from(shared > 0 && shared >= other.modifiers.len()))
    }
}

/// One entry of the list of what a line holds.
struct Entry {
    text: String,
    /// The places of the names that it has.
    named: Vec<usize>,
    phrase: Option<Phrase>,
}

impl Entry {
    fn of(text: &str, names: &[String]) -> Self {
        let (mut named, mut end) = (Vec::new(), text.len());
        for token in tokens(text) {
            let Symbol::Word(word, script) = &token.symbol else { continue };
            let is_it = |name: &String| name == word || *name == format!("{word}{script}");
            // A name with more words after it is only referred to.
            if let Some(at) = names.iter().position(is_it)
                && PHRASES.is("after-own-name", &text[token.span.end..])
            {
                named.push(at);
                end = end.min(token.span.start);
            }
        }
        let words = PHRASES.without("before-own-name", &text[..end]);
        Self { text: text.to_owned(), named, phrase: Phrase::of(&words) }
    }

    fn is_pair(&self) -> bool {
        PHRASES.has("two-things", &self.text) && !PHRASES.has("between-things", &self.text)
    }

    fn is_point(&self) -> bool {
        self.phrase.as_ref().is_some_and(|it| PHRASES.has("position", &it.head))
    }
}

/// The parts of a list of nouns.
pub fn listed(text: &str) -> Vec<String> {
    let bare = PHRASES.replaced("whole-noun", text, |it| "_".repeat(it[0].len()));
    let mut joints = Vec::from_iter(PHRASES.matches("between-entries", &bare).map(|it| it.range()));
    joints.sort_by_key(|it| it.start);
    let starts = [0].into_iter().chain(joints.iter().map(|it| it.end));
    let ends = joints.iter().map(|it| it.start).chain([text.len()]);
    let entries = starts.zip(ends).filter_map(|(start, end)| text.get(start..end));
    entries.filter(|it| !it.trim().is_empty()).map(str::to_owned).collect()
}

/// The clauses of a line's prose that tell what it holds, each on a line.
pub fn laying_out(prose: &str) -> String {
    let clauses = PHRASES.replaced("after-list-clause", prose, |it| format!("{}\n", &it[0]));
    let is_telling = |it: &&str| PHRASES.has("has-list", it) || PHRASES.has("name-then-phrase", it);
    Vec::from_iter(clauses.lines().filter(is_telling)).join("\n")
}

/// The lists of what a line holds that its `prose` has.
fn lists(prose: &str, names: &[String]) -> Vec<Vec<Entry>> {
    let inside = |found: &Captures| match regex!(r"^[A-Za-z_0-9, ]+$").is_match(&found[1]) {
        true => format!(" {}", &found[1]),
        false => String::new(),
    };
    let bare = regex!(r" ?\(((?:[^()]|\([^()]*\))*)\)").replace_all(prose, inside);
    let list = |clause: &str| {
        let start = PHRASES.matches("before-list", clause).map(|it| it.end()).max();
        let list = PHRASES.before("after-list", &clause[start.unwrap_or(0)..]);
        let entries =
            |text: &str| Vec::from_iter(listed(text).iter().map(|it| Entry::of(it, names)));
        // In "the width and the height, as integers w and h", the nouns stand apart from the names.
        let nouns = entries(PHRASES.before("denoting", list));
        let are_apart = PHRASES.matches("denoting", list).count() == 1
            && nouns.iter().all(|it| it.named.is_empty())
            && (nouns.len() > 1 || entries(list).iter().all(|it| it.named.is_empty()));
        if are_apart { nouns } else { entries(list) }
    };
    laying_out(&bare).lines().filter(|it| PHRASES.has("has-list", it)).map(list).collect()
}

/// How many values each entry stands for, if that adds up to `count`.
fn widths(entries: &[Entry], count: usize) -> Option<Vec<usize>> {
    let ways: [fn(&Entry) -> usize; 4] = [
        |it| 1 + usize::from(it.is_pair()),
        |_| 1,
        |it| 1 + usize::from(it.is_point()),
        |it| (1 + usize::from(it.is_pair())) * (1 + usize::from(it.is_point())),
    ];
    let of_way = |way: fn(&Entry) -> usize| {
        let width = |it: &Entry| if it.named.is_empty() { way(it) } else { it.named.len() };
        Some(Vec::from_iter(entries.iter().map(width)))
            .filter(|it| it.iter().sum::<usize>() == count)
    };
    ways.into_iter()
        .find_map(of_way)
        .or_else(|| matches!(entries, [only] if only.is_point()).then(|| vec![count]))
}

/// For a line of which the prose names only some values, which of `names` each value has.
pub fn places(prose: &str, names: &[String]) -> Vec<Option<usize>> {
    let has_all = |list: &Vec<Entry>| list.iter().flat_map(|it| &it.named).count() == names.len();
    let list = lists(prose, names).into_iter().find(has_all).unwrap_or_default();
    let of_entry = |it: Entry| match it.named.is_empty() {
        true => vec![None; 1 + usize::from(it.is_pair())],
        false => it.named.into_iter().map(Some).collect(),
    };
    list.into_iter().flat_map(of_entry).collect()
}

/// For each of a line's names, what its `prose` calls it.
pub fn of_line(prose: &str, names: &[String]) -> Vec<Vec<Gloss>> {
    let mut glosses = vec![Vec::new(); names.len()];
    let plain = |phrase: Phrase| Gloss { phrase, is_of_a_pair: false, is_doubtful: false };
    for found in PHRASES.captures("name-then-phrase", prose) {
        let named = listed(&found["names"]).into_iter().flat_map(|it| Entry::of(&it, names).named);
        named.for_each(|at| glosses[at].extend(Phrase::of(&found["phrase"]).map(plain)));
    }
    for entries in lists(prose, names) {
        // In "the x, y and z coordinates", the noun after the last name is that of them all.
        if let [.., before, last] = &entries[..]
            && !before.named.is_empty()
            && last.named.is_empty()
            && last.text.starts_with(|c: char| c.is_ascii_alphabetic())
        {
            continue;
        }
        let is_in_order = |widths: &Vec<usize>| {
            let starts =
                widths.iter().scan(0, |at, width| Some(std::mem::replace(at, *at + width)));
            entries
                .iter()
                .zip(starts)
                .all(|(it, start)| it.named.first().is_none_or(|&at| at == start))
        };
        let widths = widths(&entries, names.len()).filter(is_in_order);
        let last = entries.last().filter(|it| it.named.is_empty()).and_then(|it| it.phrase.clone());
        let (mut start, mut latest) = (0, None);
        for (at, entry) in entries.iter().enumerate() {
            let width = widths.as_ref().map_or(0, |widths| widths[at]);
            let own = if entry.named.is_empty() {
                (start..start + width).collect()
            } else {
                entry.named.clone()
            };
            start += width;
            // The second name of "the towns u and v" has no words of its own.
            latest = entry
                .phrase
                .as_ref()
                .map(|it| (it, entry.is_pair()))
                .or(latest.filter(|_| !entry.named.is_empty()));
            let Some((phrase, is_pair)) = latest else { continue };
            let is_of_a_pair = is_pair && (own.len() == 2 || !entry.named.is_empty());
            let borrowed = last.as_ref().filter(|last| {
                phrase.modifiers.is_empty() && !last.modifiers.is_empty() && entry.named.is_empty()
            });
            let borrowed = borrowed.map(|last| {
                let mut phrase = Phrase { modifiers: vec![phrase.head.clone()], ..last.clone() };
                phrase.modifiers.extend_from_slice(&last.modifiers[1..]);
                Gloss { is_doubtful: true, ..plain(phrase) }
            });
            for at in own {
                glosses[at].push(Gloss { is_of_a_pair, ..plain(phrase.clone()) });
                glosses[at].extend(borrowed.clone());
            }
        }
    }
    glosses
}

/// Each sign that a line's `prose` explains, with what it stands for.
pub fn legend(prose: &str) -> Vec<(String, String)> {
    let entry = |it: Captures| (it["sign"].to_owned(), it["thing"].replace(' ', ""));
    // Each match takes the comma that the next one may need.
    let apart = prose.replace(", ", ",, ");
    PHRASES.captures("legend", &apart).map(entry).collect()
}
