//! Cuts a section into sentences, and writes those with slots for `nums.length`, `grid[i][j]` or
//! `arr의 원소`.
//!
//! The slot of a list has its indices after it: `Va_w` is the whole, `Va_i` an element and `Va_ij`
//! a cell. One certain element is `Va[1]`, counted from 1 as a format does.

use regex::{Captures, regex};

use super::examples::Page;
use super::literals;
use super::slots::{Parameter, Scalar, at_depth};
use super::wording::rewritten;
use crate::input::call::Build;
use crate::statement::document::{plain, sentences};
use crate::statement::formula::Term;

/// What stands for a part of an argument that has no slot.
pub const UNKNOWN: &str = "⁇";

#[derive(Clone)]
pub struct Spelled {
    /// As the statement has it.
    pub original: String,
    pub text: String,
}

pub fn spell(section: &str, page: &Page, parameters: &[Parameter]) -> Vec<Spelled> {
    let wording = page.wording();
    let section =
        regex!(r#"\*\*|`|___+|"([0-9]+ x [0-9]+)"|\n( ?이하입니다)"#).replace_all(section, "$1$2");
    let section = literals::hidden(&section);
    let spelled = |original: String| {
        let text = regex!(r"_\{([ij]|[0-9]) ?\}|_([ij])(?-u:\b)").replace_all(&original, "$1$2");
        let text = plain(&text.replace('＜', "<").replace('–', "-")).replace("==", "=");
        let text = if page.is_flat { with_powers(&text, parameters) } else { text };
        let text = rewritten(
            with_container(&with_nodes(&text, parameters), parameters),
            &wording.mentions,
        );
        let text = rewritten(with_slots(&text, parameters), &wording.tidyings);
        Spelled { original: literals::shown(&original), text: text.trim().to_owned() }
    };
    with_keys(section.lines().flat_map(sentences), page).into_iter().map(spelled).collect()
}

/// Joins "It consists of these:" and the lines such as `S : the start` that follow it.
fn with_keys(sentences: impl Iterator<Item = String>, page: &Page) -> Vec<String> {
    let key = regex!(r"^(⟦[^⟧]*⟧|[!-~]{1,12}) ?: [^<≤]*$|^((?:⟦[^⟧]*⟧,? ?)+)$");
    let (mut joined, mut sentences) = (Vec::new(), sentences.peekable());
    while let Some(sentence) = sentences.next() {
        let announced = page.wording().set("announcing").captures(&sentence);
        let mut keys = Vec::new();
        while let Some(line) = sentences.next_if(|it| announced.is_some() && key.is_match(it)) {
            let own = key.replace(&line, "$1$2");
            let is_quoted = own.starts_with('⟦');
            keys.push(if is_quoted { own.into() } else { literals::hidden(&format!("\"{own}\"")) });
        }
        let Some(found) = announced.filter(|_| !keys.is_empty()) else {
            joined.push(sentence.clone());
            continue;
        };
        joined.push(format!("{} {}", &found[1], keys.join(", ")));
        joined.extend(found.get(2).map(|more| more.as_str().to_owned()));
    }
    joined
}

/// Neither site has such bounds as 105 or 231, other than by a power that was pasted flat.
fn with_powers(text: &str, parameters: &[Parameter]) -> String {
    let is_exceeded = |bound: &str| {
        let named =
            parameters.iter().filter(|it| text.ends_with(&format!("{}[i] <= {bound}", it.name)));
        let mut values = named.flat_map(|it| &it.examples).flat_map(|it| at_depth(it, 1));
        values.any(|it| it.as_i64() > bound.parse().ok())
    };
    let power = |found: &Captures| {
        let (word, after) = (&found[0], &text[found.get_match().end()..]);
        let is_name = |word: &str| parameters.iter().any(|it| it.name == word);
        let is_column = parameters.iter().any(|it| it.columns.iter().any(|own| own == word));
        let is_of_two = regex!(r"^2(?:3[0-2]|53|63|1[1-9]|2[1-46-9]|[nk])$").is_match(word)
            || (regex!(r"^2[3-6][0-9]$").is_match(word) && text.contains("answer"))
            || (regex!(r"^2[12][05]$").is_match(word) && after.trim_start().starts_with("- 1"));
        match word.strip_suffix('2') {
            _ if regex!(r"^10(?:[2-9]|1[0-8]|100)$").is_match(word) => format!("10^{}", &word[2..]),
            // LeetCode writes a product with `*`.
            _ if is_of_two && (word.len() == 3 || text.contains('<')) => {
                format!("2^{}", &word[1..])
            }
            _ if word.strip_prefix('2').is_some_and(|it| it.len() > 2 && is_name(it))
                || (regex!(r"^2[5-9]$").is_match(word) && is_exceeded(word)) =>
            {
                format!("2^{}", &word[1..])
            }
            _ if regex!(r"^10[a-z]$").is_match(word) => UNKNOWN.to_owned(),
            Some(base @ ("n" | "N")) if !is_name(word) && !is_column => format!("{base}^2"),
            _ => word.to_owned(),
        }
    };
    regex!(r"[A-Za-z0-9_^]+(?:\.[0-9]+)?").replace_all(text, power).into_owned()
}

/// Speaks of trees and linked lists as of other lists.
fn with_nodes(text: &str, parameters: &[Parameter]) -> String {
    let has = |word: &str| regex!(r"\w+").find_iter(text).any(|it| it.as_str() == word);
    let mut meant = Vec::from_iter(parameters.iter().filter(|it| it.has_nodes()));
    let narrowings: [&dyn Fn(&&Parameter) -> bool; 2] =
        [&|it| has(&it.name), &|it| has(if it.is_tree() { "tree" } else { "list" })];
    if let Some(is_meant) = narrowings.into_iter().find(|is_meant| meant.iter().any(is_meant)) {
        meant.retain(is_meant);
    } else if meant.is_empty() {
        return text.to_owned();
    }
    let each = |suffix: &str| {
        Vec::from_iter(meant.iter().map(|it| format!("{}{suffix}", it.name))).join(", ")
    };
    let count = regex!(
        r"(?i)(?:the )?(?:total )?number of (?:the )?nodes(?: (?:in|of) (?:the |each |both |a )?(?:given |binary |linked[- ])*\w+(?: tree)?)?|the (?:length|size) of the (?:given )?(?:linked[- ]list|tree)"
    );
    let value = regex!(
        r"(?i)(?:tree)?node\.val(?:ue)?|each node's value|^each node(?: in the [a-z]+)? has an? (?:value|(?<kind>distinct |unique )value)|the values? of (?:each|the|all) nodes?"
    );
    value.replace_all(&count.replace(text, each(".length")), each("[i]") + " ${kind}").into_owned()
}

/// Names the only list in "x is a value in the array".
fn with_container(text: &str, parameters: &[Parameter]) -> String {
    let (lists, singles): (Vec<_>, Vec<_>) =
        parameters.iter().partition(|it| !it.lengths.is_empty());
    let is_of_single = singles.iter().any(|it| text.starts_with(&format!("{} ", it.name)));
    let container = regex!(r" (in|of|from) the (?:given |input |binary )?(?:array|list|tree)\.?$");
    match lists[..] {
        [list] if is_of_single => container.replace(text, format!(" $1 {}", list.name)).into(),
        _ => text.to_owned(),
    }
}

fn with_slots(text: &str, parameters: &[Parameter]) -> String {
    let reference =
        regex!(r"([A-Za-z][A-Za-z0-9_]*)((?:\[[^\[\]]*\])*)(\.length|\.size\b(?:\(\))?)?");
    let replaced = |found: &Captures| {
        let (name, after) = (&found[1], &text[found.get_match().end()..]);
        let mut indices = Vec::from_iter(found[2].split(['[', ']']).filter(|it| !it.is_empty()));
        // A subscript may have been pasted flat, as in `numsi`.
        let is_list =
            |name: &&str| parameters.iter().any(|it| it.name == *name && !it.lengths.is_empty());
        let name = name
            .strip_suffix('i')
            .filter(is_list)
            .inspect(|_| indices.insert(0, "i"))
            .unwrap_or(name);
        let is_length = found.get(3).is_some();
        let is_article = name.eq_ignore_ascii_case("a")
            && regex!(r"^ (?:[a-z]{2}|[0-9])").is_match(after)
            && !regex!(r"^ (?:and|is|are|consists?|contains?|has|only|does|will)\b")
                .is_match(after);
        let columns = Vec::from_iter(parameters.iter().filter_map(|it| {
            let is_named =
                |own: &String| own == name || *own == format!("{name}{}", indices.concat());
            let slot = &it.values[it.columns.iter().position(is_named)?];
            Some(if is_length { format!("|{slot}|") } else { slot.clone() })
        }));
        match parameters.iter().find(|it| it.name == name) {
            _ if is_article => found[0].to_owned(),
            Some(it) => slot_of(it, &indices, is_length, parameters).unwrap_or(UNKNOWN.to_owned()),
            None if !columns.is_empty() => columns.join(", "),
            None => found[0].to_owned(),
        }
    };
    let mut text = reference.replace_all(text, replaced).into_owned();
    let columns = parameters.iter().flat_map(|it| it.columns.iter().zip(&it.values));
    let mut in_words = Vec::from_iter(columns.filter(|(words, _)| !words.is_ascii()));
    in_words.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
    for (words, slot) in in_words {
        text = text.replace(&format!("\"{words}\""), slot).replace(words, slot);
    }
    text
}

fn slot_of(
    own: &Parameter,
    indices: &[&str],
    is_length: bool,
    all: &[Parameter],
) -> Option<String> {
    let Parameter { lengths, values, build, scalar, .. } = own;
    let is_tuple = *build == Build::Tuple;
    // The tables say `[text]` for as many levels as lie around the text.
    let deepest = vec!["k"; lengths.len() + usize::from(is_tuple)];
    let indices = if indices == ["text"] { &deepest } else { indices };
    // Some statements leave the row out, and write `score[0]`.
    let column = indices.last().and_then(|it| it.parse::<usize>().ok());
    let column = column.filter(|_| is_tuple && (!is_length || indices.len() > lengths.len()));
    let rows = &indices[..indices.len() - usize::from(column.is_some())];
    let meant = match column {
        Some(at) => values.get(at..=at)?,
        None => own.own_values(),
    };
    let each =
        |write: &dyn Fn(&String) -> String| Vec::from_iter(meant.iter().map(write)).join(", ");
    if is_length {
        return Some(match lengths.get(indices.len()) {
            Some(length) => length.clone(),
            None if is_tuple && indices.len() == lengths.len() => values.len().to_string(),
            None if *scalar == Scalar::Text => each(&|slot| format!("|{slot}|")),
            // The "size" of a number is its value.
            None => each(&String::clone),
        });
    }
    let is_any = |index: &&str| {
        regex!(r"^(?:[a-lo-z]|row|col)$").is_match(index)
            && (["i", "j", "k"].contains(index)
                || all.iter().all(|it| it.name != *index && !it.is_tuple_with(index)))
    };
    let mut certain = rows.iter().skip_while(|it| is_any(it)).peekable();
    let any = rows.len() - certain.clone().count();
    if certain.peek().is_none() {
        let mut letters = String::from_iter(rows.iter().map(|it| &it[..1]));
        if letters.is_empty() && (is_tuple || !lengths.is_empty()) {
            letters.push('w');
        }
        let is_diagonal = rows.len() == 2 && rows[0] == rows[1] && rows[0] != "k";
        let mark = if column.is_some() || letters.is_empty() { "" } else { "_" };
        let letters = if mark.is_empty() { "" } else { &letters };
        return (!is_diagonal).then(|| each(&|slot| format!("{slot}{mark}{letters}")));
    } else if let ([index], 1) = (rows, lengths.len())
        && regex!(r"^i ?[-+] ?1$").is_match(index)
    {
        return Some(each(&|slot| format!("{slot}_({})", index.replace(' ', ""))));
    }
    let from_one = |index: &&str| {
        let term = Term::parse(&with_slots(index, all), &|name, _| Some(Term::named(name)))?;
        term.names().iter().all(|it| !is_any(&&**it)).then(|| format!("[{}]", term.plus(1)))
    };
    let script = certain.map(from_one).collect::<Option<String>>()?;
    let is_of_text = *scalar == Scalar::Text && any == lengths.len();
    (is_of_text || (any == 0 && rows.len() >= lengths.len()))
        .then(|| each(&|slot| format!("{slot}{script}")))
}
