//! A naive implementation of freestyle, boxes, shapes and morris on bitboards, for use as a test
//! oracle. It shares no code with the crate.

/// The bitboards of X and of O, with one bit per cell in reading order.
pub type Stones = [u64; 2];

/// A move, as the cell that the stone leaves (only in morris) and the cell that it goes to.
pub type Step = (Option<usize>, usize);

#[derive(Clone)]
pub struct Naive {
    pub cells: usize,
    pub goals: Vec<u64>,
    /// In morris, whether a stone may move only to a neighbouring cell. It is `None` in other
    /// games.
    pub adjacent: Option<bool>,
}

fn all_coordinates(sides: &[usize]) -> Vec<Vec<isize>> {
    sides.iter().fold(vec![Vec::new()], |all_coordinates, &side| {
        let longer = |tuple: &Vec<isize>| {
            (0..side as isize).map(|at| [&tuple[..], &[at]].concat()).collect::<Vec<_>>()
        };
        all_coordinates.iter().flat_map(longer).collect()
    })
}

impl Naive {
    /// Builds the game whose goals are all translations of `figures` that fit on the board. Each
    /// figure is a list of offsets from a starting cell.
    fn from_figures(sides: &[usize], figures: Vec<Vec<Vec<isize>>>) -> Self {
        let points = all_coordinates(sides);
        let bit = |start: &[isize], step: &[isize]| {
            let point: Vec<isize> = start.iter().zip(step).map(|(a, b)| a + b).collect();
            points.binary_search(&point).ok().map(|cell| 1_u64 << cell)
        };
        let mut goals: Vec<u64> = figures
            .iter()
            .flat_map(|figure| {
                points.iter().filter_map(|start| {
                    figure.iter().map(|step| bit(start, step)).sum::<Option<u64>>()
                })
            })
            .collect();
        goals.sort_unstable();
        goals.dedup();
        Self { cells: points.len(), goals, adjacent: None }
    }

    pub fn lines(sides: &[usize], m: isize) -> Self {
        let ways = all_coordinates(&vec![3; sides.len()])
            .into_iter()
            .filter(|way| way.iter().any(|&it| it != 1));
        let line = |way: Vec<isize>| {
            (0..m).map(|index| way.iter().map(|it| (it - 1) * index).collect()).collect()
        };
        Self::from_figures(sides, ways.map(line).collect())
    }

    pub fn shape(sides: &[usize], picture: &str) -> Self {
        let rows = picture.split('/').zip(0..);
        let mut cells: Vec<Vec<isize>> = rows
            .flat_map(|(text, row)| {
                text.match_indices('X').map(move |(col, _)| vec![row, col as isize])
            })
            .collect();
        let figures = (0..8).map(|turn| {
            let first = cells[0].clone();
            for cell in &mut cells {
                let (row, col) = (cell[0] - first[0], cell[1] - first[1]);
                *cell = if turn == 4 { vec![row, -col] } else { vec![col, -row] };
            }
            cells.clone()
        });
        Self::from_figures(sides, figures.collect())
    }

    pub fn morris(adjacent: bool) -> Self {
        Self { adjacent: Some(adjacent), ..Self::lines(&[3, 3], 3) }
    }

    pub fn has_won(&self, own: u64) -> bool {
        self.goals.iter().any(|goal| goal & !own == 0)
    }

    /// Returns each move of `side` with the resulting stones. The list is empty if the game is
    /// over.
    pub fn moves(&self, stones: Stones, side: usize) -> Vec<(Step, Stones)> {
        const NEIGHBOURS: [&[usize]; 9] = [
            &[1, 3, 4],
            &[0, 2, 4],
            &[1, 4, 5],
            &[0, 4, 6],
            &[0, 1, 2, 3, 5, 6, 7, 8],
            &[2, 4, 8],
            &[3, 4, 7],
            &[4, 6, 8],
            &[4, 5, 7],
        ];
        let froms: Vec<Option<usize>> = match self.adjacent {
            _ if self.has_won(stones[1 - side]) => Vec::new(),
            Some(_) if stones[side].count_ones() >= 3 => {
                (0..9).filter(|cell| stones[side] >> cell & 1 == 1).map(Some).collect()
            }
            _ => vec![None],
        };
        let free = (0..self.cells).filter(|cell| (stones[0] | stones[1]) >> cell & 1 == 0);
        let steps = free.flat_map(|to| froms.iter().map(move |&from| (from, to)));
        let steps = steps.filter(|&(from, to)| {
            from.is_none_or(|from| self.adjacent == Some(false) || NEIGHBOURS[from].contains(&to))
        });
        let after = |(from, to): Step| {
            let mut after = stones;
            after[side] ^= from.map_or(0, |from| 1 << from) | 1 << to;
            ((from, to), after)
        };
        steps.map(after).collect()
    }

    /// Returns every position that can occur when `starter` moves first, as the stones and the side
    /// to move.
    pub fn reached(&self, starter: usize) -> std::collections::BTreeSet<(Stones, usize)> {
        let (mut seen, mut waiting) = (std::collections::BTreeSet::new(), vec![([0; 2], starter)]);
        while let Some((stones, side)) = waiting.pop() {
            if seen.insert((stones, side)) {
                waiting.extend(
                    self.moves(stones, side).into_iter().map(|(_, after)| (after, 1 - side)),
                );
            }
        }
        seen
    }
}
