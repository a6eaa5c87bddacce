//! What every reader shares: buffering, encodings, places, errors, and safe quoting.

pub(crate) mod alphabet;
pub(crate) mod buffer;
pub(crate) mod cursor;
pub(crate) mod encoding;
pub(crate) mod error;
pub(crate) mod escape;
pub(crate) mod plural;
