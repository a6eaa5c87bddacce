//! The engine for games in which a stone may be placed on any free cell: freestyle (including boxes
//! and shapes), standard, caro and Renju.
//!
//! Each search tests whether one side, the *attacker*, can force a win against the *defender*. If
//! not, the defender *holds*. A *goal* is a set of cells that wins. A side *threatens* if one more
//! stone would complete a goal, and a *parry* is a move that stops all such threats. A move by the
//! defender is a *reply*, and the attacker's win after a reply is its *answer*.
//!
//! A *VCF* (victory by continuous fours) is a win in which every attacking move threatens. In
//! `best_first`, as among Gomoku players, a move also counts as a threat if the attacker would have
//! a VCF after a pass.
//!
//! | file | job |
//! |---|---|
//! | `questions`, `slices` | implement `Engine`, and divide the budget among the searches |
//! | `best_first`, `network`, `fit` | the search for a win, its neural network, and the training |
//! | `exhaustive` | the search that proves a hold, or that a win is the shortest |
//! | `ordering`, `tuning` | move ordering for the exhaustive search, and its weights |
//! | `pairing` | finds pairing strategies, which prove a hold without a game-tree search |
//! | `vcf`, `vcf_limit` | the search for a VCF, and the limit on its effort |
//! | `search`, `win` | the state that the searches share, and a win that they have found |
//! | `answers`, `zone` | combine wins, and let one win answer many replies |
//! | `board`, `zobrist`, `fouls` | the position, its hash key, and Renju's forbidden moves |

mod answers;
mod best_first;
mod board;
mod exhaustive;
#[cfg(feature = "fit")]
pub mod fit;
mod fouls;
mod network;
mod ordering;
mod pairing;
mod questions;
mod search;
mod slices;
mod tuning;
mod vcf;
mod vcf_limit;
mod win;
mod zobrist;
mod zone;

pub(super) use board::footprint;
pub(super) use search::Search;
