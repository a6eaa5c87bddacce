//! Tells from a few lines whether they are a table, by their delimiters.

use crate::text::alphabet::DELIMITERS;

/// Where a table has empty fields. The judge's format would take their delimiters for blanks.
pub(in crate::read) enum EmptyFields {
    /// Each line has the same ones, before or after its cells, and has `fields` fields in all.
    AtEdges {
        fields: usize,
        is_tsv: bool,
    },
    Elsewhere,
}

/// Looks for empty fields in `lines`, if those are a table whose rows have `cells` marks each.
pub(in crate::read) fn find_empty_fields<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    cells: usize,
) -> Option<EmptyFields> {
    let delimiter = find_delimiter(lines.clone())?;
    let rows = lines.filter(|line| line.contains(delimiter) || !line.trim().is_empty());
    let fields = |row: &'a str| row.split(delimiter).map(str::trim);
    let empties = |row| fields(row).map(str::is_empty);
    let first = rows.clone().next()?;
    let width = fields(first).count();
    let is_table = |row| fields(row).count() == width && fields(row).all(|field| field.len() < 2);
    if !rows.clone().all(is_table) {
        // A row of empty fields between rows of cells shows a table too, though one with a fault.
        let is_textless = |row: &&'a str| empties(row).all(|is_empty| is_empty);
        let mut from_first_cells = rows.skip_while(is_textless).peekable();
        let has_fields = from_first_cells
            .peek()
            .is_some_and(|row| empties(row).filter(|is_empty| !is_empty).count() == cells);
        return (has_fields && from_first_cells.any(|row| is_textless(&row)))
            .then_some(EmptyFields::Elsewhere);
    }
    if !rows.clone().flat_map(empties).any(|is_empty| is_empty) {
        return None;
    }
    let filled = empties(first).skip_while(|&it| it).take_while(|&it| !it).count();
    Some(if filled == cells && rows.clone().all(|row| empties(row).eq(empties(first))) {
        EmptyFields::AtEdges { fields: width, is_tsv: delimiter == '\t' }
    } else {
        EmptyFields::Elsewhere
    })
}

/// The first of the [`DELIMITERS`] that one of `lines` has.
pub(in crate::read) fn find_delimiter<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<char> {
    DELIMITERS.into_iter().map(char::from).find(|&it| lines.clone().any(|line| line.contains(it)))
}
