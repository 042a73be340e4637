//! A problem's subtasks in the shapes that judges take.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::problem::Problem;
use crate::problem::plan::Part;
use crate::problem::store::{Test, file_name};

#[derive(Clone)]
pub struct Group {
    /// Fit for a file, and no other group's.
    pub name: String,
    pub points: f64,
    /// Positions among the tests, in order.
    pub tests: Vec<usize>,
    /// Whether each test earns an equal share. If not, the group earns what its worst test does.
    pub is_sum: bool,
    /// The position of the subtask that it is, or is a part of.
    pub subtask: Option<usize>,
}

impl Group {
    pub fn worth_of_a_test(&self) -> f64 {
        self.points / if self.is_sum { self.tests.len() as f64 } else { 1.0 }
    }

    fn holds(&self, other: &Self) -> bool {
        other.tests.iter().all(|test| self.tests.binary_search(test).is_ok())
    }
}

/// A group for each subtask. One whose tests earn unequal points, or depend on others, becomes a
/// group for each test.
pub fn groups(problem: &Problem, tests: &[Test], members: &[Vec<usize>]) -> Vec<Group> {
    let mut groups = Vec::new();
    for (at, (subtask, own)) in problem.subtasks.iter().zip(members).enumerate() {
        let worth = |&test: &usize| match subtask.listed.as_ref()?.get(tests[test].name())? {
            Part::Worth(points) => Some((test, *points)),
            Part::Needed => None,
        };
        let earners = BTreeMap::from_iter(own.iter().filter_map(worth));
        let (name, points) = (subtask.name.clone(), subtask.points);
        let whole = Group { name, points, tests: own.clone(), is_sum: false, subtask: Some(at) };
        let is_even = earners.values().all(|it| (it * own.len() as f64 - points).abs() < 1e-5);
        if earners.is_empty() || points == 0.0 || own.len() == 1 {
            groups.push(whole);
        } else if earners.len() == own.len() && is_even {
            groups.push(Group { is_sum: true, ..whole });
        } else {
            groups.extend(earners.iter().zip(1..).map(|((&test, &points), number)| {
                let counts = |other: &usize| *other == test || !earners.contains_key(other);
                let tests = own.iter().copied().filter(counts).collect();
                Group { name: format!("{}-{number}", whole.name), points, tests, ..whole.clone() }
            }));
        }
    }
    with_distinct_names(groups)
}

fn with_distinct_names(mut groups: Vec<Group>) -> Vec<Group> {
    let mut taken = BTreeSet::new();
    groups.iter_mut().for_each(|group| group.name = free_name(&group.name, &mut taken));
    groups
}

/// A name that is fit for a file, and not yet taken in any case of its letters.
pub(super) fn free_name(wanted: &str, taken: &mut BTreeSet<String>) -> String {
    let plain = file_name(wanted.trim_start_matches('-'));
    let numbered = (2..).map(|number| format!("{plain}_{number}"));
    let mut names = Some(plain.clone()).filter(|it| !it.is_empty()).into_iter().chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// With a last group that earns nothing, for the tests that are in no other.
pub(super) fn with_the_rest(groups: &[Group], tests: usize) -> Vec<Group> {
    let counted = BTreeSet::from_iter(groups.iter().flat_map(|group| &group.tests));
    let tests = Vec::from_iter((0..tests).filter(|test| !counted.contains(test)));
    let rest =
        Group { name: "unscored".to_owned(), points: 0.0, tests, is_sum: false, subtask: None };
    let rest = Some(rest).filter(|rest| !rest.tests.is_empty() && !groups.is_empty());
    with_distinct_names(groups.iter().cloned().chain(rest).collect())
}

/// The same for a judge that needs a group: with no subtasks, one holds all the tests.
pub(super) fn with_the_rest_or_all(groups: &[Group], tests: usize) -> Vec<Group> {
    if !groups.is_empty() {
        return with_the_rest(groups, tests);
    }
    let (name, tests) = ("all".to_owned(), (0..tests).collect());
    vec![Group { name, points: 100.0, tests, is_sum: false, subtask: None }]
}

/// With a group for each test of those sums that may not stay.
pub(super) fn split_sums(groups: &[Group], may_stay: impl Fn(&Group) -> bool) -> Vec<Group> {
    let parts = |group: &Group| match group.is_sum && !may_stay(group) {
        false => vec![group.clone()],
        true => Vec::from_iter(group.tests.iter().zip(1..).map(|(&test, number)| Group {
            name: format!("{}-{number}", group.name),
            points: group.worth_of_a_test(),
            tests: vec![test],
            is_sum: false,
            subtask: group.subtask,
        })),
    };
    with_distinct_names(groups.iter().flat_map(parts).collect())
}

/// Whether a group would be one layer that needs no other.
pub(super) fn stands_alone(group: &Group, groups: &[Group]) -> bool {
    groups.iter().filter(|other| other.name != group.name).all(|other| {
        let is_apart = group.tests.iter().all(|test| other.tests.binary_search(test).is_err());
        is_apart || (other.holds(group) && !group.holds(other))
    })
}

/// A group for a judge that has each test in only one, and lets a group depend on others.
pub(super) struct Layer {
    pub name: String,
    /// 0 if it only holds tests that several groups share.
    pub points: f64,
    /// Empty if other layers hold all that it counts.
    pub tests: Vec<usize>,
    pub is_sum: bool,
    /// The earlier layers whose tests count in it too.
    pub needs: Vec<usize>,
    /// A subtask whose constraints its tests keep.
    pub subtask: Option<usize>,
}

pub(super) fn layers(groups: &[Group]) -> Vec<Layer> {
    let mut holders: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for (at, group) in groups.iter().enumerate() {
        group.tests.iter().for_each(|&test| holders.entry(test).or_default().push(at));
    }
    // The tests that are in just the same groups. Those in the most come first.
    let mut alike: BTreeMap<(Reverse<usize>, Vec<usize>), Vec<usize>> = BTreeMap::new();
    for (test, holders) in holders {
        alike.entry((Reverse(holders.len()), holders)).or_default().push(test);
    }
    let mut taken = BTreeSet::from_iter(groups.iter().map(|group| group.name.to_lowercase()));
    let (mut layers, mut placed) = (Vec::new(), Vec::<&[usize]>::new());
    let mut owners = BTreeSet::new();
    for (at, group) in groups.iter().enumerate() {
        let layer_of = |owner: usize, tests: &[usize], placed: &[&[usize]]| {
            let Group { name, points, is_sum, subtask, .. } = groups[owner].clone();
            let needs = (0..placed.len()).filter(|&it| placed[it].contains(&owner)).collect();
            Layer { name, points, tests: tests.to_vec(), is_sum, needs, subtask }
        };
        for ((_, holders), tests) in alike.iter().filter(|((_, holders), _)| holders.contains(&at))
        {
            if placed.contains(&&holders[..]) {
                continue;
            }
            // Whoever depends on a group gets all its tests, so only the narrowest may own these.
            let is_narrowest =
                |own: &&usize| holders.iter().all(|&it| groups[it].holds(&groups[**own]));
            layers.push(match holders.iter().find(is_narrowest) {
                Some(&owner) => {
                    owners.insert(owner);
                    layer_of(owner, tests, &placed)
                }
                None => Layer {
                    name: free_name("shared", &mut taken),
                    points: 0.0,
                    tests: tests.clone(),
                    is_sum: false,
                    needs: Vec::new(),
                    subtask: group.subtask,
                },
            });
            placed.push(holders);
        }
        if !owners.contains(&at) {
            layers.push(layer_of(at, &[], &placed));
            placed.push(&[]);
        }
    }
    layers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_hold_each_test_once_and_each_group_counts_just_its_own() {
        let sets = Vec::from_iter(
            (1..16).map(|bits| Vec::from_iter((0..4).filter(|at| bits >> at & 1 == 1))),
        );
        for choice in 0..15 * 15 * 15 {
            let group = |(at, step): (usize, usize)| Group {
                name: format!("g{at}"),
                points: 1.0,
                tests: sets[choice / step % 15].clone(),
                is_sum: false,
                subtask: None,
            };
            let groups = Vec::from_iter([1, 15, 225].into_iter().enumerate().map(group));
            let groups = with_the_rest(&groups, 4);
            let layers = layers(&groups);
            let sorted = |mut tests: Vec<usize>| (tests.sort(), tests).1;
            assert_eq!(
                sorted(layers.iter().flat_map(|it| it.tests.clone()).collect()),
                [0, 1, 2, 3]
            );
            assert_eq!(layers.iter().map(|it| it.points).sum::<f64>(), 3.0);
            for group in &groups {
                let at = layers.iter().position(|it| it.name == group.name).unwrap();
                let needs = &layers[at].needs;
                assert!(
                    needs
                        .iter()
                        .all(|&it| it < at && layers[it].needs.iter().all(|it| needs.contains(it)))
                );
                let counted = needs.iter().chain([&at]).flat_map(|&it| layers[it].tests.clone());
                assert_eq!(sorted(counted.collect()), group.tests);
            }
        }
    }
}
