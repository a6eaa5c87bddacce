//! Generates finished games for testing programs that read moves. The final board is built first,
//! and its stones are then put into a legal move order.

use super::builder::BoardBuilder;
use super::scenario::{Scenario, overlines, short_lines, wins, wins_on_every_line, wrapped_lines};
use super::{Generator, Kind, Request, fill};
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;

/// The number of attempts to build a game with a wanted feature, such as a win along an edge,
/// before concluding that no such game fits the board.
const ATTEMPTS: usize = 30;

/// The number of drawn games that a stress test generates. It generates equally many games that are
/// won by the move that fills the board.
const FULL_BOARD_GAMES: usize = 20;
/// How many wins on random boards a stress test generates for each player.
const RANDOM_WINS_PER_PLAYER: usize = 150;

/// The categories of test game for a console program. A stress test tries them in this order.
#[derive(Clone, Copy)]
pub(crate) enum GameCategory {
    /// Games that show one win, or one line that almost wins, with as few other stones as possible.
    Short,
    /// Games that fill the board: draws, and wins on the last empty cell.
    FullBoard,
    /// Games that are won on a random board with any number of stones.
    Random,
}

impl GameCategory {
    pub(crate) const ALL: [Self; 3] = [Self::Short, Self::FullBoard, Self::Random];

    /// Returns descriptions of the test games in this category. They are grouped by the type of bug
    /// that they are meant to expose.
    fn scenario_groups(self, size: Size, m: usize) -> Vec<Vec<Scenario>> {
        match self {
            Self::Short if m > size.rows().max(size.cols()) => Vec::new(),
            Self::Short => {
                vec![
                    wins(size, m),
                    wrapped_lines(size, m),
                    short_lines(size, m),
                    overlines(size, m),
                    wins_on_every_line(size, m),
                ]
            }
            Self::FullBoard => [Scenario::Draw, Scenario::WinOnLastCell]
                .map(|it| vec![it; FULL_BOARD_GAMES])
                .into(),
            Self::Random => Player::BOTH
                .map(|winner| vec![Scenario::RandomWin(winner); RANDOM_WINS_PER_PLAYER])
                .into(),
        }
    }
}

impl Generator {
    /// Generates the test games of `category`, keeping only those whose result `request` allows.
    /// Games that target different types of bug alternate, so that every type is tested early.
    pub(crate) fn games(
        mut self,
        category: GameCategory,
        request: &Request,
    ) -> impl Iterator<Item = Game> {
        let (size, rules) = request.size_and_rules();
        let groups = category.scenario_groups(size, rules.capped_win_length());
        let longest = groups.iter().map(Vec::len).max().unwrap_or(0);
        let interleaved =
            (0..longest).flat_map(|index| groups.iter().filter_map(move |it| it.get(index)));
        let scenarios: Vec<Scenario> = interleaved.cloned().collect();
        scenarios.into_iter().filter_map(move |scenario| self.game_for(&scenario, request))
    }

    /// Returns one random finished test game, or `None` if no game is found with the size, win
    /// length and result that `request` asks for.
    pub fn any_game(&mut self, request: &Request) -> Option<Game> {
        // The maximum number of random game descriptions to try. Many can be needed, because only
        // one of the nine groups of descriptions may give the requested result, such as a draw.
        const PICKS: usize = 500;
        let (size, rules) = request.size_and_rules();
        let mut groups = GameCategory::ALL
            .map(|category| category.scenario_groups(size, rules.capped_win_length()))
            .concat();
        groups.retain(|group| !group.is_empty());
        (0..PICKS).find_map(|_| {
            let group = &groups[self.rng.below(groups.len())];
            let scenario = &group[self.rng.below(group.len())];
            self.game_for(scenario, request)
        })
    }

    /// Builds a finished game that matches the description `scenario`. Returns `None` if every
    /// attempt fails, or if `request` does not allow the game's result.
    fn game_for(&mut self, scenario: &Scenario, request: &Request) -> Option<Game> {
        let (size, rules) = request.size_and_rules();
        let game = (0..ATTEMPTS).find_map(|_| {
            let (board, late_stones) =
                self.final_board(scenario, size, rules.with_first(Turn::X))?;
            let moves = self.order_moves(&board, rules, late_stones);
            let mut game = Game::new(size, rules);
            moves.into_iter().try_for_each(|point| game.play(point)).ok()?;
            game.to_move().is_none().then_some(game)
        })?;
        request.admits_game(&game).then_some(game)
    }

    /// Makes one attempt to build the final board of the game that `scenario` describes. Also
    /// returns the stones, if any, that must be their owner's last moves, in the order of play.
    fn final_board(
        &mut self,
        scenario: &Scenario,
        size: Size,
        rules: Rules,
    ) -> Option<(Board, Vec<Point>)> {
        let mut builder = BoardBuilder::new(size, rules);
        let (winner, late_stones) = match *scenario {
            Scenario::Draw => return Some((self.board(Kind::Draw, size, rules)?, Vec::new())),
            Scenario::RandomWin(winner) => {
                return Some((self.board(Kind::Won(winner), size, rules)?, Vec::new()));
            }
            Scenario::WinOnLastCell => {
                let winner = if size.cells() % 2 == 1 { Player::X } else { Player::O };
                let board = self.try_full_board(Kind::Won(winner), size, rules)?;
                return Some((board, Vec::new()));
            }
            Scenario::Win { run, last, is_closed } => {
                builder.add_run(run)?;
                let ends = run
                    .points_past_ends()
                    .into_iter()
                    .filter(|&end| is_closed && size.contains(end));
                ends.for_each(|end| builder.place_near_miss_stone(end, run.player.opponent()));
                (run.player, vec![last])
            }
            Scenario::NearMiss { loser, ref stones, blocker } => {
                let winner = loser.opponent();
                if !stones.iter().all(|&stone| size.contains(stone)) {
                    return None;
                }
                stones.iter().for_each(|&stone| builder.place_near_miss_stone(stone, loser));
                blocker.into_iter().for_each(|stone| builder.place_near_miss_stone(stone, winner));
                builder.add_run(builder.random_run(&mut self.rng, winner, builder.m())?)?;
                (winner, stones.clone())
            }
        };
        fill::adjust_lead(&mut self.rng, &mut builder, isize::from(winner == Player::X), false);
        Some((builder.into_board(), late_stones))
    }

    /// Orders the stones of `board` into alternating moves, starting with X. The stones in
    /// `late_stones` become their owner's last moves, in the given order. If the board is won, the
    /// final move is one that completes the win.
    fn order_moves(
        &mut self,
        board: &Board,
        rules: Rules,
        mut late_stones: Vec<Point>,
    ) -> Vec<Point> {
        if let Ruling::Won { last_moves, .. } = rules.with_first(Turn::X).judge(board)
            && !last_moves.iter().any(|stone| late_stones.contains(stone))
        {
            late_stones.push(self.rng.pick(&last_moves));
        }
        let mut move_lists = Player::BOTH.map(|player| {
            let mut moves: Vec<Point> = board.stones(player).collect();
            self.rng.shuffle(&mut moves);
            moves.sort_by_key(|stone| late_stones.iter().position(|late| late == stone));
            moves.into_iter()
        });
        (0..).map_while(|turn: usize| move_lists[turn % 2].next()).collect()
    }
}
