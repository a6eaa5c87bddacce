//! Bytes to boards. `docs/format.md` describes the text.

mod buffer;
pub(crate) mod cursor;
pub(crate) mod encoding;
pub(crate) mod error;
mod grid;
pub(crate) mod header;
mod layout;
mod pack;
mod parse;
mod pattern;
mod reader;
mod repeat;
mod row;
mod stray;
mod title;

pub use error::{ReadError, Warning};
pub use layout::Trailing;
pub use reader::{Case, Reader, Tune};
pub(crate) use repeat::Span;
