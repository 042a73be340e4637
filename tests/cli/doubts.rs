//! Verdicts that rest on something that is not known.
