//! Short cuts through regular text. Each takes only what it recognises in full, and leaves the rest
//! to the plain reader.

pub(super) mod pack;
mod pattern;
mod piece;
pub(in crate::read) mod repeat;
mod row_shape;
mod spacing;
mod spelling;
