//! Examines the delimiters and empty fields in a few lines, to help decide whether they are a table
//! such as CSV.

use crate::text::alphabet::DELIMITERS;

/// Where a table has empty fields. They matter because the judge's format treats delimiters as
/// whitespace, and would lose those fields.
pub(in crate::read) enum EmptyFields {
    /// Every line has the same empty fields, all before or after its cells. `fields` is the total
    /// number of fields in a line.
    AtEdges {
        fields: usize,
        is_tsv: bool,
    },
    Elsewhere,
}

/// Returns where `lines` have empty fields, if they look like a table. `cells` is the expected
/// number of marks in a row. Returns `None` if they are not a table or have no empty field.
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
        // The lines differ in their numbers of fields, or have fields too long to be marks. They
        // still count as a table, though a malformed one, if a line such as `,,` follows a full row
        // of cells.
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

/// Returns the first of the [`DELIMITERS`] (semicolon, comma, tab) that occurs in any of `lines`.
pub(in crate::read) fn find_delimiter<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Option<char> {
    DELIMITERS.into_iter().map(char::from).find(|&it| lines.clone().any(|line| line.contains(it)))
}
