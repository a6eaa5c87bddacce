//! Short cuts through clean text. Each takes only what it recognises in full, and leaves the rest
//! to the plain reader.

pub(super) mod pack;
mod pattern;
pub(super) mod repeat;
