//! Turns chains of comparisons, such as `1 <= l, r <= N`, into facts.

use std::ops::Range;

use super::comparison::compare;
use super::constraint::{ConstraintKind, Placement};
use super::fact::Fact;
use crate::statement::formula::{Parser, Symbol, Term, Token};
use crate::statement::layout::{Field, Fields};

pub const SIGNS: [&str; 7] = ["<=", "<", ">=", ">", "!=", "=", "=="];

/// Groups of terms, each of which stands in the comparisons on either side of it.
#[derive(Clone, PartialEq)]
pub struct Chain {
    pub groups: Vec<Vec<Term>>,
    pub signs: Vec<&'static str>,
}

/// Every chain in a sentence, with its place in the text.
pub fn find(tokens: &[Token], fields: &Fields) -> Vec<(Range<usize>, Vec<Chain>)> {
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (chains, length) = at_start_of(&tokens[at..], fields).unwrap_or((Vec::new(), 1));
        let span = tokens[at].span.start..tokens[at + length - 1].span.end;
        found.extend((!chains.is_empty()).then_some((span, chains)));
        at += length;
    }
    found
}

/// All of the tokens as chains with commas between them.
pub fn whole(tokens: &[Token], fields: &Fields) -> Option<Vec<Chain>> {
    at_start_of(tokens, fields).filter(|(_, length)| *length == tokens.len()).map(|it| it.0)
}

/// The places of the commas that stand between two names of one chain, as in `1 <= a, b <= n`.
pub fn inner_commas(tokens: &[Token], fields: &Fields) -> Vec<usize> {
    let count = |tokens: &[Token]| whole(tokens, fields).map(|chains| chains.len());
    let (mut commas, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let (chains, length) = at_start_of(&tokens[at..], fields).unwrap_or((Vec::new(), 1));
        let is_inner = |&comma: &usize| {
            let apart =
                || Some(count(&tokens[at..comma])? + count(&tokens[comma + 1..at + length])?);
            length > 1 && tokens[comma].is(",") && apart() != Some(chains.len())
        };
        commas.extend((at..at + length).filter(is_inner));
        at += length;
    }
    commas
}

/// Also gives how many tokens they take.
fn at_start_of(tokens: &[Token], fields: &Fields) -> Option<(Vec<Chain>, usize)> {
    // Beside x1 and x2, `x_i` is both. A call with no name stands for that until `item` unpacks it.
    let meaning = |word: &str, script: &str| {
        let all = Vec::from_iter(fields.numbered(word).iter().map(|it| Term::named(&it.name)));
        fields.meaning(word, script).or((!all.is_empty()).then(|| Term::Call(String::new(), all)))
    };
    let mut parser = Parser { tokens, at: 0, meaning: &meaning };
    let mut items = vec![item(&mut parser)?];
    while let Some(next) = parser.attempt(|parser| parser.take(",").then(|| item(parser))?) {
        items.push(next);
    }
    // In `a != b, c is odd`, the c starts a clause of its own.
    let has_verb = |at: usize| matches!(tokens.get(at), Some(Token { symbol: Symbol::Word(word, _), .. }) if word == "is");
    items.pop_if(|(chain, end)| chain.signs.is_empty() && has_verb(*end));
    let &(_, end) = items.iter().rfind(|(chain, _)| !chain.signs.is_empty())?;
    Some((merged(items.into_iter().map(|item| item.0)), end))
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
        let can_go_on = |sign: &&str| sign.starts_with('<') || (is_open && sign.starts_with('>'));
        let goes_on = item.signs.iter().all(can_go_on) && is_subject(&item.groups[0]);
        let is_bare = item.signs.is_empty();
        // As the `b <= 9` of `1 <= a < c, b <= 9`.
        let is_upper_end = item.signs.len() == 1
            && !is_subject(&item.groups[1])
            && item.groups[0][0].name().is_some();
        let is_unfinished = |last: &Chain| {
            let lacks_end = matches!(last.signs[..], ["<" | "<="])
                || (is_upper_end && !is_subject(&last.groups[0]));
            last.groups.last().is_some_and(|end| is_subject(end))
                && (is_open || is_bare || lacks_end)
        };
        // As in `a, c != 0`, but not `0 <= a, c, a != 0`.
        let is_for_all = |last: &Chain| {
            last.signs.is_empty() && item.signs == ["!="] && !is_subject(&item.groups[1])
        };
        match chains.last_mut() {
            Some(last) if (goes_on || is_for_all(last)) && is_unfinished(last) => {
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
        let inner = match &self.groups[..] {
            [_, inner @ .., _] if !inner.is_empty() => inner,
            both => both,
        };
        let is_single = |it: &Field| !it.is_array && (it.depth == 0 || it.is_count);
        let mut names = self.groups.iter().flatten().flat_map(Term::names);
        inner.iter().flatten().any(is_index)
            && names.all(|it| fields.get(&it).is_none_or(is_single))
    }

    /// `None` if some part of it cannot be stated.
    pub fn facts(mut self, fields: &Fields, placement: Placement) -> Option<Vec<Fact>> {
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
            return Some(
                [self.facts(fields, placement)?, apart.facts(fields, placement)?].concat(),
            );
        }
        let mut facts = self.fold_order().unwrap_or_default();
        for group in &mut self.groups {
            let lists_all = |first: &Term| {
                let length = first.name().and_then(|name| fields.get(name)?.length.as_ref());
                let listed = group.iter().filter(|term| term.name() == first.name()).count();
                length == Some(&Term::Number(listed as i128))
            };
            if group.contains(&Term::Dots) || (group.len() > 1 && lists_all(&group[0])) {
                *group = group.iter().filter_map(Term::name).map(Term::named).collect();
                group.dedup();
            }
            *group = group.iter().map(|term| tidy(term, fields)).collect::<Option<_>>()?;
        }
        if self.signs.iter().all(|sign| sign.starts_with('<')) {
            // A bound on a string is one on its length.
            for term in self.groups.iter_mut().flatten() {
                if term.name().is_some_and(|name| fields.is_text(name)) {
                    *term = Term::call("len", term.clone());
                }
            }
        }
        if let Some(fact) = self.as_written(fields) {
            return Some([facts, vec![fact]].concat());
        }
        let compared = |low: usize, sign: &str, high: usize| {
            let pairs =
                self.groups[low].iter().flat_map(|a| self.groups[high].iter().map(move |b| (a, b)));
            Vec::from_iter(pairs.flat_map(|(a, b)| compare(a, sign, b, fields, placement)))
        };
        let links = self.signs.iter().enumerate();
        facts.extend(links.flat_map(|(at, sign)| compared(at, sign, at + 1)));
        // In `1 <= k <= n <= 9` with k read first, n cannot bound k, but 9 can.
        let count = self.groups.len();
        for (low, high) in (0..count).flat_map(|at| (at + 2..count).map(move |high| (at, high))) {
            let signs = &self.signs[low..high];
            if signs.iter().all(|sign| sign.starts_with(['<', '='])) {
                let sign = if signs.contains(&"<") { "<" } else { "<=" };
                facts.extend(compared(low, sign, high).into_iter().filter_map(Fact::loosened));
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
            return Some(Fact::property(ConstraintKind::Simple, &names));
        }
        if let (Term::Name(one, each), Term::Name(other, any)) = (&left[0], &right[0])
            && (each.as_str(), any.as_str()) == ("", "j")
            && one != other
            && [one, other].into_iter().all(is_list)
            && fields.place(one) < fields.place(other)
        {
            return Some(Fact::constraint(
                format!("{other} not in {one}"),
                &[one, other],
                Placement::Row,
            ));
        }
        let is_one_list =
            names == right[0].names() && !names.is_empty() && names.iter().all(is_list);
        (is_one_list && left[0] != right[0])
            .then(|| Fact::property(ConstraintKind::Distinct, &names))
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
        let script =
            |at: usize| if let Term::Name(_, it) = &self.groups[at][0] { &**it } else { "" };
        let falls = matches!(script(last), "1" | "i-1") || script(first) == "i+1";
        let order = match (*self.signs[first..last].first()?, falls) {
            ("<", false) => ConstraintKind::Increasing,
            ("<", true) => ConstraintKind::Decreasing,
            ("<=", false) => ConstraintKind::Sorted,
            ("<=", true) => ConstraintKind::Nonincreasing,
            _ => return None,
        };
        let mut facts = vec![Fact::property(order, &[&name])];
        // In `1 = a_1 < ... < a_n = M`, the ends are both bounds and values.
        for (end, outer) in [(last, last + 1), (first, first.wrapping_sub(1))] {
            if outer < self.groups.len() && self.signs[end.min(outer)] == "=" {
                let text = format!("{} == {}", self.groups[end][0], self.groups[outer][0]);
                facts.push(Fact::constraint(text, &[&name], Placement::List));
                self.signs[end.min(outer)] = "<=";
            }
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
        let is_earlier = |name: &String| fields.place(name).is_some_and(|at| Some(at) < first);
        let is_known = |end: &Vec<Term>| end.len() == 1 && end[0].names().iter().all(is_earlier);
        let is_plain = own.iter().all(|field| field.line == own[0].line)
            && self.signs.iter().all(|sign| sign.starts_with('<'));
        let links = self.signs.iter().zip(&self.groups[1..]);
        let text =
            links.fold(low[0].to_string(), |text, (sign, it)| format!("{text} {sign} {}", it[0]));
        let names = own.iter().map(|field| field.name.clone()).collect();
        (is_plain && is_known(low) && is_known(high)).then(|| Fact::Chain {
            text,
            low: low[0].clone(),
            names,
        })
    }
}

/// A term as the format language has it: `len(s)` for `|s|`, and `sum(a)` for `a_1 + ... + a_n`.
pub fn tidy(term: &Term, fields: &Fields) -> Option<Term> {
    let all =
        |terms: &[Term]| terms.iter().map(|term| tidy(term, fields)).collect::<Option<Vec<_>>>();
    Some(match term {
        Term::Binary('+', ..) if term.parts().contains(&&Term::Dots) => {
            let mut names = term.names();
            names.dedup();
            let [name] = &names[..] else { return None };
            let (each, is_text) = (Term::named(name), fields.get(name)?.is_text);
            Term::call("sum", if is_text { Term::call("len", each) } else { each })
        }
        Term::Binary(sign, left, right) => tidy(left, fields)?.with(*sign, tidy(right, fields)?),
        Term::Call(name, terms)
            if name == "abs" && terms[0].name().is_some_and(|it| fields.is_text(it)) =>
        {
            Term::Call("len".to_owned(), all(terms)?)
        }
        // A count may be called |S|, after the text that it measures.
        Term::Call(name, terms)
            if name == "abs"
                && terms[0].name().and_then(|it| fields.get(it)).is_some_and(|it| it.is_count) =>
        {
            tidy(&terms[0], fields)?
        }
        Term::Call(name, terms) => match &terms[..] {
            [sum @ Term::Binary('+', ..)]
                if name == "sum" && sum.parts().contains(&&Term::Dots) =>
            {
                tidy(sum, fields)?
            }
            [Term::Tuple(arguments)] => Term::Call(name.clone(), all(arguments)?),
            _ => Term::Call(name.clone(), all(terms)?),
        },
        Term::Tuple(terms) => Term::Tuple(all(terms)?),
        Term::Name(name, script) if ["j", "k", "i,j", "ij", "i,k"].contains(&&**script) => {
            Term::named(name)
        }
        Term::Name(name, _) if fields.get(name).is_none() && name != "i" => return None,
        Term::Dots => return None,
        other => other.clone(),
    })
}
