//! What every reader shares: buffering, encodings, places, errors, and safe quoting.

pub(crate) mod alphabet;
pub(crate) mod buffer;
pub(crate) mod cursor;
pub(crate) mod decode;
pub(crate) mod error;
pub(crate) mod escape;
pub(crate) mod plural;
