//! Finished games, for programs that read moves. A game is built as a board, and its stones are then
//! put in order.

use super::canvas::Canvas;
use super::scenario::{Scenario, overlines, short_lines, wins, wins_on_every_line, wrapped_lines};
use super::{Generator, Kind, Request, fill};
use crate::games::game::Game;
use crate::grid::board::Board;
use crate::grid::geometry::{Point, Size};
use crate::grid::player::{Player, Turn};
use crate::judge::rules::Rules;
use crate::judge::ruling::Ruling;

/// A scenario that cannot be played in so many attempts is taken not to fit the board.
const ATTEMPTS: usize = 30;

/// How often a plan repeats each scenario that leaves all its stones to chance.
const FULL_BOARDS: usize = 20;
const ANY_WINS: usize = 150;

/// The sorts of game. A plan has a round for each, in this order.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// Wins and near misses, with as few other stones as can be.
    Short,
    /// Draws, and wins on the last cell.
    Full,
    /// Wins on boards of any fullness.
    Any,
}

impl Stage {
    pub(crate) const ALL: [Self; 3] = [Self::Short, Self::Full, Self::Any];

    /// Its scenarios, in groups that each aim at one sort of mistake.
    fn groups(self, size: Size, m: usize) -> Vec<Vec<Scenario>> {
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
            Self::Full => {
                [Scenario::Draw, Scenario::WinOnLastCell].map(|it| vec![it; FULL_BOARDS]).into()
            }
            Self::Any => Player::BOTH.map(|winner| vec![Scenario::AnyWin(winner); ANY_WINS]).into(),
        }
    }
}

impl Generator {
    /// Every game of `stage` that fits `request`. The groups take turns.
    pub(crate) fn games(mut self, stage: Stage, request: &Request) -> impl Iterator<Item = Game> {
        let (size, rules) = request.size_and_rules();
        let groups = stage.groups(size, rules.run_length());
        let longest = groups.iter().map(Vec::len).max().unwrap_or(0);
        let in_turn =
            (0..longest).flat_map(|index| groups.iter().filter_map(move |it| it.get(index)));
        let scenarios: Vec<Scenario> = in_turn.cloned().collect();
        scenarios.into_iter().filter_map(move |scenario| self.play(&scenario, request))
    }

    /// One game of any stage, unless none fits `request`.
    pub fn any_game(&mut self, request: &Request) -> Option<Game> {
        // Of nine groups, one may be all that fits.
        const PICKS: usize = 500;
        let (size, rules) = request.size_and_rules();
        let mut groups = Stage::ALL.map(|stage| stage.groups(size, rules.run_length())).concat();
        groups.retain(|group| !group.is_empty());
        (0..PICKS).find_map(|_| {
            let group = &groups[self.dice.below(groups.len())];
            let scenario = &group[self.dice.below(group.len())];
            self.play(scenario, request)
        })
    }

    /// A game of `scenario`, if one can be played and is of a kind that `request` asks for.
    fn play(&mut self, scenario: &Scenario, request: &Request) -> Option<Game> {
        let (size, rules) = request.size_and_rules();
        let game = (0..ATTEMPTS).find_map(|_| {
            let (board, late_stones) =
                self.final_board(scenario, size, rules.with_first(Turn::X))?;
            let moves = self.order(&board, rules, late_stones);
            let mut game = Game::new(size, rules);
            moves.into_iter().try_for_each(|point| game.play(point)).ok()?;
            game.to_move().is_none().then_some(game)
        })?;
        request.admits_game(&game).then_some(game)
    }

    /// One attempt at the board that `scenario` ends on, with those of its stones that must come last.
    fn final_board(
        &mut self,
        scenario: &Scenario,
        size: Size,
        rules: Rules,
    ) -> Option<(Board, Vec<Point>)> {
        let mut canvas = Canvas::new(size, rules);
        let (winner, late_stones) = match *scenario {
            Scenario::Draw => return Some((self.board(Kind::Draw, size, rules)?, Vec::new())),
            Scenario::AnyWin(winner) => {
                return Some((self.board(Kind::Won(winner), size, rules)?, Vec::new()));
            }
            Scenario::WinOnLastCell => {
                let winner = if size.cells() % 2 == 1 { Player::X } else { Player::O };
                let board = self.full_board(Kind::Won(winner), size, rules)?;
                return Some((board, Vec::new()));
            }
            Scenario::Win { run, last, is_closed } => {
                canvas.plant(run)?;
                let ends = run.beyond().into_iter().filter(|&end| is_closed && size.contains(end));
                ends.for_each(|end| canvas.place_decoy(end, run.player.opponent()));
                (run.player, vec![last])
            }
            Scenario::NearMiss { loser, ref stones, blocker } => {
                let winner = loser.opponent();
                if !stones.iter().all(|&stone| size.contains(stone)) {
                    return None;
                }
                stones.iter().for_each(|&stone| canvas.place_decoy(stone, loser));
                blocker.into_iter().for_each(|stone| canvas.place_decoy(stone, winner));
                canvas.plant(canvas.any_run(&mut self.dice, winner, canvas.m())?)?;
                (winner, stones.clone())
            }
        };
        fill::balance(&mut self.dice, &mut canvas, isize::from(winner == Player::X), false);
        Some((canvas.into_board(), late_stones))
    }

    /// The stones of `board` as moves, with X's first. Each side plays its `late_stones` last and in
    /// their order, and the winner ends with a stone that can have won.
    fn order(&mut self, board: &Board, rules: Rules, mut late_stones: Vec<Point>) -> Vec<Point> {
        if let Ruling::Won { last_moves, .. } = rules.with_first(Turn::X).judge(board)
            && !last_moves.iter().any(|stone| late_stones.contains(stone))
        {
            late_stones.push(self.dice.pick(&last_moves));
        }
        let mut hands = Player::BOTH.map(|player| {
            let mut hand: Vec<Point> = board.stones(player).collect();
            self.dice.shuffle(&mut hand);
            hand.sort_by_key(|stone| late_stones.iter().position(|late| late == stone));
            hand.into_iter()
        });
        (0..).map_while(|turn: usize| hands[turn % 2].next()).collect()
    }
}
