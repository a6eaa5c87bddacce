//! SIMD fast paths for uniformly formatted text in the judge's format. Each consumes only text that
//! it recognises completely, and leaves everything else to the scalar parser.

mod mark_bytes;
pub(super) mod pack;
mod pattern;
pub(in crate::read) mod repeat;
mod row_shape;
mod spacing;
mod template;
