//! What every property must say about itself. No method has a default, so the compiler names
//! whatever a new property has left out.

use std::fmt::Debug;

use crate::random::Random;
use crate::value::{Column, Interval, Side, Term, Type, Value};

/// A property of whole lists, such as `tree(u, v)`.
pub trait ListProperty: Debug + Sync {
    fn signature(&self) -> Signature;

    fn check(&self, arguments: &Arguments) -> Result<(), Violation>;

    /// What follows for the sizes, which lets earlier values be chosen so that it can hold.
    fn implied(&self, sizes: &Sizes) -> Vec<Implied>;

    /// Tells the other properties of the same lists, and the builder, what they must respect.
    fn demand(&self, demands: &mut Demands);

    /// Its edge cases, which `construct` knows how to make.
    fn shapes(&self) -> &'static [Shape];

    /// Makes the lists from nothing. With `None` they are drawn as any others, and then mended.
    fn construct(&self, room: &Room, random: &mut Random) -> Option<Vec<Column>>;

    /// Changes arguments that fail the check, as little as it can. With `None` they are
    /// constructed anew.
    fn mend(&self, arguments: &Arguments, room: &Room, random: &mut Random) -> Option<Mended>;
}

/// A property of one value, such as `prime(p)`. It can stand anywhere in a condition.
pub trait ValueProperty: Debug + Sync {
    fn name(&self) -> &'static str;

    fn takes(&self) -> Type;

    /// The error says what is wrong, to follow the value in a message: "which is 3 × 7".
    fn check(&self, value: &Value) -> Result<(), String>;

    /// What follows for `measure`, which is the number or the length of the text.
    fn implied(&self, measure: &Term, domain: &Domain) -> Vec<Implied>;

    /// Its edge cases, which `mend` knows how to make.
    fn shapes(&self) -> &'static [Shape];

    /// A value that has the property and is like this one, or is of the given shape.
    fn mend(&self, value: &Value, domain: &Domain, shape: Shape) -> Option<Value>;
}

impl PartialEq for dyn ValueProperty {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

/// How a property of lists is written.
pub struct Signature {
    pub name: &'static str,
    pub subject: Subject,
    /// How many single values follow the lists.
    pub values: usize,
    /// Whether the last value stands after `==`, as in `border(g) == "#"`.
    pub is_compared: bool,
    /// An example, for messages.
    pub usage: &'static str,
}

impl Signature {
    pub fn new(name: &'static str, subject: Subject, usage: &'static str) -> Self {
        Self { name, subject, values: 0, is_compared: false, usage }
    }
}

/// The lists that a property is about.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Subject {
    List,
    /// One list of integers.
    Integers,
    /// One list, and single values that are counts, whatever the list holds.
    Counted,
    /// One or more lists, side by side.
    Tuples,
    /// Two lists of one type, side by side.
    Pair,
    /// The two integer ends of intervals, and then any lists of keys.
    Intervals,
    /// The two integer ends of edges. The vertices are their range.
    Edges,
    /// So many lists of integers that point at rows. The vertices are the rows' indices.
    Links(usize),
    /// Two lists of numbers.
    Points,
    /// Rows of text, or an array in a block.
    Grid,
}

/// The values that a property is checked on.
pub struct Arguments<'a> {
    pub lists: Vec<&'a Column>,
    pub labels: Vec<Label<'a>>,
    /// For a grid of numbers, where each row starts in its list.
    pub row_starts: Vec<usize>,
    pub vertices: Interval,
    pub values: Vec<Value>,
}

/// What a list is called. An array's elements are numbered from `first_index`.
pub struct Label<'a> {
    pub name: &'a str,
    pub first_index: Option<i128>,
}

impl Arguments<'_> {
    pub fn rows(&self) -> usize {
        self.lists[0].len()
    }

    /// `a[3]` or `(x, y)`.
    pub fn label(&self, row: usize) -> String {
        tuple(self.labels.iter().map(|label| match label.first_index {
            Some(first) => format!("{}[{}]", label.name, first.saturating_add(row as i128)),
            None => label.name.to_owned(),
        }))
    }

    /// `7` or `(1, 2)`.
    pub fn shown(&self, row: usize) -> String {
        tuple(self.lists.iter().map(|list| list.get(row).to_string()))
    }
}

fn tuple(parts: impl ExactSizeIterator<Item = String>) -> String {
    let is_one = parts.len() == 1;
    let joined = parts.collect::<Vec<_>>().join(", ");
    if is_one { joined } else { format!("({joined})") }
}

/// How a property fails.
#[derive(Debug, Clone)]
pub struct Violation {
    /// A clause, such as "the edge (3, 1) closes a cycle".
    pub what: String,
    /// The positions in the lists to point at, each with a caption.
    pub rows: Vec<(usize, &'static str)>,
}

impl Violation {
    pub fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), rows: Vec::new() }
    }

    pub fn at(mut self, row: usize, caption: &'static str) -> Self {
        self.rows.push((row, caption));
        self
    }
}

/// The sizes of a property's lists, as terms of the format's unknowns.
pub struct Sizes {
    pub rows: Term,
    /// The number of vertices, or the width of a grid, if that is known before the first row.
    pub breadth: Option<Term>,
    /// How many different rows there can be.
    pub capacity: Term,
    /// The single values that follow the lists, where they are integers that a term can stand for.
    pub values: Vec<Option<Term>>,
    pub demands: Demands,
}

/// A condition that follows from a property, with the reason to give if it cannot hold.
pub struct Implied(pub Term, pub &'static str);

/// All that the properties of some lists ask, so that one construction can meet them together.
#[derive(Debug, Clone, Copy, Default)]
pub struct Demands {
    /// No row comes twice.
    pub distinct: bool,
    /// The values move toward this end.
    pub order: Option<Side>,
    /// No two vertices have two edges, whichever way round.
    pub simple: bool,
    pub no_loops: bool,
    /// The first end of an edge is the lower, or the higher, of the two.
    pub first_end: Option<Side>,
    pub connected: bool,
    pub no_directed_cycle: bool,
    pub no_cycle: bool,
    pub bipartite: bool,
    /// One given vertex must be reached from another.
    pub route: Option<Route>,
    /// The outermost cells of a grid are spoken for.
    pub framed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    AlongEdges,
    EitherWay,
}

/// The name of an edge case. A property that does not know a shape makes any.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape(pub &'static str);

impl Shape {
    pub const ANY: Self = Self("any");
}

/// What is wished of a construction.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub shape: Shape,
    /// Whether labels and the order of rows are mixed up.
    pub shuffled: bool,
}

/// What one name's values may be.
#[derive(Debug, Clone)]
pub struct Domain<'a> {
    /// The bounds of a number, in its smallest units, or of a text's length.
    pub allowed: Interval,
    /// The part of `allowed` to draw from, where there is room.
    pub preferred: Interval,
    /// The stretches of a set such as `-1 | 1..N`; for a plain range, just that.
    pub parts: Vec<Interval>,
    /// The characters of text, the plainest first.
    pub letters: &'a [char],
}

impl Domain<'_> {
    pub fn contains(&self, value: i64) -> bool {
        self.parts.iter().any(|part| part.contains(value.into()))
    }
}

/// What lists are constructed or mended within. Numbers are made in their smallest units.
pub struct Room<'a> {
    pub rows: usize,
    /// The width of a grid, if all its rows have the same.
    pub width: Option<usize>,
    pub domains: Vec<Domain<'a>>,
    pub vertices: Interval,
    /// The single values that any property of these lists is about, if they are known yet.
    pub values: Option<Vec<Value>>,
    pub demands: Demands,
    /// The lists that have no repeats by themselves.
    pub distinct_lists: Vec<bool>,
    /// The cells of a grid whose number the format fixes, so that they may move but not go.
    pub counted: Vec<i64>,
    pub style: Style,
}

/// Arguments as they should be.
pub enum Mended {
    /// The first lists, or all of them.
    Lists(Vec<Column>),
    /// The single values, which are read after the lists.
    Values(Vec<Value>),
}
