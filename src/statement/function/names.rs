//! Settles on one name for each argument, where a statement has several.

use std::collections::BTreeSet;

use regex::regex;

use super::examples::Page;

/// The constraints, which may have `images[i]` for `image[i]`, a name in another case, or one in quotes.
pub fn corrected_constraints(page: &Page) -> String {
    let corrected = |found: &regex::Captures| {
        let (word, part) = (&found[1], found.get(2).map_or("", |it| it.as_str()));
        let is_told =
            page.story.contains(&format!("{word}[")) || page.story.contains(&format!("{word}i"));
        let is_like = |name: &&String| match part {
            "" => word.len() > 6 && is_misspelt(word, name),
            _ => !is_told && word.get(..3).is_some_and(|start| name.starts_with(start)),
        };
        match Vec::from_iter(page.names.iter().filter(is_like))[..] {
            [name] if !page.names.iter().any(|it| it == word) => format!("{name}{part}"),
            _ => found[0].to_owned(),
        }
    };
    let unquoted = |text: String, name: &String| match name.len() {
        ..4 => text,
        _ => text.replace(&format!("\n\"{name}\""), &format!("\n{name}")),
    };
    let mut text = page.names.iter().fold(page.constraints.clone(), unquoted);
    if let [only] = &page.names[..] {
        let usual = regex!(r"(?m)^(?:str|arr)([은는의])");
        text = usual.replace_all(&text, format!("{only}$1")).into_owned();
    }
    let has = |name: &str| page.names.iter().any(|it| it == name);
    if has("arr") && !has("array") {
        text = regex!(r"(?m)^array([은는의])").replace_all(&text, "arr$1").into_owned();
    }
    regex!(r"([A-Za-z][A-Za-z0-9_]*)(\[[ij]\]|\.length)?")
        .replace_all(&text, corrected)
        .into_owned()
}

/// Whether it differs from the name by case, or lacks one of its inner letters.
fn is_misspelt(word: &str, name: &str) -> bool {
    let lacks = |at: usize| {
        name.get(..at).zip(name.get(at + 1..)).is_some_and(|(a, b)| word == [a, b].concat())
    };
    word.eq_ignore_ascii_case(name) || (1..name.len() - 1).any(lacks)
}

/// Some examples have another name for an argument than the rest of the statement does.
pub fn in_use(page: &Page) -> Vec<String> {
    let text = page.constraints.replace('`', "");
    let words =
        Vec::from_iter(regex!("[A-Za-z][A-Za-z0-9_]*").find_iter(&text).map(|it| it.as_str()));
    let is_list = |at: usize| page.examples.iter().any(|it| it.arguments[at].is_array());
    let subjects =
        regex!(r"([A-Za-z][A-Za-z0-9_]*)(?:\.length|의 길이|[은는] -?[0-9])").captures_iter(&text);
    let others = subjects
        .map(|it| it.extract::<1>().1[0])
        .filter(|it| !page.names.iter().any(|own| own == it));
    let others = Vec::from_iter(BTreeSet::from_iter(others));
    let is_unused = |&at: &usize| {
        !words.contains(&&*page.names[at])
            && (is_list(at) || (page.names.len() == 1 && page.examples[0].arguments[0].is_number()))
    };
    let mut names = page.names.clone();
    let is_of_nodes = text.contains("Node.val");
    if let ([at], [other], false) =
        (&Vec::from_iter((0..names.len()).filter(is_unused))[..], &others[..], is_of_nodes)
        && !regex!("[A-Za-z0-9_]+")
            .find_iter(&page.story)
            .any(|it| it.as_str() == names[*at] && is_list(*at))
    {
        names[*at] = (*other).to_owned();
    }
    names
}
