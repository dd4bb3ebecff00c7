//! A comparison as a spreadsheet.

use super::{Comparison, Delta, KeyChange, What};
use crate::format::ini::value;
use crate::insight::table::as_cell;

/// What makes Excel read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Comparison {
    /// A row for each difference. Every cell is quoted, so that a spreadsheet which splits on
    /// another character cannot find a formula inside one.
    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let [left, right] = &self.labels;
        let headings =
            ["Section", "Key", left, right, "Implied", "Units", "Teams", "Kind", "Name", "Change"];
        writer.write_record(headings.map(as_cell))?;
        for delta in &self.deltas {
            writer.write_record(self.row(delta))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    fn row(&self, delta: &Delta) -> [String; 10] {
        let none = KeyChange { key: "".into(), values: [None, None], is_implied: false };
        let KeyChange { key, values: [old, new], is_implied } = delta.key_change().unwrap_or(&none);
        let mut units = Vec::new();
        let mut teams = 0;
        if let Some(impact) = self.impact(delta) {
            units.extend(impact.units.values().map(String::as_str));
            teams = impact.teams.len();
        }
        let change = match delta.what {
            What::Added => "added",
            What::Removed => "removed",
            What::Changed(_) => "changed",
        };
        let cells = [
            &delta.subject.id,
            key,
            old.as_deref().unwrap_or_default(),
            new.as_deref().unwrap_or_default(),
            value::yes_no(*is_implied),
            &units.join(", "),
            &teams.to_string(),
            delta.subject.kind_label(),
            &delta.subject.name,
            change,
        ];
        cells.map(as_cell)
    }
}
