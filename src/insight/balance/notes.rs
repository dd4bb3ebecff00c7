//! A comparison as patch notes or as a spreadsheet.

use super::Comparison;
use crate::engine::{ARMORS, Kind};
use crate::format::ini::value;
use crate::model::rules::Difference;

/// A spreadsheet runs a cell that starts like a formula. Plain numbers may keep their sign.
fn as_cell(text: &str) -> String {
    let is_number = text.parse::<f64>().is_ok_and(f64::is_finite);
    let is_risky = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        || text.starts_with(['\t', '\r']);
    if is_risky && !is_number { format!("'{text}") } else { text.into() }
}

fn as_markdown(text: &str) -> String {
    text.chars()
        .flat_map(|character| {
            "\\`*_[]<>|#&~".contains(character).then_some('\\').into_iter().chain([character])
        })
        .collect()
}

impl Comparison {
    fn unit_names(&self, difference: &Difference) -> String {
        self.impact(difference).units.values().map(String::as_str).collect::<Vec<_>>().join(", ")
    }

    pub fn to_markdown(&self) -> String {
        let [from, to] = self.labels.each_ref().map(|label| as_markdown(label));
        let mut text = format!("# Changes from {from} to {to}\n");
        if self.differences.is_empty() {
            text.push_str("\nNone.\n");
        }
        for group in self.differences.chunk_by(|a, b| a.section == b.section) {
            let kind = group[0].kind.map_or("list", Kind::noun);
            let units = self.unit_names(&group[0]);
            text += &format!("\n## {} ({kind})\n\n", as_markdown(&group[0].section));
            text.extend(
                (!units.is_empty()).then(|| format!("Affects {}.\n\n", as_markdown(&units))),
            );
            for difference in group {
                let [old, new] = difference
                    .values
                    .each_ref()
                    .map(|value| as_markdown(value.as_deref().unwrap_or("not set")));
                text += &format!(
                    "- {}: {old} → {new}{}\n",
                    match &*difference.key {
                        "Verses" => format!("Verses ({})", ARMORS.join(", ")),
                        key => as_markdown(key),
                    },
                    if difference.is_implied { " (a side effect)" } else { "" }
                );
            }
        }
        text
    }

    /// UTF-8 with a byte order mark, which is what makes Excel read it as such. Every cell is quoted, so that a
    /// spreadsheet which splits on another character cannot find a formula inside one.
    pub fn to_csv(&self) -> Result<Vec<u8>, csv::Error> {
        let mut writer = csv::WriterBuilder::new()
            .quote_style(csv::QuoteStyle::Always)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::from("\u{feff}"));
        writer.write_record(
            ["Section", "Key", &self.labels[0], &self.labels[1], "Implied", "Units", "Teams"]
                .map(as_cell),
        )?;
        for difference in &self.differences {
            let [old, new] =
                difference.values.each_ref().map(|value| value.as_deref().unwrap_or_default());
            let units = self.unit_names(difference);
            let teams = self.impact(difference).teams.len().to_string();
            let implied = value::yes_no(difference.is_implied);
            writer.write_record(
                [&difference.section, &difference.key, old, new, implied, &units, &teams]
                    .map(as_cell),
            )?;
        }
        writer.into_inner().map_err(|error| error.into_error().into())
    }
}
