//! Tests that are out of date or incomplete.
