//! Tests of the command, as its users run it.
#![cfg(unix)]

#[path = "../common/evidence.rs"]
mod evidence;
#[path = "../common/oracle.rs"]
mod oracle;

mod archives;
mod classify;
mod console;
mod contest;
mod dialects;
mod docs;
mod explain;
mod filter;
mod games;
mod json;
mod pasted;
mod relatives;
mod reports;
mod rules;
mod saved;
mod shell;
mod solve;
mod stress;
mod threads;
mod usage;
