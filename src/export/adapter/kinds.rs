//! What a program can be adapted for.

use crate::judge::Protocol;

/// The judges that build a program from one source file.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::export) enum Judge {
    Cms,
    Hydro,
    Polygon,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::export) enum Job {
    Checker,
    Interactor,
    Validator,
}

impl Judge {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Cms => "CMS",
            Self::Hydro => "Hydro",
            Self::Polygon => "Polygon",
        }
    }

    pub(super) fn protocol(self) -> Protocol {
        if self == Self::Cms { Protocol::Cms } else { Protocol::Testlib }
    }
}

impl Job {
    pub fn name(self) -> &'static str {
        match self {
            Self::Checker => "checker",
            Self::Interactor => "interactor",
            Self::Validator => "validator",
        }
    }
}
