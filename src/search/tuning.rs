//! Every weight of the search, and what it trades. Judge a change with the measure of
//! docs/measuring.md, and raise `GENERATOR_VERSION` if it alters a suite.
//!
//! A constant that ends in `_ODDS` means "one time in so many", and one that ends in `_PART` means
//! "one part in so many". In a table of pairs, each entry is drawn as often as its first number
//! says.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::ratio::Ratio;
use super::size_class::SizeClass;
use crate::generate::Size;
use crate::generate::edit::{Edit, columns, enlarge, numbers, rows, text};
use crate::random::Random;

// Size classes

pub struct ClassTuning {
    /// The most that an edit may make of a count, and of the number of values. Higher limits reach
    /// more mistakes with each case, and leave time for fewer cases.
    pub most_count: usize,
    pub most_cells: usize,
    /// How far a number may be from the simplest. A narrow window makes ties likely.
    pub window: Option<i128>,
    pub fresh_size: fn(&mut Random) -> Size,
    pub fresh_styles: &'static [(usize, FreshStyle)],
    /// Fresh inputs find what no answer hints at, and the other moves follow up what one does.
    pub moves: &'static [(usize, Move)],
    /// Its part of the budget of `stress`, and of the suite's search among smaller cases.
    pub stress: Portion,
    pub suite: Portion,
    /// What a case is charged until it has been made. Too little lets many long cases start at once.
    pub unmade_bytes: usize,
}

#[derive(Clone, Copy)]
pub struct Portion {
    pub weight: usize,
    /// The class starts once the others have spent this much for each unit of their weight. Most
    /// mistakes show in the first hundred short cases, which must not wait for long ones.
    pub delay: usize,
}

const fn portion(weight: usize, delay: usize) -> Portion {
    Portion { weight, delay }
}

pub const NO_PORTION: Portion = portion(0, 0);

pub enum FreshStyle {
    /// The random recipe as it was drawn.
    Varied,
    /// Uniform numbers within a window from this range.
    UniformWithin(RangeInclusive<i128>),
    /// The random recipe, within one of these windows.
    Within(&'static [i128]),
    /// The samples' values, or each name at an end of its range.
    SamplesOrCorners,
    /// One name large and the others tiny.
    Lopsided,
    /// Some names in styles of their own.
    Mixed,
}

/// `SamplesOrCorners` takes the samples' values, which keep what the format does not state. The
/// corners reach further.
pub const SAMPLE_VALUES_ODDS: usize = 2;

/// Where the scheduler takes a class's next case from.
#[derive(Clone, Copy)]
pub enum Move {
    Fresh,
    Tiniest,
    Mutate,
    /// Mutate an input with an extreme answer, toward the limits.
    Climb,
    MutateSmaller,
    /// Enlarge a smaller input whose class of answer is rare at this size.
    EnlargeRare,
    EnlargeExtreme,
    EnlargeGreatest,
    /// The large class tries many patterns cheaply, and this takes the best of them further.
    MagnifyGreatest,
}

impl SizeClass {
    pub(super) fn tuning(self) -> &'static ClassTuning {
        &CLASSES[self as usize]
    }
}

pub const MEDIUM_CELLS: usize = 5000;
const LARGE_CELLS: usize = 40_000;

const CLASSES: [ClassTuning; SizeClass::ALL.len()] = {
    use {FreshStyle::*, Move::*};
    const ANY_NUMBERS: &[(usize, FreshStyle)] = &[(1, SamplesOrCorners), (2, Mixed), (1, Varied)];
    const ANY_COUNTS: &[(usize, FreshStyle)] =
        &[(1, SamplesOrCorners), (1, Lopsided), (1, Mixed), (1, Varied)];
    let tiny = ClassTuning {
        most_count: 9,
        most_cells: 300,
        window: Some(40),
        fresh_size: |random| Size::up_to(random.between(2, 8)),
        fresh_styles: &[(1, UniformWithin(1..=8)), (3, Within(&[2, 3, 4, 6, 10, 10, 20, 40]))],
        moves: &[(6, Fresh), (4, Tiniest), (9, Mutate), (1, Climb)],
        stress: portion(22, 0),
        suite: portion(28, 0),
        unmade_bytes: 0,
    };
    let small = ClassTuning {
        most_count: 20,
        window: Some(3000),
        fresh_size: |random| Size::up_to(random.between(3, 16)),
        fresh_styles: &[(1, Within(&[3, 10, 20, 50, 100, 100, 300, 1000, 3000]))],
        moves: &[(7, Fresh), (7, Mutate), (4, Climb), (2, MutateSmaller)],
        stress: portion(14, 0),
        suite: portion(17, 0),
        ..tiny
    };
    let full_range = ClassTuning {
        most_count: 14,
        window: None,
        fresh_size: |random| Size::up_to(random.between(2, 12)),
        fresh_styles: ANY_NUMBERS,
        moves: &[(6, Fresh), (8, Mutate), (4, Climb), (2, MutateSmaller)],
        stress: portion(26, 0),
        suite: portion(37, 0),
        ..tiny
    };
    let medium = ClassTuning {
        most_count: 400,
        most_cells: MEDIUM_CELLS,
        fresh_size: |random| {
            Size::up_to(10 + random.magnitude(0, 40) * random.between(1, 8)).capped(MEDIUM_CELLS)
        },
        fresh_styles: ANY_COUNTS,
        moves: &[(7, Fresh), (5, Mutate), (4, Climb), (3, EnlargeRare), (1, EnlargeExtreme)],
        stress: portion(12, START_COST / 2),
        suite: portion(18, START_COST / 3),
        ..full_range
    };
    let large = ClassTuning {
        most_count: 5000,
        most_cells: LARGE_CELLS,
        fresh_size: |random| Size::up_to(500 * random.between(2, 10)).capped(LARGE_CELLS),
        moves: &[
            (5, Fresh),
            (4, Climb),
            (3, EnlargeRare),
            (3, EnlargeExtreme),
            (5, EnlargeGreatest),
        ],
        stress: portion(12, START_COST),
        suite: NO_PORTION,
        unmade_bytes: 30_000,
        ..full_range
    };
    // Its counts are `OVERFLOWING_COUNTS`. Where integers have a fixed size, most mistakes that
    // outlast the short cases are overflows, so it has the greatest weight.
    let overflow = ClassTuning {
        most_cells: 2_000_000,
        fresh_size: |random| Size::near(random.between(50_000, 100_000)),
        moves: &[(3, Fresh), (3, EnlargeRare), (2, EnlargeGreatest), (12, MagnifyGreatest)],
        stress: portion(44, 5 * START_COST / 2),
        unmade_bytes: 300_000,
        ..large
    };
    let huge = ClassTuning {
        most_count: 2_000_000,
        fresh_size: |random| match random.one_in(3) {
            true => Size::LARGE,
            false => Size::up_to(1000 * random.magnitude(1, 30)),
        },
        fresh_styles: ANY_COUNTS,
        moves: &[(3, Fresh), (2, Mutate), (3, Climb), (5, EnlargeRare), (7, EnlargeExtreme)],
        stress: portion(26, 2 * START_COST),
        ..overflow
    };
    [tiny, small, full_range, medium, large, overflow, huge]
};

/// A square overflows 32 bits from 46,341, and a number of pairs from 65,537.
pub const OVERFLOWING_COUNTS: [usize; 3] = [50_000, 70_000, 100_000];
/// Among letters, and numbers below `TERSE_BELOW`, it is the counts of some of them that get
/// multiplied, which takes more rows. Such rows are also cheap.
pub const OVERFLOWING_TERSE_COUNTS: [usize; 3] = [100_000, 200_000, 200_000];
pub const TERSE_BELOW: i128 = 100;
/// An input from elsewhere joins the full-range, the medium or the huge class by its bytes.
pub const MOST_SHORT_BYTES: usize = 600;
pub const MOST_MEDIUM_BYTES: usize = 30_000;
/// A long class is skipped once the reference has failed on fewer values than this.
pub const LEAST_LONG_CELLS: usize = 500;

// The budget

/// The cost of starting the programs, in bytes of input. A higher one favours long cases.
pub const START_COST: usize = 6000;
/// The cost of a case that was not run. Without one, a class with no new inputs would take all turns.
pub const SKIPPED_COST: usize = START_COST / 4;
/// Each compiled program divides the cost of a byte by this, which buys more long cases.
pub const COMPILED_SPEEDUP: usize = 2;
/// Taking a file apart costs its bytes again for each so many test cases.
pub const SINGLES_PER_REREAD: usize = 8;
/// With a shorter largest input, the large and overflow classes save nothing over the huge one.
pub const LEAST_BYTES_FOR_LARGE: usize = 100_000;
/// A planned case counts as huge if the largest input is at most so many times as long.
pub const NEAR_LIMITS_WITHIN: usize = 8;
/// A class with planned cases left gets cheaper by a step after each so many cases, so that a quick
/// program meets them all, while a slow one still gets a mix.
pub const DISCOUNT_EVERY: usize = 300;
/// A class other than the full-range one starts with so many planned cases. After that, one turn in
/// so many is left to the search's proposals. The huge class leaves fewer where there is a large
/// class, which tries such proposals more cheaply.
pub const FIRST_PLANNED: usize = 2;
pub const UNPLANNED_TURN_EVERY: usize = 2;
pub const UNPLANNED_HUGE_TURN_EVERY: usize = 4;

/// A short input can be as slow as any, if it has large numbers or is near low limits. A slow
/// program only ever meets the first cases, so there such inputs cost more. The unit is `START_COST`.
pub struct Caution {
    pub before_case: usize,
    pub large_numbers: usize,
    pub at_the_limits: usize,
}

pub const CAUTIONS: [Caution; 2] = [
    Caution { before_case: 250, large_numbers: 5, at_the_limits: 100 },
    Caution { before_case: 600, large_numbers: 2, at_the_limits: 25 },
];

/// After so many cases, more short ones find less than large ones do, however slow those are.
pub const ENOUGH_QUICK_CASES: u32 = 250;
/// A class is quick if its cases take at most one part in so many of the mean time.
pub const QUICK_WITHIN: u32 = 4;
/// The slower classes crowd out the quick ones if they took at least this part of the time. With
/// less, a pass without them would gain little.
pub const SLOW_CLASSES_PART: u32 = 2;
/// A pass among quick cases may begin after this part of the search's time, and lasts as long
/// at most.
pub const QUICK_PASS_PART: u32 = 4;
/// It also ends after so many cases, by when it has found what it is likely to.
pub const QUICK_PASS_CASES: usize = 1000;

// Planned cases

/// An edge case is drawn so often while the extra validator rejects it, with ever smaller numbers.
/// Each draw costs a run of the validator.
pub const EDGE_TRIES: usize = 6;
/// It is also given up once its rejected draws total this many bytes, which takes seconds.
pub const MOST_REJECTED_BYTES: usize = 6 << 20;
/// Where the largest case may be rejected, small accepted inputs are grown in its place. These are
/// their names, and the counts that they grow to. Each takes many runs of the validator.
pub const GROWN: [(&str, usize); 6] = [
    ("largest-grown-1", usize::MAX),
    ("largest-grown-2", usize::MAX),
    ("largest-grown-3", usize::MAX),
    ("medium-grown", 2000),
    ("grown-1", 100),
    ("grown-2", 20),
];
/// The greatest count of each input that is drawn to grow from, in order, until one is accepted. A
/// larger one has more of a pattern to extend, and a smaller one is likelier to be accepted.
pub const GROWTH_START_COUNTS: [(usize, i128); 5] = [(8, 10), (8, 6), (8, 4), (8, 3), (28, 2)];
/// So many of the built-in problem's inputs are drawn in search of one within narrowed bounds. The
/// format's own input, which knows less of the problem, then takes its place.
pub const BUILT_IN_TRIES: usize = 30;
/// The built-in problem's edge cases are enough if this part of them fit the narrowed bounds.
pub const BUILT_IN_EDGES_PART: usize = 2;

/// A cell takes at least a character and a separator. This turns a length into cells, and back.
pub const BYTES_PER_CELL: usize = 2;
/// The guess for a recipe of which only the cells are known. A higher one puts more edge cases into
/// the long classes, where they wait longer.
pub const BYTES_PER_RECIPE_CELL: usize = 6;
/// Growing takes hundreds of runs of the validator, so at any size it counts as so many bytes.
pub const GROWING_COST: usize = 600_000;
/// Counts that multiply to more than this are nearly always held down by a bound on their sum.
pub const MOST_ESTIMATED_BYTES: i128 = 3_000_000;
/// A planned case is skipped unmade only if it is above the ceiling even with its estimated cells
/// divided by this. Less saves more making, and may skip a case that the reference could answer.
pub const CELLS_OVERESTIMATED_BY: usize = 16;

// What the reference can handle

/// The reference may take this part of the time of `stress` over one case, but always gets the
/// least. More lets a slow one answer larger cases, and lets one hard case use up the search.
pub const REFERENCE_TIME_PART: u32 = 8;
pub const LEAST_REFERENCE_TIME: Duration = Duration::from_secs(1);
/// It gets so many times as long in the slow size classes, which a brute force seldom reaches.
pub const SLOW_CLASS_PATIENCE: u32 = 2;
/// The ceiling drops to this much of a case that was too much for the reference. Higher gives up
/// fewer sizes, and waits for the reference in vain more often.
pub const LOWERED_CEILING: Ratio = Ratio::new(2, 3);
/// A reference that has handled more cells than this is no brute force, so its first ceiling is not
/// put below this part of the case that was too much.
pub const QUICK_REFERENCE_CELLS: usize = 100;
pub const QUICK_CEILING_PART: usize = 3;
/// So few cells say nothing about size. Lowering the ceiling by its ratio stops here, and a
/// reference that has handled no more is not excused a crash.
pub const TRIVIAL_CELLS: usize = 4;
/// A crash of the reference is put down to size if the case has so many times the cells of any that
/// it handled, with that bar kept within this range. A lower bar hides more of its real mistakes.
pub const CRASH_BY_SIZE_FACTOR: usize = 2;
pub const CRASH_BY_SIZE_CELLS: RangeInclusive<usize> = 100..=500;
/// The same bar for a suite's tests with `--skip-slow`, whatever was handled before.
pub const LONG_LOAD_CELLS: usize = 100;

// Inferring a package's shape

/// Inferring may take this part of a search's time. Cutting it short keeps new inputs closer to the
/// package's tests.
pub const SHAPE_TIME_PART: u32 = 2;
/// Each generator gives so many examples. More show more of what is allowed, at a process each.
pub const SHAPE_GENERATOR_SEEDS: usize = 8;
/// To try a wider format, so many inputs are drawn, and so many of them given to the validators.
/// With fewer, a format that is right is more often turned down.
pub const SHAPE_DRAWS: usize = 40;
pub const SHAPE_VALIDATIONS: usize = 5;
/// The draws take their greatest counts from here in turn. Small inputs are quick to validate, and
/// less likely to break a rule that the shape does not know.
pub const SHAPE_COUNTS: [i128; 8] = [3, 4, 5, 6, 7, 8, 9, 10];
/// One draw in so many keeps its numbers within one of these windows, in case large ones are
/// refused.
pub const SHAPE_WINDOW_EVERY: usize = 2;
pub const SHAPE_WINDOWS: [i128; 7] = [2, 3, 4, 5, 6, 7, 8];
/// A draw that gives no input uses up this part of the bytes that may be drawn, as failing is slow.
pub const SHAPE_FAILED_DRAW_PART: usize = 4;

// The scheduler

/// The rows of the opening's short cases and of its longer one, which also keeps to a part of the
/// limit. More rows show more, and hold up a slow program for longer.
pub const OPENING_FEW: i128 = 8;
pub const OPENING_MOST: i128 = 200;
pub const OPENING_PART_OF_LIMIT: i128 = 4;
/// After so many proposals in a row that give nothing new, few distinct inputs can be left, and
/// inputs may repeat. With fewer, a run of bad luck would pass for that.
pub const STALE_RUN: usize = 300;
/// The corners double with each name. They get one full-range turn in so many, while they last.
pub const MOST_CORNERED_NAMES: usize = 6;
pub const CORNER_ODDS: usize = 2;
/// A generator knows the problem, but ignores the answers and costs a process.
pub const GENERATOR_ODDS: usize = 4;

/// A file of many test cases tries many for one start, but tells nothing about sizes.
pub struct Packing {
    pub odds: usize,
    pub cases: usize,
}

pub const SHORT_PACK: Packing = Packing { odds: 2, cases: 40 };
pub const MEDIUM_PACK: Packing = Packing { odds: 4, cases: 500 };
/// A test case of a pack descends from an extreme one, or is fresh, at the cost of rare answers.
pub const PACK_EXTREME_ODDS: usize = 8;
pub const PACK_FRESH_ODDS: usize = 4;
/// A file of this many test cases is no parent, since a mutation would change only one of them.
pub const FULL_PACK: usize = SHORT_PACK.cases / 2;
/// So many test cases of a file are learned from singly. Each costs a copy.
pub const MOST_SINGLES: usize = 64;

/// So many changes of answer are bisected at once. Each step takes a full-range turn.
pub const MOST_BRACKETS: usize = 2;
/// Enough to halve any distance of 64 bits down to 1.
pub const MOST_BISECTIONS: usize = 66;
/// After so many halvings an input is near enough to a boundary for a suite to prefer it.
pub const NARROW_AFTER: usize = 16;
/// In an input of more than about this many values, only a change of verdict is worth bisecting.
pub const FEW_VALUES: usize = 5;

/// Where a case is only a few numbers, a full-range turn scales up a smaller one. Nothing else
/// makes such a case large and keeps a rare answer.
pub const SCALING_ODDS: usize = 3;
/// The numbers of a full-range case seldom have room to grow.
pub const SCALED_FROM: [SizeClass; 2] = [SizeClass::Tiny, SizeClass::Small];
/// The case that is scaled up has an extreme answer, at the cost of rare ones.
pub const SCALED_EXTREME_ODDS: usize = 2;
/// A turn goes to an answer at the modulus, while there is a pair of inputs to solve for one from.
pub const RESIDUE_ODDS: usize = 2;
/// At 0 a sum has just come to the modulus, and at -1 a difference has just gone below zero.
pub const WANTED_RESIDUES: [i128; 3] = [0, 0, -1];
/// The terms of a sum are probed from this case on, and again each time the search is so many times
/// as far. Each time costs about 35 cases, which find little else.
pub const FIRST_PROBES_AT: usize = 100;
pub const PROBES_APART: usize = 4;
/// An answer within this part of the modulus is not probed, since it may be a count that was never
/// reduced. Waiting for a greater one delays the probes.
pub const UNWRAPPED_PART: i128 = 100;
/// Probes beyond the modulus's bits. Each doubles the number of solutions, and two the work.
pub const SPARE_PROBES: usize = 5;

/// The enumeration varies only the first choices, and queues only so many, which bounds its memory.
pub const TINIEST_CHOICES: usize = 48;
pub const TINIEST_QUEUE: usize = 20_000;
/// It gives up on a format whose simplest inputs are longer than this, or fail so often in a row.
pub const TINIEST_BYTES: usize = 1000;
pub const TINIEST_FAILURES: usize = 20;

// Feedback and the corpus

/// Integers this near zero are each a class. More classes keep more inputs, and mutate each less.
pub const EXACT_UP_TO: u128 = 12;
/// Texts with more different letters than this are alike.
pub const MOST_LETTERS_TOLD: usize = 4;
/// So many tokens of an answer or an input are read to class it. More would slow long cases.
pub const TOKENS_READ: usize = 256;
/// Longer runs of digits in an answer, and in an input, are text, such as rows of a grid.
pub const LONGEST_ANSWER_NUMBER: usize = 40;
pub const LONGEST_INPUT_NUMBER: usize = 19;
/// These bound a corpus's memory. Past half of the bytes, only new classes and extremes are added.
pub const MOST_CLASSES: usize = 400;
pub const MOST_CORPUS_BYTES: usize = 48 << 20;
/// So many inputs are kept for each class of answer and profile of input.
pub const KEPT_ALIKE: usize = 3;
/// A new input replaces one of those. Replacing explores; keeping lets one input be mutated often.
pub const REPLACE_ODDS: usize = 3;
/// A parent's class is the rarest of so many draws. More draws starve the common answers.
pub const RARITY_DRAWS: usize = 2;
/// The same for an input to enlarge, by how rare its class is at the larger size.
pub const ENLARGE_DRAWS: usize = 3;
/// The greatest answer has so many extra tickets among the extremes, since overflows are there.
pub const GREATEST_BONUS: usize = 1;

// Mutators

pub struct Mutator {
    pub name: &'static str,
    pub apply: fn(&mut Edit) -> Option<()>,
}

macro_rules! mutators {
    ($($weight:literal => $apply:path,)*) => {
        &[$(($weight, Mutator { name: stringify!($apply), apply: $apply })),*]
    };
}

/// These change a little, and so tend to keep a rare answer.
pub const LOCAL: &[(usize, Mutator)] = mutators![
    10 => numbers::nudge,
    6 => numbers::redraw,
    7 => numbers::copy,
    5 => numbers::combine,
    4 => numbers::near_end,
    5 => numbers::from_source,
    4 => numbers::to_round,
    2 => numbers::from_answer,
    3 => numbers::swap,
    2 => numbers::nudge_two,
    4 => rows::drop_some,
    7 => rows::add,
    2 => rows::respace,
    3 => rows::reorder,
    2 => rows::reorder_one,
    10 => text::change_letter,
    5 => text::resize,
    6 => text::recur,
    3 => text::encipher,
    6 => text::from_source,
];

/// These give a whole column another pattern, which no series of local changes would reach.
pub const SWEEPING: &[(usize, Mutator)] = mutators![
    3 => columns::shift,
    2 => columns::scale,
    3 => columns::fill,
    2 => columns::fill_range,
    2 => columns::sort,
    4 => columns::follow_another,
    2 => columns::correlate,
    1 => columns::redraw_each,
    4 => text::redraw,
    1 => text::group,
    3 => text::from_runs,
    2 => text::from_pieces,
    1 => enlarge::double,
    2 => enlarge::graph,
];

/// These go to the limits, where the extreme answers mostly are.
pub const BOLD: &[(usize, Mutator)] = mutators![
    8 => numbers::to_end,
    5 => columns::to_end,
    2 => columns::sort,
    2 => columns::shift,
    1 => columns::fill_range,
    3 => text::group,
    2 => text::redraw,
    2 => rows::add,
    3 => enlarge::rows,
    2 => enlarge::graph,
];

/// How many mutators one mutation stacks. More go further, and lose more of what the parent had.
pub const STACKED: [usize; 8] = [1, 1, 1, 1, 2, 2, 3, 5];
/// Among many values one local change is seldom felt, so longer inputs get more sweeping ones.
pub const SHORT_SWEEPING_ODDS: usize = 4;
pub const LONGER_SWEEPING_ODDS: usize = 2;
/// How many bold mutators a climb stacks; 0 stands for an ordinary mutation.
pub const BOLD_STEPS: [usize; 3] = [0, 1, 2];
/// Some patterns come only from mutators, so fresh inputs get a few sweeping ones now and then.
pub const RESTYLE_ODDS: usize = 3;
pub const RESTYLE_STEPS: [usize; 2] = [1, 2];
/// An enlarged graph becomes many copies of itself, in place of having its rows repeated.
pub const COPY_GRAPH_ODDS: usize = 2;
/// Texts stay as they are while the rows grow, which keeps what each row has in common with them.
pub const KEEP_TEXTS_ODDS: usize = 2;
/// The numbers grow along with the counts, which overflows sooner and loses small patterns.
pub const SCALE_ODDS: usize = 3;
/// A budget or a target grows with the rows, which keeps a verdict that depends on a total.
pub const PROPORTION_ODDS: usize = 2;
/// It is then made the exact sum of some rows, which loses any other tie that it had.
pub const EXACT_TOTAL_ODDS: usize = 3;
/// Magnifying lengthens only counts of at least this. Shorter ones are a part of the pattern.
pub const LONG_COUNT: usize = 100;
/// So many draws are spent on finding a mutator that suits the input.
pub const MUTATOR_DRAWS: usize = 30;
/// A mutation that changes nothing is drawn again, unless the input is long and so costly to read.
pub const MUTATION_TRIES: usize = 4;
/// A repaired input may have so many times its class's values, before it is thrown away.
pub const OVERSHOOT: usize = 2;
/// A repair bends later values to earlier ones. Otherwise a stated sum follows its edited array.
pub const FORWARD_REPAIR_ODDS: usize = 3;
/// What a repair fills in stays small, so that it hides little of the edit.
pub const FILLER_COUNT: i128 = 6;
pub const FILLER_WINDOW: i128 = 10;

// The passes of `stress`

/// The tests of the problem's plan and package must be ready within this much of the time. Those
/// that are not are left out, so that the search still gets some.
pub const READYING_TESTS: Ratio = Ratio::new(2, 3);
/// Where bounds are guessed, the pass within them gets this much of the time or the cases. The rest
/// goes to inputs beyond them, on which a failure is less sure.
pub const WITHIN_GUESSES: Ratio = Ratio::new(2, 3);
/// If the time runs out before this many cases, finding no failure is an error and not AC.
pub const FEWEST_CASES: usize = 10;

// `stress` with no reference

/// Longer inputs are not rearranged: that would take the search's time, and a short input shows the
/// same mistakes.
pub const MOST_REARRANGED_BYTES: usize = 2000;
/// How many random rearrangements of one kind a sample gets, and an input that is being shrunk.
/// Each costs a run, and any one may miss what another shows.
pub const REARRANGEMENT_TRIES: usize = 3;
/// A rearrangement is believed to leave answers alone once it has left so many outputs alone. Those
/// that equal the commonest do not count, since an answer that is nearly always "No" survives
/// anything.
pub const FEWEST_UNMOVED: usize = 20;
/// It must also have left so many alone for each one that it moved. More blames fewer right
/// programs, and misses the mistakes that show often.
pub const UNMOVED_PER_MOVED: usize = 10;
/// A run with run-time checks takes as long as ten others. Unless the wider build differs, all that
/// it can give is a note, so after the first inputs only one in so many gets such a run.
pub const FIRST_CHECKED: usize = 40;
pub const CHECKED_EVERY: usize = 10;

// Choosing a suite's tests

/// The classes that give a test in turn. Tiny tests are the easiest to read, so they come twice.
pub const SELECTION_TURNS: [SizeClass; 5] =
    [SizeClass::Tiny, SizeClass::FullRange, SizeClass::Small, SizeClass::Medium, SizeClass::Tiny];
/// A test is large if the suite's largest is at most so many times as long.
pub const LARGE_TEST_WITHIN: usize = 8;
/// Large tests with other answers take at most one part in so many of the room, since they are slow.
pub const LARGE_TESTS_PART: usize = 2;

/// What a merit of a test is worth when a suite is thinned: a bound above a class of answer,
/// and that above a size.
pub const BOUND_WORTH: usize = 16;
pub const ANSWER_WORTH: usize = 8;
pub const SIZE_WORTH: usize = 4;
pub const ANSWER_AT_SIZE_WORTH: usize = 2;
/// The same for where it came from: a largest case or an extreme answer, or any other.
pub const AIMED_WORTH: usize = 4;
pub const PROVENANCE_WORTH: usize = 2;
/// Each chosen test that has a merit divides its worth by this, which favours variety.
pub const WORTH_DECAY: usize = 4;
/// Answers within so many bits, and sizes within so many digits, are alike for thinning.
pub const THINNING_BITS: i16 = 10;
pub const THINNING_DIGITS: u32 = 2;

// The search for the slowest input: its time

/// The searches end after this much of the time, and the rest goes to measuring the growth.
pub const SLOWEST_SEARCH: Ratio = Ratio::new(4, 5);
/// Where bounds are guessed, the search within them ends after this much, for one beyond them.
pub const SLOWEST_WITHIN_GUESSES: Ratio = Ratio::new(2, 5);
/// Probing known patterns gets so many quarters of a search's time, or more while some have not had
/// their run at full size. The rest goes to climbing, which finds the patterns that are not known.
pub const PROBING_QUARTERS: u32 = 2;
pub const PROBING_QUARTERS_WHILE_CASES_WAIT: u32 = 3;
/// A case that does not lead gets a run at full size only while such runs have had less than this
/// part of that time. They show what small probes cannot, and each costs many probes.
pub const FULL_SIZE_PART: u32 = 3;
/// Each of the problem's generators gets so many runs, if there is a format too. They are at full
/// size, and nothing is mutated from them.
pub const SLOWEST_GENERATOR_SEEDS: usize = 3;
/// Finding nothing counts only if the format's largest input is at most so many times as long as
/// one that was tried.
pub const LARGE_INPUT_WITHIN: usize = 20;

// The search for the slowest input: probes

/// The size of probes is halved, at most so often, until the plain input is within these bytes and
/// this time beyond the start-up. Smaller probes are quicker, and say less about the full size.
pub const MOST_PROBE_HALVINGS: u32 = 6;
pub const PROBE_BYTES: usize = 150_000;
pub const PROBE_TIME: Duration = Duration::from_millis(50);
/// So many cases are probed before the next choice of which to try at full size. More choose
/// better, and keep a costly case waiting.
pub const PROBE_BATCH: usize = 12;
/// A run that was stopped leaves no count of steps, so it gets one at about machine code's speed.
pub const NANOS_PER_STEP: u64 = 2;

#[derive(Clone, Copy)]
pub enum Resource {
    Steps,
    Time,
    Memory,
}

/// Which cost ranks the parents. Steps are exact; time also sees the C library, but is noisy.
pub const RANKED_BY: [(usize, Resource); 3] =
    [(7, Resource::Steps), (2, Resource::Time), (1, Resource::Memory)];
/// A parent is among so many of the costliest, or now and then any, to get off a local peak.
pub const COSTLIEST_PARENTS: usize = 6;
pub const ANY_PARENT_ODDS: usize = 4;
/// By how many percent a case must lead to get a full-size run. Less wastes such runs on noise.
pub const LEAD_PERCENT: [(Resource, u64); 3] =
    [(Resource::Steps, 15), (Resource::Time, 50), (Resource::Memory, 30)];

// The search for the slowest input: climbs

/// The greatest count, and the most values, at each size below the format's limit. Close rungs keep
/// more of a pattern, and leave less time for each.
pub const RUNGS: [(usize, usize); 7] =
    [(8, 100), (16, 300), (32, 1200), (80, 3000), (300, 6000), (2000, 20_000), (20_000, 100_000)];
/// A rung whose count is above this much of the limit is left out. It would cost about as much as
/// the top one, and teach little more.
pub const HIGHEST_LOWER_RUNG: Ratio = Ratio::new(2, 3);
/// Among more values than this one mutation is seldom felt, so only a part as many are tried.
pub const FULL_PATIENCE_UP_TO: usize = 120;
pub const LARGE_PATIENCE_PART: usize = 10;
/// A mutation on a rung goes to the limits of a value, in place of changing it a little.
pub const BOLD_ODDS: usize = 5;
/// The first climb leaves a rung after so many mutations in a row that gain nothing. Each later one
/// has that much more patience.
pub const CLIMB_PATIENCE: usize = 120;
/// A rung starts from the best of so many enlargements and fresh inputs. More start it higher, and
/// leave less time for mutations.
pub const RUNG_ENLARGEMENTS: usize = 8;
pub const RUNG_FRESH_STARTS: usize = 4;
/// From here on, a run's time says enough, and counting its steps would only slow it down.
pub const LONG_RUN: Duration = Duration::from_millis(60);
/// Counting also stops at the start of a rung if the one below took this long, since the larger
/// inputs will take several times as long.
pub const LONG_RUN_ON_RUNG_BELOW: Duration = Duration::from_millis(15);

// The search for the slowest input: growth

/// Growth can be measured only from a recipe, so an input with none must lead by more than noise to
/// be the worst. Only this much of its time counts, and one with a recipe gets what two runs of a
/// quick program may differ by.
pub const TIME_WITHOUT_RECIPE: Ratio = Ratio::new(4, 5);
pub const RUN_NOISE: Duration = Duration::from_millis(3);
/// The smallest size that is measured is the full one, halved so often. A program that is far too
/// slow ends in time only at the smallest sizes, and each size costs a run.
pub const GROWTH_HALVINGS: u32 = 6;
/// For a program that breaks a limit, the sizes stop doubling once a run takes more than this part
/// of the time limit. The next would only use up all of it.
pub const SLOW_POINT_PART: u32 = 3;
/// A run is left out of the curve unless it takes this much beyond the start-up. Less is mostly
/// noise.
pub const LEAST_FITTED_TIME: Duration = Duration::from_millis(8);
/// The curve is fitted to so many of the largest sizes. At smaller ones a JIT compiler's own work
/// hides the growth.
pub const FITTED_POINTS: usize = 3;
