//! Chooses, of all that a search has seen, the few inputs that add most to a suite.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::feedback::{Class, Extreme, Observation, Profile};
use super::length::Length;
use super::maker::Answered;
use super::proposal::{Origin, Proposal};
use super::size_class::SizeClass;
use super::tuning::{LARGE_TEST_WITHIN, LARGE_TESTS_PART, SELECTION_TURNS};

/// A test that the suite has already.
pub struct Member {
    pub observation: Observation,
    pub bytes: usize,
    /// Whether it may give way to a test with a rarer answer.
    pub is_replaceable: bool,
}

struct Candidate {
    case: Answered,
    size_class: SizeClass,
    /// It holds many cases, or lies near a change of the answer.
    is_strong: bool,
}

/// Why a test was added, beyond having a rare answer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reason {
    Extreme(Extreme),
    /// It is large, and its answer is not the one that most large tests have.
    LargeOtherAnswer,
}

impl Reason {
    /// A part of the test's name.
    pub fn name(self) -> String {
        match self {
            Self::Extreme(extreme) => format!("{}-answer", extreme.name()),
            Self::LargeOtherAnswer => "large-other-answer".to_owned(),
        }
    }
}

#[derive(Default)]
pub struct Choice {
    /// Each with the special reason for it, if there is one.
    pub added: Vec<(Option<Reason>, Answered)>,
    /// The positions of the members that give way, the last first.
    pub dropped: Vec<usize>,
}

pub struct Selection {
    members: Vec<Member>,
    candidates: Vec<Candidate>,
    /// The least bytes of a large test; none is large where all are small.
    large_from: usize,
    /// How many bytes the large tests that are added may have together.
    large_budget: usize,
}

/// The class that more than half have, with how many more that is than all the others. At most one
/// can, so the order of the map does not matter.
fn majority(classes: impl Iterator<Item = Class>) -> Option<(Class, usize)> {
    let mut counts: HashMap<Class, usize> = HashMap::new();
    classes.for_each(|class| *counts.entry(class).or_default() += 1);
    let total: usize = counts.values().sum();
    counts
        .into_iter()
        .find(|&(_, count)| 2 * count > total)
        .map(|(class, count)| (class, 2 * count - total))
}

impl Selection {
    pub fn new(members: Vec<Member>, most_bytes: usize) -> Self {
        let sizes = || members.iter().map(|member| member.bytes);
        let largest = sizes().max().filter(|&bytes| Length::of(bytes) != Length::Short);
        Self {
            large_from: largest.map_or(usize::MAX, |bytes| bytes / LARGE_TEST_WITHIN),
            large_budget: most_bytes.saturating_sub(sizes().sum()),
            members,
            candidates: Vec::new(),
        }
    }

    pub fn offer(&mut self, proposal: &Proposal, case: Answered) {
        let is_strong = match &proposal.origin {
            Origin::Pack { .. } => true,
            Origin::Mutation(parent) => parent.observation.class != case.observation().class,
            Origin::Midpoint(bracket) => bracket.is_narrow(),
            _ => false,
        };
        let is_large = case.input().len() >= self.large_from;
        let size_class =
            if is_large { SizeClass::Huge } else { proposal.size_class.min(SizeClass::Medium) };
        self.candidates.push(Candidate { case, size_class, is_strong });
    }

    pub fn has_large_tests(&self) -> bool {
        self.large_from < usize::MAX
    }

    fn large_majority(&self) -> Option<(Class, usize)> {
        let large = self.members.iter().filter(|member| member.bytes >= self.large_from);
        majority(large.map(|member| member.observation.class))
    }

    /// How many large inputs with another answer than most have are wanted, and how many were offered.
    pub fn large_need(&self) -> (usize, usize) {
        let Some((common, excess)) = self.large_majority() else { return (0, 0) };
        let others = self
            .candidates
            .iter()
            .map(|candidate| (candidate.size_class, candidate.case.observation().class));
        let (large, others): (Vec<_>, Vec<_>) = others
            .filter(|&(_, class)| class != common)
            .partition(|&(size_class, _)| size_class == SizeClass::Huge);
        // Where no input of any size has another answer, a large one will not either.
        (if large.len() + others.len() > 0 { excess } else { 0 }, large.len())
    }

    /// Adds up to `room` tests, and one more for each member that it drops.
    pub fn choose(mut self, room: usize) -> Choice {
        let mut choice = Choice::default();
        for extreme in Extreme::ALL.into_iter().take(room) {
            let best = self.members.iter().filter_map(|member| member.observation.score(extreme));
            let best = best.max();
            let score = |at: &usize| self.candidates[*at].case.observation().score(extreme);
            let better = (0..self.candidates.len()).filter(|at| score(at) > best);
            if let Some(at) = better.min_by_key(|at| Reverse(score(at))) {
                self.add(at, Some(Reason::Extreme(extreme)), &mut choice);
            }
        }
        while let Some((common, _)) =
            self.large_majority().filter(|_| choice.added.len() < room / LARGE_TESTS_PART)
        {
            let fits = |candidate: &Candidate| candidate.case.input().len() <= self.large_budget;
            let Some(at) = self.rarest(
                |candidate| candidate.size_class == SizeClass::Huge && fits(candidate),
                Some(common),
            ) else {
                break;
            };
            self.add(at, Some(Reason::LargeOtherAnswer), &mut choice);
        }
        for size_class in
            SELECTION_TURNS.into_iter().cycle().take(room.saturating_sub(choice.added.len()))
        {
            let (common, is_small) =
                (self.common(), |candidate: &Candidate| candidate.size_class != SizeClass::Huge);
            let at = (self.rarest(|candidate| candidate.size_class == size_class, common))
                .or_else(|| self.rarest(is_small, common))
                .or_else(|| self.rarest(is_small, None));
            at.inspect(|&at| self.add(at, None, &mut choice));
        }
        self.replace_common(&mut choice);
        choice
    }

    fn common(&self) -> Option<Class> {
        majority(self.members.iter().map(|member| member.observation.class)).map(|(class, _)| class)
    }

    fn replace_common(&mut self, choice: &mut Choice) {
        // From the back, so that the positions of the members still to come do not change.
        for at in (0..self.members.len()).rev() {
            let Some(common) = self.common() else { return };
            if self.members[at].is_replaceable
                && self.members[at].observation.class == common
                && let Some(other) =
                    self.rarest(|candidate| candidate.size_class != SizeClass::Huge, Some(common))
            {
                self.members.remove(at);
                choice.dropped.push(at);
                self.add(other, None, choice);
            }
        }
    }

    /// The candidate whose answer, and then whose profile, the suite has least of.
    fn rarest(
        &self,
        is_wanted: impl Fn(&Candidate) -> bool,
        shunned: Option<Class>,
    ) -> Option<usize> {
        let mut classes: HashMap<Class, usize> = HashMap::new();
        let mut profiles: HashMap<(Class, Profile), usize> = HashMap::new();
        for Member { observation, .. } in &self.members {
            observation.classes().for_each(|class| *classes.entry(class).or_default() += 1);
            *profiles.entry((observation.class, observation.profile)).or_default() += 1;
        }
        let wanted = self.candidates.iter().enumerate().filter(|(_, candidate)| {
            is_wanted(candidate) && Some(candidate.case.observation().class) != shunned
        });
        let rank = |(_, candidate): &(usize, &Candidate)| {
            let seen = candidate.case.observation();
            let count = seen.classes().map(|class| classes.get(&class).copied().unwrap_or(0)).min();
            let is_pack = candidate.is_strong && !candidate.case.singles.is_empty();
            (
                !is_pack,
                count,
                profiles.get(&(seen.class, seen.profile)),
                !candidate.is_strong,
                Reverse(seen.profile),
            )
        };
        wanted.min_by_key(rank).map(|(at, _)| at)
    }

    fn add(&mut self, at: usize, reason: Option<Reason>, choice: &mut Choice) {
        let Candidate { case, size_class, .. } = self.candidates.remove(at);
        let bytes = case.input().len();
        if size_class == SizeClass::Huge {
            self.large_budget = self.large_budget.saturating_sub(bytes);
        }
        self.members.push(Member {
            observation: case.observation().clone(),
            bytes,
            is_replaceable: false,
        });
        choice.added.push((reason, case));
    }
}
