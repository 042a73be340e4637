//! Reads sentences clause by clause. A clause gives claims only if each of its words is accounted
//! for, as a subject, a trait, a value or mere filling.

use log::trace;
use regex::{Captures, regex};

use super::claim::{Claim, Form};
use super::literals;
use super::nouns::{Context, Nouns};
use super::slots::{Parameter, Scalar, Slots};
use super::spelling::Spelled;
use super::subject::Subject;
use super::values::Values;
use super::wording::{Trait, Wording};
use crate::statement::facts::Placement;

pub struct Reader<'a> {
    pub wording: &'a Wording,
    pub parameters: &'a [Parameter],
}

impl<'a> Reader<'a> {
    /// The claims of the constraints. A clause that is not understood is a claim of `Form::Prose`.
    pub fn read_all(&self, sentences: &[Spelled], nouns: &Nouns<'a>) -> Vec<Claim> {
        let mut all = Vec::from_iter(sentences.iter().map(|it| self.sentence(&it.text, None)));
        // What a noun stands for is told in part by what the other sentences leave unbounded.
        let mut topic = None;
        for (at, sentence) in sentences.iter().enumerate() {
            if all[at].iter().any(|it| it.form == Form::Prose) {
                let context = Context { nouns, known: &all.concat(), topic: topic.as_ref() };
                all[at] = self.sentence(&sentence.text, Some(context));
            }
            let mut named = Subject::all_in(&sentence.text, self.parameters);
            named.retain(|it| it.owner.is_some());
            if let Some(first) = named.first() {
                topic = named.iter().all(|it| it.is_of(first.owner)).then(|| first.measured());
            }
        }
        let numbered = |(source, mut claims): (usize, Vec<Claim>)| {
            // "That is, …" says again what has been read or marked already.
            claims.retain(|it| {
                it.form != Form::Prose
                    || !self.wording.has("restating", &sentences[source].original)
            });
            claims.into_iter().map(move |it| Claim { source, ..it })
        };
        all.into_iter().enumerate().flat_map(numbered).collect()
    }

    pub fn sentence(&self, text: &str, context: Option<Context<'_, 'a>>) -> Vec<Claim> {
        let mut asides = Vec::new();
        let text = self.wording.set("aside").replace_all(text, |found: &Captures| {
            asides.push(found[1].to_owned());
            ""
        });
        let own = self.clauses(&text, &[], context);
        let subjects = Subject::all_in(&text, self.parameters);
        let first = subjects.get(..1).unwrap_or_default();
        own.into_iter()
            .chain(asides.iter().flat_map(|it| self.clauses(it, first, context)))
            .collect()
    }

    fn clauses(
        &self,
        text: &str,
        outer: &[Subject<'a>],
        context: Option<Context<'_, 'a>>,
    ) -> Vec<Claim> {
        let wording = self.wording;
        let cut = wording.cut("clause-break", text);
        let (mut claims, mut last, mut doubt) = (Vec::new(), outer.to_vec(), None);
        for clause in cut.lines().map(|it| it.trim().trim_end_matches('.').trim()) {
            let by_noun = || {
                let mut readings = context?.readings(clause).into_iter();
                readings.find_map(|(text, subjects)| self.clause(&text, &subjects))
            };
            match self.clause(clause, &last).or_else(by_noun) {
                Some((own, subjects)) => {
                    claims.extend(own);
                    last = if subjects.is_empty() { last } else { subjects };
                    continue;
                }
                None if self.only_explains(clause, text) => trace!("passed over: {clause}"),
                None => claims.push(Claim::new(clause, Form::Prose)),
            }
            doubt = doubt.or(wording.has("scoping", clause).then_some(claims.len()));
            let head = wording.set("subject-end").splitn(clause, 2).next().unwrap_or_default();
            last = Subject::all_in(head, self.parameters);
        }
        // A condition or a denial reaches over later clauses, and over earlier ones that "and" joins.
        let reach = doubt.map(|from| if wording.has("joining", text) { 0 } else { from });
        match reach.is_some_and(|from| from < claims.len()) {
            true => vec![Claim::new(text, Form::Prose)],
            false => claims,
        }
    }

    /// Its claims and its subjects, which are `earlier` if it names none.
    pub fn clause(
        &self,
        text: &str,
        earlier: &[Subject<'a>],
    ) -> Option<(Vec<Claim>, Vec<Subject<'a>>)> {
        let wording = self.wording;
        let bare = wording.without("around-a-formula", text);
        let is_formula = regex!(r"^[ -~⟦⟧\u{e000}-\u{e07f}]*[<=>][ -~⟦⟧\u{e000}-\u{e07f}]*$")
            .is_match(&bare)
            && !regex!(r"[\w)|\]] [A-Za-z]|:").is_match(&bare);
        if is_formula {
            let subjects = Subject::all_in(&bare, self.parameters);
            return Some((Claim::of_formula(bare.trim(), self.parameters), subjects));
        }
        let (mut texts, mut rest) = (Vec::new(), text.to_owned());
        for own in &wording.traits {
            if own.wording.is_match(&rest) {
                let left = own.wording.replace_all(&rest, " $keep ").into_owned();
                texts.push((own, std::mem::replace(&mut rest, left)));
            }
        }
        let mut subjects = Subject::all_in(&rest, self.parameters);
        let between = Vec::from_iter(Subject::pattern(&rest).split(&rest));
        // "a contains b" is all subjects and filling, and yet says something.
        let mut joints = between.iter().skip(1).take(between.len().saturating_sub(2));
        (subjects.len() == 1 || joints.all(|it| wording.has("between-subjects", it)))
            .then_some(())?;
        rest = between.join(" ");
        let is_alone = !texts.is_empty() && texts.iter().all(|it| it.0.alone.is_some());
        if subjects.is_empty() && !is_alone {
            let is_of_graph = texts.iter().any(|it| it.0.edges.is_some() && it.0.list.is_none());
            subjects = self.unnamed(text, earlier, is_of_graph)?;
        }
        let values =
            Values::take(&mut rest, subjects.iter().all(|it| it.measured().is_text()), wording);
        let gloss = |it: &Captures| {
            if wording.has("restricting", &it[0]) { it[0].to_owned() } else { " ".into() }
        };
        let rest = wording.set("description").replace_all(&rest, gloss);
        let is_spent = !rest.contains("...") && wording.without("filler", &rest).trim().is_empty();
        (is_spent && (!subjects.is_empty() || values.is_empty())).then_some(())?;
        let mut claims = Vec::new();
        for (own, text) in &texts {
            for found in own.wording.captures_iter(text) {
                claims.extend(self.meanings(own, &found, &subjects)?);
            }
        }
        for subject in subjects.iter().filter(|_| !values.is_empty()) {
            let is_inherited = !text.contains(&subject.terms[0]);
            claims.extend(values.claims(&if is_inherited {
                subject.measured()
            } else {
                subject.clone()
            })?);
        }
        Some((claims, subjects))
    }

    /// The subjects of a clause that names none.
    fn unnamed(
        &self,
        text: &str,
        earlier: &[Subject<'a>],
        is_of_graph: bool,
    ) -> Option<Vec<Subject<'a>>> {
        let all = |is_meant: fn(&Parameter) -> bool, depth: fn(&Parameter) -> usize| {
            let meant = self.parameters.iter().filter(|it| is_meant(it));
            Vec::from_iter(meant.map(|it| Subject::within(it, depth(it))))
        };
        let lists = all(|it| !it.lengths.is_empty(), |_| 0);
        let has_tuple =
            self.parameters.iter().any(|it| it.lengths.is_empty() && !it.columns.is_empty());
        let subjects = if self.wording.has("unknown-subject", text) {
            Vec::new()
        } else if is_of_graph {
            let is_named = |it: &&Subject| it.owner.is_some_and(|it| it.name.contains("edge"));
            let graphs = Vec::from_iter(lists.iter().filter(|it| it.is_graph()));
            let only = graphs.first().copied().filter(|_| graphs.len() == 1);
            Vec::from_iter(only.or(graphs.iter().copied().find(is_named)).cloned())
        } else if !earlier.is_empty() {
            earlier.to_vec()
        } else if self.wording.has("every-text", text) {
            let depth = |it: &Parameter| it.lengths.len() + usize::from(!it.columns.is_empty());
            all(|it| it.scalar == Scalar::Text, depth)
        } else if self.wording.has("every-list", text) || (lists.len() == 1 && !has_tuple) {
            lists
        } else {
            let is_plain = self.parameters.len() == 1 || self.wording.has("every-number", text);
            all(|it| it.lengths.is_empty(), |_| 0).into_iter().filter(|_| is_plain).collect()
        };
        Some(subjects).filter(|it| !it.is_empty())
    }

    /// `None` if the trait does not suit the subjects.
    fn meanings(&self, own: &Trait, found: &Captures, subjects: &[Subject]) -> Option<Vec<Claim>> {
        let of_two = |meaning: &str, [one, other]: [(&String, Option<String>); 2]| {
            let lengths = meaning.contains('#').then(|| one.1.zip(other.1));
            let (a, b) = lengths.unwrap_or(Some(Default::default()))?;
            let text = meaning.replace("@1", one.0).replace("@2", other.0);
            self.filled(&text.replace("#1", &a).replace("#2", &b), found, None)
        };
        let is_each = |it: &Subject| it.is_list() && !it.is_column() && own.list.is_some();
        if let (Some(meaning), []) = (&own.alone, subjects) {
            return self.filled(meaning, found, None);
        } else if let (Some(meaning), [_, _, ..]) = (&own.pair, subjects)
            && (meaning.contains('#') || !subjects.iter().any(is_each))
        {
            let pairs = (1..subjects.len()).flat_map(|at| (0..at).map(move |before| [before, at]));
            let pair =
                |two: [usize; 2]| two.map(|at| (&subjects[at].terms[0], subjects[at].length(0)));
            return Some(
                pairs.map(|two| of_two(meaning, pair(two))).collect::<Option<Vec<_>>>()?.concat(),
            );
        }
        let of_one = |named: &Subject| {
            // "Its length is 5, and it has no duplicates."
            let subject = if own.number.is_some() { named.clone() } else { named.measured() };
            if let Some(meaning) = own.edges.as_ref().filter(|_| subject.is_graph()) {
                let meaning = meaning.replace("@@", &subject.columns());
                return of_two(&meaning, [0, 1].map(|at| (&subject.terms[at], None)));
            }
            let of_value = if subject.is_text() { &own.text } else { &own.number };
            let meaning = own.list.as_ref().filter(|_| subject.is_list()).or(of_value.as_ref())?;
            let mut meaning = meaning.replace("@@", &subject.columns());
            if subject.is_each_text() {
                meaning = meaning.replace("list count(", "where count(");
            }
            for (mark, deeper) in [("##", 1), ("#", 0)] {
                if meaning.contains(mark) {
                    meaning = meaning.replace(mark, &subject.length(deeper)?);
                }
            }
            let terms =
                &subject.terms[..if meaning.contains('@') { subject.terms.len() } else { 1 }];
            let each = terms
                .iter()
                .map(|it| self.filled(&meaning.replace('@', it), found, Some(&subject)));
            Some(each.collect::<Option<Vec<_>>>()?.concat())
        };
        Some(subjects.iter().map(of_one).collect::<Option<Vec<_>>>()?.concat())
    }

    /// The claims of a meaning, once the captures are in.
    fn filled(
        &self,
        meaning: &str,
        found: &Captures,
        subject: Option<&Subject>,
    ) -> Option<Vec<Claim>> {
        let values = found.name("each").map(|it| self.wording.set("value").find_iter(it.as_str()));
        let values = values.map_or(vec![""], |it| it.map(|it| it.as_str()).collect());
        let capture = regex!(r"\$([0-9])");
        let part = |it: &Captures| Some(found.get(it[1].parse().ok()?)?.as_str());
        let mut claims = Vec::new();
        for text in meaning.split(" ; ").filter(|it| !it.is_empty()) {
            if capture.captures_iter(text).any(|it| part(&it).is_none()) {
                continue;
            }
            let text = capture.replace_all(text, |it: &Captures| part(it).unwrap_or_default());
            for value in &values {
                let is_bare = subject.is_some_and(Subject::is_text) && !value.starts_with('⟦');
                let value =
                    if is_bare { &literals::hidden(&format!("\"{value}\"")) } else { *value };
                let placement = subject.map_or(Placement::List, Subject::placement);
                claims.extend(Claim::parse(
                    &text.replace("$each", value),
                    placement,
                    self.parameters,
                ));
            }
        }
        Some(claims)
    }

    /// Whether a clause that gave no claim cannot restrict the input. Most on Programmers only explain.
    fn only_explains(&self, clause: &str, sentence: &str) -> bool {
        let has = |set| self.wording.has(set, clause);
        let are_numbers =
            self.parameters.iter().all(|it| it.lengths.is_empty() && it.scalar != Scalar::Text);
        let is_of_story = are_numbers && Slots::within(clause).is_empty() && !has("bounding");
        if self.wording.has("of-the-result", sentence)
            && !self.wording.has("of-the-input", sentence)
        {
            return true;
        }
        has("idle")
            || (!has("of-the-input") && (is_of_story || (has("explaining") && !has("binding"))))
            || (has("describing") && !has("restricting"))
    }
}
