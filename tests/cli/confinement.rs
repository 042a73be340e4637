//! What programs may and may not reach.
