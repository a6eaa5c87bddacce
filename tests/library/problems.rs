//! Tests the contest tools' input layouts, their games for console programs, and the way that
//! `stress` shares out its time.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use inarow::internals::{
    Announcement, Dialect, Format, Generator, Layout, LayoutChoice, Overrides, Problem, Round,
    Schedule, Sizes, StrictReader, TestInput, all_boards, plan, validate,
};
use inarow::{Board, Case, Game};

use crate::oracle::Grid;
use crate::{game, problem};

fn with_layout(layout: Layout, marks: &str, sizes: Sizes) -> Result<Problem, String> {
    let (layout, marks) = (Some(LayoutChoice::Boards(layout)), Some(marks.parse().unwrap()));
    Problem::new(
        Dialect::DEFAULT,
        &Overrides { layout, marks, sizes: Some(sizes), ..Overrides::default() },
    )
}

fn file(problem: &Problem, cases: &[Case]) -> String {
    TestInput::Boards(cases.to_vec()).text(problem)
}

#[test]
fn each_word_of_a_layout_does_what_it_says() {
    let (size, rules) = game(2, 2, 2);
    let cases = ["XO/..", "../.X"].map(|rows| Case::new(rows.parse().unwrap(), rules));
    for (layout, text) in [
        ("", "bw\n--\n--\n-b\n"),
        ("count", "2\nbw\n--\n--\n-b\n"),
        ("end,gap", "bw\n--\n\n--\n-b\nend\n"),
        ("header,line", "2 2\nbw--\n2 2\n---b\n"),
        ("spaced", "b w\n- -\n- -\n- b\n"),
        ("spaced,line,gap,header,count", "2\n2 2\nb w - -\n\n2 2\n- - - b\n"),
    ] {
        let problem = with_layout(layout.parse().unwrap(), "b,w,-", Sizes::One(size)).unwrap();
        assert_eq!(file(&problem, &cases), text, "{layout}");
    }
}

#[test]
fn every_layout_reads_back_and_no_other_passes_for_it() {
    let words =
        |set: usize| (0..7).filter(move |bit| set >> bit & 1 == 1).map(|bit| Layout::WORDS[bit]);
    let layouts: Vec<Layout> =
        (0..128).filter_map(|set| words(set).collect::<Vec<_>>().join(",").parse().ok()).collect();
    // A layout has `count`, `end`, `one` or none of them, and any subset of the four other words.
    // The eight combinations that have both `one` and `gap` are invalid.
    assert_eq!(layouts.len(), 4 * 16 - 8);
    for marks in ["X,O,.", "1,2,0", "X,O, ", "●,○,·", "1,10,-1"] {
        for size in [game(3, 3, 3).0, game(2, 5, 3).0] {
            let problems: Vec<Problem> = layouts
                .iter()
                .filter_map(|&it| with_layout(it, marks, Sizes::One(size)).ok())
                .collect();
            assert_eq!(problems.len(), if marks == "1,10,-1" { 28 } else { 56 });
            for problem in &problems {
                let count = problem.max_cases().min(12) as usize;
                let cases: Vec<Case> =
                    Generator::new(1).cases(problem.request.clone()).take(count).collect();
                let text = file(problem, &cases);
                let mut reader = StrictReader::new(text.as_bytes(), problem).unwrap();
                let read = std::iter::from_fn(|| reader.next_case().unwrap());
                assert!(
                    read.map(|it| (it.board, it.rules))
                        .eq(cases.into_iter().map(|it| (it.board, it.rules)))
                );
                // The file must be valid under its own layout and no other. The exception is a file
                // with a single case, which also fits the two layouts that read cases until the end
                // of the file, with and without `gap`.
                let accepting =
                    problems.iter().filter(|it| validate(text.as_bytes(), it, drop).is_ok());
                assert_eq!(accepting.count(), if count == 1 { 3 } else { 1 }, "{text}");
            }
        }
    }
}

#[test]
fn each_dialect_names_the_first_fault() {
    let too_many = format!("19684\n{}", "___\n".repeat(3 * 19_684));
    for (dialect, input, message) in [
        (
            "toe2",
            "XO.......\n",
            "2:1: expected another case or the line `end`, found the end of the file",
        ),
        ("toe2", "end\n", "1:1: case 1: expected `X`, `O` or `.` as cell 1 of 9, found `e`"),
        ("toe2", "XO.......\nend", "2:4: expected a line feed, found the end of the file"),
        (
            "toe2",
            "XO.......\nend\n\n",
            "3:1: expected the end of the file after the last case, found a line feed",
        ),
        (
            "cf3c",
            "XO.\n...\n...\n",
            "1:2: case 1, row 1: expected `X`, `0` or `.` as cell 2 of 3, found `O`",
        ),
        (
            "tctctoe",
            "1\n...\n",
            "2:1: case 1, row 1: expected `X`, `O` or `_` as cell 1 of 3, found `.`",
        ),
        ("tctctoe", &too_many, "1:1: the case count must be from 1 to 19683, found 19684"),
    ] {
        let fault = validate(input.as_bytes(), &problem(dialect), drop).unwrap_err();
        assert_eq!(fault.to_string(), message);
    }
}

#[test]
fn the_first_200_single_boards_have_each_set_of_lines_and_each_draw() {
    let class = |board: &Board| {
        let grid = Grid::new(board);
        let (opinion, x, o) = (grid.judge(3), grid.count(b'X'), grid.count(b'O'));
        let whole_board = (opinion.kind == "draw").then(|| grid.rows.clone());
        let stones = (opinion.kind == "in-progress").then_some(x + o);
        (x == o || x == o + 1).then_some((opinion.kind, opinion.lines, whole_board, stones))
    };
    let all: BTreeSet<_> = all_boards(game(3, 3, 3).0).map(|it| class(&it)).collect();
    let cf3c = problem("cf3c");
    for seed in 0..5 {
        let first = plan(&cf3c, seed).into_iter().flatten().take(200);
        assert_eq!(first.map(|input| class(input.boards()[0])).collect::<BTreeSet<_>>(), all);
    }
}

/// Returns all the games that `stress` plans to play against a console Gomoku program.
fn console_games() -> Vec<Game> {
    let overrides = Overrides { layout: Some(LayoutChoice::Moves), ..Overrides::default() };
    let problem = Problem::new(Dialect::DEFAULT, &overrides).unwrap();
    assert_eq!(problem.format, Format::Moves { from_zero: false });
    let game = |input| if let TestInput::Game(game) = input { game } else { panic!() };
    plan(&problem, 5).into_iter().flatten().map(game).collect()
}

#[test]
fn the_games_cover_each_gap_direction_and_edge() {
    let (mut fives, mut lengths, mut full_boards) =
        (HashSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut whole_lines = HashSet::new();
    for game in console_games() {
        let (grid, last) = (Grid::new(game.board()), game.moves().last().unwrap());
        let opinion = grid.judge(5);
        if grid.count(b'.') == 0 {
            full_boards.insert(opinion.kind);
        }
        assert!(opinion.kind == "draw" || opinion.last_moves.contains(&(last.row, last.col)));
        let [line] = &opinion.lines[..] else { continue };
        let cells = &line.cells;
        lengths.insert(cells.len());
        let direction = (cells[1].0 - cells[0].0, cells[1].1 + 1 - cells[0].1);
        let (row, col) = (cells[0].0 as isize, cells[0].1 as isize);
        whole_lines
            .insert((direction, row * (direction.1 as isize - 1) - col * direction.0 as isize));
        let gap = cells.iter().position(|&cell| cell == (last.row, last.col));
        for (edge, (axis, number)) in [(0, 1), (0, 15), (1, 1), (1, 15)].into_iter().enumerate() {
            if cells.len() == 5 && cells.iter().any(|&(row, col)| [row, col][axis] == number) {
                fives.insert((line.player, direction, gap, edge));
            }
        }
    }
    // The games must include a win on every line that has room for five: 15 rows, 15 columns and 21
    // diagonals in each direction.
    assert_eq!(whole_lines.len(), 2 * (15 + 21));
    assert_eq!(fives.len(), 2 * 4 * 5 * 4);
    assert_eq!(
        (Vec::from_iter(lengths), Vec::from_iter(full_boards)),
        (vec![5, 6, 7, 8, 9], vec!["draw", "x-wins"])
    );
}

#[test]
fn an_announcement_is_found_among_other_text() {
    let wrong =
        |answer: &str, line: &str| Announcement::Wrong { answer: answer.into(), line: line.into() };
    for (words, output, found) in [
        ("black won,white won,tie", "Move: . . .\nWell, BLACK WON!\n", Announcement::Right),
        ("black won,white won,tie", "black\nwon\n", Announcement::Missing),
        ("black won,white won,tie", "black won\n A Tie \n", wrong("tie", "A Tie")),
        ("black won,white won,tie", "black \t won", Announcement::Right),
        ("won,lost,tie", &("?".repeat(500) + "tie"), wrong("tie", &("?".repeat(50) + "tie"))),
        ("чёрные,белые,ничья", "Победили ЧЁРНЫЕ", Announcement::Right),
        // In the following cases, the `--words` phrase for one result is the same as the phrase for
        // another result, or is a substring of it.
        ("over,over,tie", "over", Announcement::Right),
        ("not won,won,tie", "not won", Announcement::Right),
        ("not won,won,tie", "not won, won", wrong("won", "not won, won")),
        ("won,not won,tie", "not won", wrong("not won", "not won")),
    ] {
        let right = words.split(',').next().unwrap();
        assert_eq!(Announcement::find(output.as_bytes(), &words.parse().unwrap(), right), found);
    }
}

/// Simulates how `stress` shares `limit` seconds among ten groups of fifty test inputs. The groups
/// are called rounds, and one input of round `r` takes `cost(r)` seconds. Returns the round of each
/// input that is tried, in order.
fn rounds_tried(limit: Option<u64>, cost: fn(usize) -> f64) -> Vec<usize> {
    let round = |index: usize| -> Round<'_> {
        let (size, rules) = game(1, index + 1, 1);
        Box::new(std::iter::repeat_n(
            TestInput::Boards(vec![Case::new(Board::new(size), rules)]),
            50,
        ))
    };
    let limit = limit.map(Duration::from_secs);
    let (mut schedule, mut elapsed) =
        (Schedule::new((0..10).map(round).collect(), limit), Duration::ZERO);
    let tried = std::iter::from_fn(|| {
        let index = schedule.next(elapsed)?.boards()[0].size().cols() - 1;
        elapsed += Duration::from_secs_f64(cost(index));
        limit.is_none_or(|limit| elapsed <= limit).then_some(index)
    });
    tried.collect()
}

#[test]
fn a_schedule_spreads_its_time_over_all_rounds() {
    let in_order: Vec<usize> = (0..500).map(|input| input / 50).collect();
    assert_eq!(rounds_tried(None, |_| 1e6), in_order);
    assert_eq!(rounds_tried(Some(10_000), |_| 1.0), in_order);
    // With barely enough time for all 500 test inputs, `stress` must still try every one.
    assert_eq!(rounds_tried(Some(501), |_| 1.0).len(), 500);

    let share = |tried: &[usize], round| tried.iter().filter(|&&it| it == round).count();
    let tried = rounds_tried(Some(100), |_| 1.0);
    assert!((0..10).all(|round| (8..=15).contains(&share(&tried, round))), "{tried:?}");
    // With time for only six test inputs, `stress` must still try one from the first group, which
    // has the smallest boards, and one from the last group, which has the largest.
    let tried = rounds_tried(Some(6), |_| 1.0);
    assert!(
        tried[0] == 0 && tried.contains(&9) && HashSet::<&usize>::from_iter(&tried).len() >= 4,
        "{tried:?}"
    );
    // Here one test input from the last of the ten groups takes longer than the whole time limit.
    // `stress` must have tried several inputs from every other group before it starts that one.
    let tried = rounds_tried(Some(10), |round| if round == 9 { 60.0 } else { 0.1 });
    assert!((0..9).all(|round| share(&tried, round) >= 4), "{tried:?}");
}
