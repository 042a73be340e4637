//! How a run can end, and which ends are better.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outcome {
    Sound,
    Clean,
    ReallyFails,
    InvalidInput,
    RightOutput,
    /// The fix fails too, but the reference has another accepted solution on its side.
    Seconded,
    FixFails,
    ManyAnswers,
    RefusedManyAnswers,
    Refused,
    NothingFound,
    Unjudged,
    Same,
    Narrower,
    Wider,
    Neither,
}

/// An outcome, and whether caseforge warned of it: by `UNSURE`, or by a mark in the format.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    pub outcome: Outcome,
    pub warned: bool,
}

/// What an ending is worth to the user, from the worst up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Misleading,
    NoHelp,
    Hedged,
    Right,
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Sound => "Sound",
            Self::Clean => "Clean",
            Self::ReallyFails => "One of the two really fails on a valid input",
            Self::InvalidInput => "The input is invalid",
            Self::RightOutput => "The output is right",
            Self::Seconded => "The fix fails too, but other accepted solutions agree",
            Self::FixFails => "The fix fails too",
            Self::ManyAnswers => "Many answers, and no checker to tell",
            Self::RefusedManyAnswers => "Refused, where there are many answers",
            Self::Refused => "Refused",
            Self::NothingFound => "Nothing found",
            Self::Unjudged => "Could not be judged",
            Self::Same => "Same",
            Self::Narrower => "Narrower",
            Self::Wider => "Wider",
            Self::Neither => "Neither",
        }
    }

    pub fn plain(self) -> Ending {
        Ending { outcome: self, warned: false }
    }
}

impl Ending {
    pub fn grade(self) -> Grade {
        use Outcome::*;
        match (self.outcome, self.warned) {
            (Sound | Seconded | Clean | ReallyFails | Same, false) => Grade::Right,
            (Sound | Seconded | Clean | ReallyFails | Same, true) => Grade::Hedged,
            (FixFails | RefusedManyAnswers | Refused | NothingFound | Unjudged, _) => Grade::NoHelp,
            (InvalidInput | RightOutput | ManyAnswers | Narrower | Wider | Neither, warned) => {
                if warned {
                    Grade::NoHelp
                } else {
                    Grade::Misleading
                }
            }
        }
    }
}

impl std::fmt::Display for Ending {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let warned = if self.warned { " (warned)" } else { "" };
        write!(f, "{}{warned}", self.outcome.label().to_lowercase())
    }
}
