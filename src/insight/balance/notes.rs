//! A comparison as patch notes or as a spreadsheet.

use super::Comparison;
use crate::engine::{ARMORS, Kind, keys};
use crate::format::ini::value;
use crate::model::rules::Difference;

/// What makes Excel read a file as UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

impl Comparison {
    /// Patch notes from the left side to the right, with a heading for each section.
    pub fn to_markdown(&self) -> String {
        let [from, to] = &self.labels;
        let mut text = format!("# Changes from {} to {}\n", as_markdown(from), as_markdown(to));
        if self.differences.is_empty() {
            text += "\nNone.\n";
        }
        for of_section in self.differences.chunk_by(|a, b| a.section == b.section) {
            let first = &of_section[0];
            let kind = first.kind.map_or("list", Kind::noun);
            text += &format!("\n## {} ({kind})\n\n", as_markdown(&first.section));
            let units = self.unit_names(first);
            if !units.is_empty() {
                text += &format!("Affects {}.\n\n", as_markdown(&units));
            }
            for difference in of_section {
                text += &markdown_item(difference);
            }
        }
        text
    }

    /// A row for each difference. Every cell is quoted, so that a spreadsheet which splits on
    /// another character cannot find a formula inside one.
    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from(BYTE_ORDER_MARK));
        let [left, right] = &self.labels;
        let headings = ["Section", "Key", left, right, "Implied", "Units", "Teams"];
        writer.write_record(headings.map(as_cell))?;
        for difference in &self.differences {
            let [old, new] = &difference.values;
            let row = [
                &difference.section,
                &difference.key,
                old.as_deref().unwrap_or_default(),
                new.as_deref().unwrap_or_default(),
                value::yes_no(difference.is_implied),
                &self.unit_names(difference),
                &self.impact(difference).teams.len().to_string(),
            ];
            writer.write_record(row.map(as_cell))?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }

    fn unit_names(&self, difference: &Difference) -> String {
        let names = self.impact(difference).units.values();
        names.map(String::as_str).collect::<Vec<_>>().join(", ")
    }
}

fn markdown_item(difference: &Difference) -> String {
    let mut key = as_markdown(&difference.key);
    if &*difference.key == keys::warhead::VERSES.name() {
        key += &format!(" ({})", ARMORS.join(", "));
    }
    let [old, new] = &difference.values;
    let old = as_markdown(old.as_deref().unwrap_or("not set"));
    let new = as_markdown(new.as_deref().unwrap_or("not set"));
    let remark = if difference.is_implied { " (a side effect)" } else { "" };
    format!("- {key}: {old} → {new}{remark}\n")
}

/// With a backslash before all that would be markup.
fn as_markdown(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<>|#&~".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// A spreadsheet runs a cell that starts like a formula. Plain numbers may keep their sign.
fn as_cell(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_risky = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r']);
    if is_risky && !is_number { format!("'{text}") } else { text.into() }
}
