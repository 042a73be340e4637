//! From a function's statement to its call, its format and its samples.

use regex::regex;

use super::claim::{Claim, Form};
use super::clauses::Reader;
use super::examples::{Example, Page};
use super::forms;
use super::lengths::{Lengths, term};
use super::lines::Lines;
use super::names;
use super::nouns::Nouns;
use super::numbering::take_numbering;
use super::patterns::take_beside_patterns;
use super::results::Results;
use super::slots::{Parameter, Scalar, Slots};
use super::spelling::{Spelled, spell};
use super::story::Story;
use super::subject::Subject;
use crate::diagnostic::Diagnostic;
use crate::format::Format;
use crate::input::call::{Build, USUAL_NAME};
use crate::statement::document::{MOST_SENTENCES, Sample, Statement};
use crate::statement::facts::{ConstraintKind, Fact, Reading};
use crate::statement::formula::Term;
use crate::statement::layout::Fields;
use crate::statement::solve::{Choice, Inferred, Input, LONGEST_COMMENT};
use crate::text::clip;
use crate::value::Side;

pub struct FunctionProblem {
    /// The name of its judge.
    pub site: &'static str,
    /// Where a paste of the whole page has a menu before it.
    pub title: Option<String>,
    /// `None` for those of Programmers' problems that read standard input.
    pub call: Option<String>,
    pub samples: Vec<Sample>,
    pub results: Results,
    format: String,
    unread: Vec<String>,
    guessed: Vec<String>,
}

impl FunctionProblem {
    /// `None` for a problem of another kind.
    pub fn read(statement: &Statement) -> Option<Result<Self, Diagnostic>> {
        Some(Page::read(statement)?.and_then(|mut page| {
            page.names = names::in_use(&page);
            page.constraints = names::corrected_constraints(&page);
            Self::of(&page)
        }))
    }

    pub fn inferred(&self) -> Inferred {
        Inferred {
            format: self.format.clone(),
            unread: self.unread.clone(),
            guessed: self.guessed.clone(),
            subtasks: Vec::new(),
            input: Input::default(),
        }
    }

    fn of(page: &Page) -> Result<Self, Diagnostic> {
        let mut slots = Slots::default();
        let declared = Parameter::all(page, &mut slots)?;
        let reader = Reader { wording: page.wording(), parameters: &declared };
        let mut sentences = spell(&page.constraints, page, &declared);
        let past_reading = sentences.split_off(sentences.len().min(MOST_SENTENCES));
        let told = spell(&page.story, page, &declared);
        let story = Story::read(&told, &reader, sentences.len());
        let as_pasted = format!("{}\n{}", page.constraints, page.story);
        let nouns = Nouns::new(&declared, &story.phrases, &sentences, &as_pasted);
        let mut claims = reader.read_all(&sentences, &nouns);
        if let Some(wording) = &reader.wording.forms {
            forms::restate(&mut claims, &declared, [&told, &sentences], wording);
        }
        claims.extend(story.claims_beside(&claims, &slots));

        let mut parameters = declared.clone();
        let lengths = Lengths::settle(&mut parameters, &mut claims, &mut slots);
        let lines = Lines::of(&parameters, &lengths, &claims, page);
        let written = Vec::from_iter((0..page.examples.len()).map(|at| lines.write(at)));
        let nodes = lines.nodes();
        let fields = lines.fields(&nodes, &written);
        let sample = |(at, example): (usize, &Example)| Sample {
            origin: format!("example {}", at + 1),
            input: written[at].text.clone(),
            output: Some(page.answer_of(example)),
            ..Sample::default()
        };
        let samples = Vec::from_iter(page.examples.iter().enumerate().map(sample));

        let facts = facts_of_types(&parameters, &fields);
        let mut choice = Choice { nodes: &nodes, fields: &fields, samples: &samples, facts };
        let refused = take_claims(&claims, sentences.len(), &mut choice);
        let all = Vec::from_iter(told.iter().chain(&sentences));
        take_numbering(&parameters, &all, &story.phrases, &mut choice);
        let supposed_tree = take_trees(&parameters, &told, &mut choice);
        let mut links = Vec::from_iter(all.iter().map(|it| &*it.original));
        links.retain(|it| it.contains("[i][j]") && reader.wording.has("of-a-link", it));
        let supposed_symmetry = take_symmetry(&parameters, &links, &claims, &mut choice);
        choice.take_implied_bounds();
        choice.check(&[])?;
        let is_refused = |source: usize| refused.contains(&source);
        let unread = sentences.iter().enumerate().filter(|it| is_refused(it.0)).map(|it| it.1);
        let mut unread = Vec::from_iter(unread.chain(&past_reading).map(|it| it.original.clone()));
        unread.extend(story.unread(&reader, &choice.facts, &|at| is_refused(sentences.len() + at)));
        unread.dedup();

        let text = choice.written();
        let mut guessed = Vec::from_iter(lengths.guesses.iter().cloned().chain(supposed_tree));
        guessed.extend(supposed_symmetry);
        // Letters alone do not make a date or a command, so no input is sure to be valid.
        let has_form = |slot: &&String| fields.is_text(slot) && !choice.has_letters(slot);
        let formless = text.open.iter().filter(has_form);
        guessed.extend(formless.map(|slot| slots.named(&format!("the form of {slot}"))));
        let mut format = slots.named(&with_shapes_of_trees(&text.text, &parameters, &choice));
        let promises =
            claims.iter().filter(|it| it.form == Form::Promise && !is_refused(it.source));
        let mut promises = Vec::from_iter(promises.map(|it| &it.text));
        promises.dedup();
        format.extend(promises.iter().map(|it| format!("where {}\n", slots.named(it))));
        format.extend(guessed.iter().map(|it| format!("# guessed: {it}\n")));
        format.extend(unread.iter().map(|it| format!("# unread: {}\n", clip(it, LONGEST_COMMENT))));
        Format::parse("the inferred format", format.as_bytes())?;
        guessed.extend(text.guessed.iter().map(|it| slots.named(it)));

        let arguments = Vec::from_iter(parameters.iter().map(|it| it.in_call(&slots)));
        let call = format!("{}({})", page.method().unwrap_or(USUAL_NAME), arguments.join(", "));
        let call = page.values_per_line.is_empty().then_some(call);
        Ok(Self {
            site: page.site.name(),
            title: page.title.clone(),
            call,
            results: Results::of(page),
            format,
            unread,
            guessed,
            samples,
        })
    }
}

/// Gives the numbers of the sentences that say more than was taken. From `story` on they are the
/// story's, and only fill the gaps that the constraints leave.
fn take_claims(claims: &[Claim], story: usize, choice: &mut Choice) -> Vec<usize> {
    let (stated, told): (Vec<&Claim>, Vec<&Claim>) =
        claims.iter().partition(|it| it.source < story);
    let mut readings = Vec::from_iter(stated.iter().map(|it| it.read(choice.fields)));
    let of_types = choice.facts.len();
    let mut is_read = choice.take_all(&readings);
    // An equality gives two bounds. If one was refused, the other must go too.
    let is_halved = |&at: &usize| !is_read[at] && stated[at].is_equality();
    let halved = Vec::from_iter((0..stated.len()).filter(is_halved));
    if !halved.is_empty() {
        halved.into_iter().for_each(|at| readings[at] = Reading::default());
        choice.facts.truncate(of_types);
        is_read = choice.take_all(&readings);
    }
    let refused = stated.iter().zip(is_read).filter(|it| !it.1);
    let mut refused = Vec::from_iter(refused.map(|it| it.0.source));
    for claim in told {
        let open = choice.written().open;
        let is_needed = |fact: &Fact| match fact {
            Fact::Letters(name, _) | Fact::Pattern(name, _) | Fact::Choices(name, _) => {
                open.contains(name) && !choice.has_letters(name)
            }
            Fact::Bound(name, side, _) => {
                fact_measures_text(claim, name) || !choice.bounds(name, *side)
            }
            _ => !choice.facts.contains(fact),
        };
        let facts = Vec::from_iter(claim.read(choice.fields).facts.into_iter().filter(is_needed));
        if !facts.is_empty() && !choice.take(&facts) && matches!(claim.form, Form::Condition(_)) {
            refused.push(claim.source);
        }
    }
    for promise in claims.iter().filter(|it| it.form == Form::Promise) {
        let text = format!("{}where {}\n", choice.written().text, promise.text);
        refused
            .extend(Format::parse("a promise", text.as_bytes()).is_err().then_some(promise.source));
    }
    // With `x in list`, x has the list's range and letters.
    for constraint in claims.iter().filter_map(Claim::as_constraint) {
        let (Some(ConstraintKind::Member), [own, list]) =
            (constraint.kind, &constraint.arguments[..])
        else {
            continue;
        };
        let lent = choice.facts.iter().filter_map(|fact| match fact {
            Fact::Bound(name, side, term) if name == list => {
                Some(Fact::LooseBound(own.clone(), *side, term.clone()))
            }
            Fact::Letters(name, class) if name == list && !choice.has_letters(own) => {
                Some(Fact::Letters(own.clone(), class.clone()))
            }
            _ => None,
        });
        choice.take(&Vec::from_iter(lent));
    }
    let lost = take_beside_patterns(choice);
    let is_lost = |claim: &&Claim| {
        !lost.is_empty() && claim.read(choice.fields).facts.iter().any(|it| lost.contains(it))
    };
    refused.extend(claims.iter().filter(is_lost).map(|it| it.source));
    refused
}

/// Whether the claim gives a text's exact length, which is needed even if the length has bounds.
fn fact_measures_text(claim: &Claim, name: &str) -> bool {
    claim.text.contains(&format!("|{name}|")) && !claim.text.contains('<')
}

/// What needs no sentence: a boolean's words, a tree's children, and that an example has empty text.
fn facts_of_types(parameters: &[Parameter], fields: &Fields) -> Vec<Fact> {
    let mut facts = Vec::new();
    for parameter in parameters {
        if parameter.scalar == Scalar::Boolean {
            let words = ["false", "true"].map(str::to_owned);
            facts.extend(
                parameter.values.iter().map(|it| Fact::Choices(it.clone(), words.to_vec())),
            );
        }
        if let Some(size) =
            parameter.lengths.last().and_then(|it| term(it)).filter(|_| parameter.is_tree())
        {
            for child in &parameter.values[1..] {
                facts.push(Fact::Bound(child.clone(), Side::Low, Term::Number(0)));
                facts.push(Fact::Bound(child.clone(), Side::High, size.clone()));
            }
        }
    }
    let may_be_empty = fields.0.iter().filter(|it| it.is_text && it.seen.has(""));
    facts.extend(
        may_be_empty.map(|it| Fact::LooseBound(it.name.clone(), Side::Low, Term::Number(0))),
    );
    facts
}

/// The values of a search tree differ, and one row fewer than there are nodes is a tree's edges.
/// Gives the latter as a guess, if the story does not speak of a tree.
fn take_trees(parameters: &[Parameter], story: &[Spelled], choice: &mut Choice) -> Option<String> {
    let repeats = story.iter().any(|it| it.text.contains("with duplicates"));
    for tree in parameters.iter().filter(|it| it.build == Build::SearchTree && !repeats) {
        choice.take(&[Fact::property(ConstraintKind::Distinct, tree.own_values())]);
    }
    let has_tree = story.iter().any(|it| regex!(r"\btree\b|트리").is_match(&it.original));
    let may_be_edges = |it: &&Parameter| {
        it.columns.len() > 1
            && it.lengths.first().is_some_and(|it| it.replace(' ', "").ends_with("-1)"))
    };
    let edges = parameters.iter().find(may_be_edges)?;
    let (ends, count) = (&edges.values[..2], term(&edges.lengths[0])?);
    let [is_stated, is_connected] = [ConstraintKind::Tree, ConstraintKind::Connected]
        .map(|kind| choice.facts.iter().any(|it| it.is(kind)));
    let tree = Fact::property(ConstraintKind::Tree, ends);
    // Ends with no stated range are numbered from 0 or from 1.
    let open = Vec::from_iter(ends.iter().filter(|it| !choice.bounds(it, Side::High)));
    let numbered = |first: i128| {
        let range = [(Side::Low, Term::Number(first)), (Side::High, count.clone().plus(first))];
        let bounds = open.iter().flat_map(|&end| {
            range.clone().map(|(side, term)| Fact::Bound(end.clone(), side, term))
        });
        Vec::from_iter(bounds.chain([tree.clone()]))
    };
    let is_taken = !is_stated
        && (choice.take(std::slice::from_ref(&tree))
            || (0..=1).any(|first| choice.take(&numbered(first))));
    // Each edge leads away from the root.
    if regex!(r"^par|부모").is_match(&edges.columns[0]) && (is_stated || is_taken) {
        choice.take(&[Fact::property(ConstraintKind::Distinct, &ends[1..])]);
    }
    (is_taken && !has_tree && !is_connected)
        .then(|| format!("that the rows of {} form a tree", edges.name))
}

/// If one of the `links` says that a matrix's cell joins two things, and the examples' matrices are
/// symmetric, takes it that all are. Gives that as a guess.
fn take_symmetry(
    parameters: &[Parameter],
    links: &[&str],
    claims: &[Claim],
    choice: &mut Choice,
) -> Option<String> {
    let is_linking = |it: &&Parameter| {
        let cell = format!("{}[i][j]", it.name);
        it.lengths.len() == 2 && links.iter().any(|link| link.contains(&cell))
    };
    let matrix = parameters.iter().find(is_linking)?;
    let text = format!("symmetric({})", matrix.values[0]);
    let is_stated = claims.iter().any(|it| it.text == text);
    let claim = Claim::new(text, Form::Condition(Subject::within(matrix, 0).placement()));
    let facts = claim.read(choice.fields).facts;
    (!is_stated && choice.take(&facts)).then(|| format!("that {} is symmetric", matrix.name))
}

/// `binary_tree` needs a root, and the site's trees may be empty. No fact can stand under an `if`.
fn with_shapes_of_trees(format: &str, parameters: &[Parameter], choice: &Choice) -> String {
    let shaped = |line: &str| {
        let is_its_row =
            |it: &&Parameter| it.is_tree() && line.trim_start().starts_with(&it.values.join(" "));
        let Some(tree) = parameters.iter().find(is_its_row) else { return format!("{line}\n") };
        let (indent, size) =
            (&line[2..line.len() - line.trim_start().len()], &tree.lengths[tree.lengths.len() - 1]);
        let shape = format!("where binary_tree({})", tree.values[1..].join(", "));
        let is_empty = |fact: &Fact| matches!(fact.as_bound(), Some((name, Side::Low, Term::Number(0))) if name == size);
        match choice.facts.iter().any(is_empty)
            || choice.fields.get(size).is_some_and(|it| it.seen.has("0"))
        {
            true => format!("{line}\n{indent}if {size} > 0\n{indent}  {shape}\n"),
            false => format!("{line}\n{indent}{shape}\n"),
        }
    };
    format.lines().map(shaped).collect()
}
