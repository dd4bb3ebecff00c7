//! Cells as the text that a spreadsheet reads and writes.

/// What stands between the cells of a text, which also says how its numbers may be written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    /// Where a point is the decimal mark.
    Commas,
    /// Where a comma is.
    Semicolons,
    /// The clipboard, which can have either.
    Tabs,
}

impl Dialect {
    fn delimiter(self) -> u8 {
        match self {
            Dialect::Commas => b',',
            Dialect::Semicolons => b';',
            Dialect::Tabs => b'\t',
        }
    }
}

fn is_risky(text: &str) -> bool {
    let is_number = text.trim_end_matches('%').parse::<f64>().is_ok_and(f64::is_finite);
    let starts_formula =
        text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            || text.starts_with(['\t', '\r']);
    // A text that looks guarded already needs a guard of its own, to be told from that.
    (starts_formula && !is_number) || text.strip_prefix('\'').is_some_and(is_risky)
}

/// A spreadsheet runs a cell that starts like a formula. Plain numbers may keep their sign.
pub fn as_cell(text: &str) -> String {
    if is_risky(text) { format!("'{text}") } else { text.into() }
}

/// What [`as_cell`] was given.
pub(super) fn from_cell(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(guarded) if is_risky(guarded) => guarded,
        _ => cell,
    }
}

/// Rows of cells, none of which can be taken for a formula.
pub fn to_text(rows: &[Vec<String>], dialect: Dialect) -> Result<String, csv::Error> {
    let mut writer =
        csv::WriterBuilder::new().delimiter(dialect.delimiter()).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.iter().map(|text| as_cell(text)))?;
    }
    let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The rows of a text, the empty ones included, so that each has its number in the spreadsheet.
pub fn cells_of(text: &str, dialect: Dialect) -> Vec<Vec<String>> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(dialect.delimiter()).has_headers(false).flexible(true);
    let mut rows = Vec::new();
    for record in builder.from_reader(text.as_bytes()).records().flatten() {
        // The reader skips empty lines, which stand at the start of the next record.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let empty_lines = text.bytes().skip(start).take_while(|&byte| byte == b'\n').count();
        rows.resize(rows.len() + empty_lines, Vec::new());
        rows.push(record.iter().map(|cell| cell.trim().to_owned()).collect());
    }
    rows
}
