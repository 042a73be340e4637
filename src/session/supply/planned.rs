//! A case that is not left to chance, and its size before it is made.

use crate::format::{Format, Var, VarId};
use crate::generate::{CaseKind, EdgeCase};
use crate::search::tuning::{
    BYTES_PER_CELL, BYTES_PER_RECIPE_CELL, GROWING_COST, MOST_ESTIMATED_BYTES,
};

/// About how many bytes the largest input has, if each of its counts can be at its most.
pub fn estimated_bytes(format: &Format) -> usize {
    let system = &format.system;
    let bytes = |(id, var): (VarId, &Var)| {
        let widest = system.hull(id.slot()).abs().high.max(1);
        let width = if var.is_free_text() { widest } else { widest.ilog10().into() };
        let rows = format.path(var.table).map(|table| system.hull(system.length(table)).high);
        rows.fold(width.saturating_add(2), i128::saturating_mul).clamp(0, MOST_ESTIMATED_BYTES)
    };
    format.read_vars().map(bytes).sum::<i128>().min(MOST_ESTIMATED_BYTES) as usize
}

pub enum Planned {
    Sample(String, Vec<u8>),
    /// An input that has been made already.
    Ready(String, CaseKind, Vec<u8>),
    Recipe(Box<EdgeCase>),
    /// A small accepted input, grown until no count is below this or nothing more is accepted.
    Grown(&'static str, usize),
}

impl From<EdgeCase> for Planned {
    fn from(case: EdgeCase) -> Self {
        Self::Recipe(Box::new(case))
    }
}

impl Planned {
    pub fn name(&self) -> &str {
        match self {
            Self::Sample(name, _) | Self::Ready(name, ..) => name,
            Self::Recipe(case) => &case.name,
            Self::Grown(name, _) => name,
        }
    }

    pub fn kind(&self) -> CaseKind {
        match self {
            Self::Sample(..) => CaseKind::OTHER,
            Self::Ready(_, kind, _) => *kind,
            Self::Recipe(case) => case.kind,
            Self::Grown(_, most) => CaseKind { is_largest: *most == usize::MAX, ..CaseKind::OTHER },
        }
    }

    /// Roughly how many values it has.
    pub fn cells(&self) -> usize {
        match self {
            Self::Sample(..) => 0,
            Self::Ready(.., bytes) => bytes.len() / BYTES_PER_CELL,
            Self::Recipe(case) => case.cells,
            Self::Grown(_, most) => *most,
        }
    }

    /// Roughly how large it is. A sample counts as nothing, so that it comes first.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Grown(..) => GROWING_COST,
            Self::Recipe(case) if !case.kind.is_largest => {
                case.cells.max(1).saturating_mul(BYTES_PER_RECIPE_CELL)
            }
            _ => self.cells().saturating_mul(BYTES_PER_CELL),
        }
    }
}
