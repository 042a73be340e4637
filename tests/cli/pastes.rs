//! Samples, as people paste them.
