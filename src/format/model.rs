//! The resolved form of a format.
//!
//! An input is seen as tables: each array, `repeat` and line of an `either` is a table whose rows
//! belong to a row of its parent, and each name is a column of one table.

use super::{Alphabet, Comparator, Expr, Node, Pattern, Span, Type};

pub type VarId = usize;
pub type TableId = usize;
pub type ListId = usize;
pub type RuleId = usize;

/// A moment in the order of reading: what has an earlier time is known first.
pub type Time = usize;

/// The table with one row that holds the whole input.
pub const ROOT: TableId = 0;

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub origin: String,
    pub source: String,
    pub body: Vec<Step>,
    pub vars: Vec<Var>,
    pub tables: Vec<Table>,
    pub lists: Vec<List>,
    pub rules: Vec<Rule>,
}

#[derive(Debug, Clone)]
pub enum Step {
    Line(Line),
    Repeat(TableId, Vec<Step>),
    Either(Vec<Branch>),
    Check(RuleId),
}

impl Step {
    /// Whether it takes any of the input, and does not only check what was read before.
    pub fn reads(&self) -> bool {
        match self {
            Self::Line(_) | Self::Either(_) => true,
            Self::Repeat(_, body) => body.iter().any(Self::reads),
            Self::Check(_) => false,
        }
    }
}

#[derive(Debug, Clone)]
pub struct Line {
    pub items: Vec<Item>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Item {
    Word(String),
    Value(VarId),
    /// The name's table is the array.
    Array(VarId),
}

#[derive(Debug, Clone)]
pub struct Branch {
    pub table: TableId,
    /// The leading words, with a space between them.
    pub words: String,
    pub body: Vec<Step>,
}

#[derive(Debug, Clone)]
pub struct Var {
    pub name: String,
    pub span: Span,
    pub table: TableId,
    pub time: Time,
    pub kind: Kind,
    /// Where the kind and the range are written.
    pub kind_span: Span,
    /// Bounds a number's value or a text's length.
    pub range: Option<Range>,
    /// Whether it is a single value at the end of its line, so may be empty or hold spaces.
    pub ends_line: bool,
    /// The comparisons that can be checked as soon as a value is read.
    pub rules: Vec<RuleId>,
    /// The lists that each value adds to, and what it adds if not itself.
    pub feeds: Vec<(ListId, Option<Expr>)>,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Integer,
    /// The `i` of `i in 2..N`, which is counted and not read.
    Index,
    Real {
        fewest: u32,
        most: u32,
    },
    Class(Alphabet),
    Pattern(Pattern),
    Words(Vec<String>),
}

#[derive(Debug, Clone)]
pub struct Range {
    pub low: Expr,
    pub high: Expr,
}

impl Var {
    pub fn ty(&self) -> Type {
        match self.kind {
            Kind::Integer | Kind::Index => Type::Integer,
            Kind::Real { .. } => Type::Real,
            Kind::Class(_) | Kind::Pattern(_) | Kind::Words(_) => Type::Text,
        }
    }

    /// A number is held as a count of units of 10^-decimals.
    pub fn decimals(&self) -> u32 {
        match self.kind {
            Kind::Real { most, .. } => most,
            _ => 0,
        }
    }

    /// Whether this is text whose length can vary, unlike a word from a list.
    pub fn is_free_text(&self) -> bool {
        matches!(self.kind, Kind::Class(_) | Kind::Pattern(_))
    }

    /// Whether its value is the rest of the line, spaces included.
    pub fn holds_spaces(&self) -> bool {
        self.ends_line
            && match &self.kind {
                Kind::Class(alphabet) => alphabet.contains(' '),
                Kind::Pattern(pattern) => pattern.allows_spaces,
                Kind::Words(words) => words.iter().any(|word| word.contains(' ')),
                _ => false,
            }
    }
}

#[derive(Debug, Clone)]
pub struct Table {
    pub parent: TableId,
    pub extent: Extent,
    pub span: Span,
    /// When its number of rows is settled.
    pub opens: Time,
    pub closes: Time,
    /// The lists that start afresh with each row.
    pub lists: Vec<ListId>,
}

#[derive(Debug, Clone)]
pub enum Extent {
    Root,
    Count(Expr),
    Indices(VarId, Range),
    /// Up to a closing line, or with `None` to the end of the file.
    Until(Range, Option<String>),
    /// One row where this line of an `either` is the one that appears, and otherwise none.
    Branch,
}

/// All the values that a name takes within one row of `scope`.
#[derive(Debug, Clone)]
pub struct List {
    /// More than one where lines of an `either` share a name.
    pub vars: Vec<VarId>,
    pub scope: TableId,
    pub ty: Type,
    /// Whether a constraint needs the values themselves, and not just running totals.
    pub kept: bool,
}

#[derive(Debug, Clone)]
pub struct Rule {
    pub claim: Claim,
    pub span: Span,
    /// The rule holds once for each row of this table.
    pub table: TableId,
}

#[derive(Debug, Clone)]
pub enum Claim {
    Compare(Comparison),
    /// The comparison holds at every position of the list.
    Every(Walk, Comparison),
    Distinct(Vec<ListId>),
    Sorted {
        list: ListId,
        strictly: bool,
    },
    Graph(Graph),
}

/// A pass over a finished list, with the index that counts along.
#[derive(Debug, Clone, Copy)]
pub struct Walk {
    pub list: ListId,
    pub index: Option<VarId>,
}

#[derive(Debug, Clone)]
pub struct Comparison {
    pub left: Expr,
    pub comparator: Comparator,
    pub right: Expr,
}

impl Comparison {
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        self.left.parts().into_iter().chain(self.right.parts())
    }

    /// This comparison as `var comparator other`, if the name stands alone on one side.
    pub fn about(&self, var: VarId) -> Option<(Comparator, &Expr)> {
        let is_var = |side: &Expr| matches!(side.node, Node::Var(named) if named == var);
        if is_var(&self.left) {
            Some((self.comparator, &self.right))
        } else {
            is_var(&self.right).then(|| (self.comparator.flipped(), &self.left))
        }
    }
}

#[derive(Debug, Clone)]
pub struct Graph {
    pub property: GraphProperty,
    pub from: ListId,
    pub to: ListId,
    pub vertices: Range,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GraphProperty {
    Tree,
    Connected,
    Simple,
    Dag,
}

/// One end of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Low,
    High,
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Low, Side::High];

    pub fn of<T>(self, low: T, high: T) -> T {
        match self {
            Side::Low => low,
            Side::High => high,
        }
    }
}
