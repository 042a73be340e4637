//! Turns chains of comparisons, such as `1 <= l, r <= N`, into facts.

use std::ops::Range;

use super::comparison::compare;
use super::fact::{Fact, Reach};
use super::fields::Fields;
use super::term::{Parser, Term, Token};

const SIGNS: [&str; 7] = ["<=", "<", ">=", ">", "!=", "=", "=="];

/// Groups of terms, each of which stands in the comparisons on either side of it.
#[derive(Clone)]
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub signs: Vec<&'static str>,
}

/// Every chain in a sentence, with its place in the text.
pub fn find(tokens: &[Token], fields: &Fields) -> Vec<(Range<usize>, Vec<Chain>)> {
    let meaning =
        |word: &str, script: &str| {
            let numbered = fields.numbered(word).into_iter().map(|field| Term::named(&field.name));
            fields.meaning(word, script).or(Some(Term::Call(String::new(), numbered.collect()))
                .filter(|all| all.parts().len() > 1))
        };
    let (mut found, mut parser) = (Vec::new(), Parser { tokens, at: 0, meaning: &meaning });
    while parser.at < tokens.len() {
        let start = parser.at;
        let mut items = Vec::from_iter(item(&mut parser));
        while let Some(next) = parser
            .attempt(|parser| (!items.is_empty() && parser.take(",")).then(|| item(parser))?)
        {
            items.push(next);
        }
        if items.iter().any(|(chain, _)| !chain.signs.is_empty()) {
            let end = items
                .iter()
                .rfind(|(chain, _)| !chain.signs.is_empty())
                .map_or(start, |item| item.1);
            parser.at = end;
            found.push((
                tokens[start].span.start..tokens[end - 1].span.end,
                merged(items.into_iter().map(|item| item.0)),
            ));
        } else {
            parser.at = start + 1;
        }
    }
    found
}

/// A term or a chain between two commas, and the token after it.
fn item(parser: &mut Parser) -> Option<(Chain, usize)> {
    let group = |term: Term| match term {
        Term::Call(name, all) if name.is_empty() => all,
        term => vec![term],
    };
    let mut chain = Chain { groups: vec![group(parser.term()?)], signs: Vec::new() };
    while let Some((sign, term)) = parser
        .attempt(|parser| Some((*SIGNS.iter().find(|sign| parser.take(sign))?, parser.term()?)))
    {
        chain.signs.push(sign);
        chain.groups.push(group(term));
    }
    Some((chain, parser.at))
}

/// A comma may end a chain, or join two names within one.
fn merged(items: impl Iterator<Item = Chain>) -> Vec<Chain> {
    let mut chains: Vec<Chain> = Vec::new();
    let mut is_open = false;
    for mut item in items {
        let is_subject = |group: &[Term]| !group[0].names().is_empty() || group[0] == Term::Dots;
        let goes_on = item
            .signs
            .iter()
            .all(|sign| sign.starts_with('<') || (is_open && sign.starts_with('>')))
            && is_subject(&item.groups[0]);
        let is_bare = item.signs.is_empty();
        match chains.last_mut() {
            Some(last)
                if goes_on
                    && last.groups.last().is_some_and(|end| is_subject(end))
                    && (is_open
                        || is_bare
                        || last.signs == ["<="]
                        || last.signs == ["<"]
                        || (item.signs.len() == 1
                            && !is_subject(&item.groups[1])
                            && !is_subject(&last.groups[0])
                            && item.groups[0][0].name().is_some())) =>
            {
                let first = item.groups.remove(0);
                last.groups.last_mut().into_iter().for_each(|end| end.extend(first.clone()));
                last.groups.extend(item.groups);
                last.signs.extend(item.signs);
            }
            _ => chains.push(item),
        }
        is_open = is_bare;
    }
    chains.retain(|chain| !chain.signs.is_empty());
    chains
}

impl Chain {
    /// Whether it only says which values an index takes.
    pub fn is_of_indices(&self, fields: &Fields) -> bool {
        let is_index = |term: &Term| term.name().is_some_and(|name| fields.get(name).is_none());
        let inner = if self.groups.len() > 2 {
            &self.groups[1..self.groups.len() - 1]
        } else {
            &self.groups
        };
        inner.iter().flatten().any(is_index)
            && self.groups.iter().flatten().all(|term| {
                term.names().iter().all(|name| {
                    fields
                        .get(name)
                        .is_none_or(|field| !field.is_array && (field.depth == 0 || field.is_count))
                })
            })
    }

    /// `None` if some part of it cannot be stated.
    pub fn facts(mut self, fields: &Fields, reach: Reach) -> Option<Vec<Fact>> {
        if self.signs.iter().all(|sign| sign.starts_with('>')) {
            self.groups.reverse();
            self.signs =
                self.signs.iter().rev().map(|&sign| if sign == ">" { "<" } else { "<=" }).collect();
        }
        if let Some(fact) = self.distinctness(fields) {
            return Some(vec![fact]);
        }
        // In `1 <= a != b <= n`, both names have both bounds.
        if let ["<" | "<=", "!=", "<" | "<="] = self.signs[..] {
            let apart = Self { groups: self.groups[1..3].to_vec(), signs: vec!["!="] };
            let second = self.groups.remove(2);
            self.groups[1].extend(second);
            self.signs.remove(1);
            return Some([self.facts(fields, reach)?, apart.facts(fields, reach)?].concat());
        }
        let mut facts = self.fold_order().unwrap_or_default();
        for group in &mut self.groups {
            let lists_all = |first: &Term| {
                let length = first.name().and_then(|name| fields.get(name)?.length.as_ref());
                length
                    == Some(&Term::Number(
                        group.iter().filter(|term| term.name() == first.name()).count() as i128,
                    ))
            };
            if group.contains(&Term::Dots) || (group.len() > 1 && lists_all(&group[0])) {
                *group = group.iter().filter_map(Term::name).map(Term::named).collect();
                group.dedup();
            }
            *group = group.iter().map(|term| tidy(term, fields)).collect::<Option<_>>()?;
        }
        if self.signs.iter().all(|sign| sign.starts_with('<')) {
            // A string that has no name of its own goes by that of its length.
            for term in self.groups.iter_mut().flatten() {
                if matches!(term, Term::Name(name, _) if fields.get(name).is_some_and(|it| it.is_text))
                {
                    *term = Term::Call("len".to_owned(), vec![term.clone()]);
                }
            }
        }
        if let Some(fact) = self.as_written(fields) {
            return Some([facts, vec![fact]].concat());
        }
        for (at, sign) in self.signs.iter().enumerate() {
            for (left, right) in self.groups[at]
                .iter()
                .flat_map(|left| self.groups[at + 1].iter().map(move |right| (left, right)))
            {
                facts.extend(compare(left, sign, right, fields, reach));
            }
        }
        // Where the next term is not known in time, one further along still bounds a name.
        for (low, high) in (0..self.groups.len())
            .flat_map(|low| (low + 2..self.groups.len()).map(move |high| (low, high)))
        {
            let signs = &self.signs[low..high];
            let sign = if signs.contains(&"<") { "<" } else { "<=" };
            for (left, right) in self.groups[low]
                .iter()
                .flat_map(|left| self.groups[high].iter().map(move |right| (left, right)))
            {
                let implied = compare(left, sign, right, fields, reach)
                    .into_iter()
                    .filter(|_| signs.iter().all(|sign| sign.starts_with(['<', '='])));
                facts.extend(implied.filter_map(|fact| match fact {
                    Fact::Bound(name, side, term) => Some(Fact::LooseBound(name, side, term)),
                    _ => None,
                }));
            }
        }
        Some(facts)
    }

    /// `a_i != a_j`, the same of tuples, or `a_i != b_j`.
    fn distinctness(&self, fields: &Fields) -> Option<Fact> {
        let ([left, right], ["!="]) = (&self.groups[..], &self.signs[..]) else { return None };
        let is_neighbour =
            |term: &&Term| matches!(term, Term::Name(_, script) if script.contains(['+', '-']));
        if [&left[0], &right[0]].iter().flat_map(|term| term.parts()).any(|it| is_neighbour(&it)) {
            return None;
        }
        let names = left[0].names();
        let is_list = |name: &String| fields.get(name).is_some_and(|field| field.is_list());
        if names.len() == 2 && names.iter().rev().eq(&right[0].names()) && names.iter().all(is_list)
        {
            return Some(Fact::Rule(format!("simple({})", names.join(", ")), names, Reach::List));
        }
        if let (Term::Name(one, each), Term::Name(other, any)) = (&left[0], &right[0])
            && (each.as_str(), any.as_str()) == ("", "j")
            && one != other
            && [one, other].into_iter().all(is_list)
            && fields.place(one) < fields.place(other)
        {
            let names = vec![one.clone(), other.clone()];
            return Some(Fact::Rule(format!("{other} not in {one}"), names, Reach::Row));
        }
        (names == right[0].names()
            && left[0] != right[0]
            && !names.is_empty()
            && names.iter().all(is_list))
        .then(|| Fact::Rule(format!("distinct({})", names.join(", ")), names, Reach::List))
    }

    /// Makes `a_1 < a_2 < ... < a_n` just `a`, and gives the order that it states.
    fn fold_order(&mut self) -> Option<Vec<Fact>> {
        let has_script =
            |group: &Vec<Term>| matches!(&group[..], [Term::Name(_, script)] if !script.is_empty());
        let name = self.groups.iter().find(|group| has_script(group))?[0].name()?.to_owned();
        let is_own = |group: &Vec<Term>| {
            group.len() == 1 && (group[0].name() == Some(&name) || group[0] == Term::Dots)
        };
        let (first, last) =
            (self.groups.iter().position(is_own)?, self.groups.iter().rposition(is_own)?);
        self.groups[first..last].iter().all(is_own).then_some(())?;
        let property = match self.signs[first..last] {
            ["<", ..] => "increasing",
            ["<=", ..] => "sorted",
            _ => return None,
        };
        let has = |at: usize, scripts: &[&str]| matches!(&self.groups[at][0], Term::Name(_, script) if scripts.contains(&script.as_str()));
        let falls = has(last, &["1", "i-1"]) || has(first, &["i+1"]);
        let property = if falls {
            if property == "sorted" { "nonincreasing" } else { "decreasing" }
        } else {
            property
        };
        let mut facts =
            vec![Fact::Rule(format!("{property}({name})"), vec![name.clone()], Reach::List)];
        if let Some(sign @ &mut "=") = self.signs.get_mut(last) {
            let text = format!("{} == {}", self.groups[last][0], self.groups[last + 1][0]);
            facts.push(Fact::Rule(text, vec![name.clone()], Reach::List));
            *sign = "<=";
        }
        if let Some(sign @ &mut "=") = first.checked_sub(1).map(|before| &mut self.signs[before]) {
            let text = format!("{} == {}", self.groups[first][0], self.groups[first - 1][0]);
            facts.push(Fact::Rule(text, vec![name.clone()], Reach::List));
            *sign = "<=";
        }
        self.groups.splice(first..=last, [vec![Term::named(&name)]]);
        self.signs.drain(first..last);
        Some(facts)
    }

    /// A chain of several names of one line reads best as the statement has it.
    fn as_written(&self, fields: &Fields) -> Option<Fact> {
        let [low, inner @ .., high] = &self.groups[..] else { return None };
        let single = |group: &Vec<Term>| match &group[..] {
            [Term::Name(name, script)] if script.is_empty() => {
                fields.get(name).filter(|it| !it.is_text && !it.is_array && !it.is_real())
            }
            _ => None,
        };
        let own =
            inner.iter().map(single).collect::<Option<Vec<_>>>().filter(|own| own.len() > 1)?;
        let first = own.iter().filter_map(|field| fields.place(&field.name)).min();
        let is_known = |end: &Vec<Term>| {
            end.len() == 1
                && end[0]
                    .names()
                    .iter()
                    .all(|name| fields.place(name).is_some() && fields.place(name) < first)
        };
        let is_plain = own.iter().all(|field| field.line == own[0].line)
            && self.signs.iter().all(|sign| sign.starts_with('<'));
        let text = self
            .signs
            .iter()
            .zip(&self.groups[1..])
            .fold(low[0].to_string(), |text, (sign, group)| format!("{text} {sign} {}", group[0]));
        (is_plain && is_known(low) && is_known(high))
            .then(|| Fact::Chain(text, own.iter().map(|field| field.name.clone()).collect()))
    }
}

/// A term as the format language has it: `len(s)` for `|s|`, and `sum(a)` for `a_1 + ... + a_n`.
fn tidy(term: &Term, fields: &Fields) -> Option<Term> {
    let all =
        |terms: &[Term]| terms.iter().map(|term| tidy(term, fields)).collect::<Option<Vec<_>>>();
    Some(match term {
        Term::Binary('+', ..) if term.parts().contains(&&Term::Dots) => {
            let mut names = term.names();
            names.dedup();
            let [name] = &names[..] else { return None };
            let measured = Term::Call("abs".to_owned(), vec![Term::named(name)]);
            Term::Call(
                "sum".to_owned(),
                vec![if fields.get(name)?.is_text {
                    tidy(&measured, fields)?
                } else {
                    Term::named(name)
                }],
            )
        }
        Term::Binary(sign, left, right) => tidy(left, fields)?.with(*sign, tidy(right, fields)?),
        Term::Call(name, terms)
            if name == "abs"
                && terms[0]
                    .name()
                    .and_then(|name| fields.get(name))
                    .is_some_and(|it| it.is_text) =>
        {
            Term::Call("len".to_owned(), all(terms)?)
        }
        Term::Call(name, terms) => match &terms[..] {
            [Term::Tuple(arguments)] => Term::Call(name.clone(), all(arguments)?),
            _ => Term::Call(name.clone(), all(terms)?),
        },
        Term::Tuple(terms) => Term::Tuple(all(terms)?),
        Term::Name(name, script)
            if ["j", "k"].contains(&script.as_str())
                || script == "i,j"
                || script == "ij"
                || script == "i,k" =>
        {
            Term::named(name)
        }
        Term::Name(name, _) if fields.get(name).is_none() && name != "i" => return None,
        Term::Dots => return None,
        other => other.clone(),
    })
}
