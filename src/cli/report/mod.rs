//! Formats results as verdict lines, JSON, explanations and pictures.

mod crop;
mod dead_end;
mod expect;
pub mod explain;
mod flags;
pub mod json;
mod json_cache;
mod judged;
mod layer;
pub mod lines;
pub mod names;
pub mod picture;
mod reporter;
mod reviewed;
pub mod solved;
pub mod why;

pub use flags::{ReportFlags, offer_recorded};
pub use judged::{Detail, Judged, case_name};
pub use reporter::Reporter;
