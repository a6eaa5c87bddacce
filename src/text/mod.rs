//! The text handling that all readers share: decoding, buffering, tokenizing, errors with line and
//! column, and safe quoting.

pub(crate) mod alphabet;
pub(crate) mod buffer;
pub(crate) mod csv;
pub(crate) mod cursor;
pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod escape;
pub(crate) mod lookahead;
pub(crate) mod plural;
