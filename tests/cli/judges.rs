//! Each judge's own limits and comparison.
