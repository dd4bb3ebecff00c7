//! The figures of one run against their targets.

use crate::rounded;

/// A game, a measure and its figure.
#[derive(Default)]
pub struct Results(pub Vec<(&'static str, &'static str, f64)>);

const RESPONSES: [&str; 4] = ["Undo", "Switch", "Duplicate a team", "Reload"];

impl Results {
    /// The largest figure among the measures that begin with one of the given texts.
    fn worst(&self, game: &str, starts: &[&str]) -> Option<f64> {
        let matching = self.0.iter().filter(|(of, measure, _)| {
            *of == game && starts.iter().any(|start| measure.starts_with(start))
        });
        matching.map(|(.., figure)| *figure).reduce(f64::max)
    }

    /// By how much each time grows from factions to tenfold, the most first. Rows that are ratios are left out.
    fn growth(&self) -> Vec<(&'static str, f64)> {
        let large = self
            .0
            .iter()
            .filter(|(game, measure, _)| *game == "tenfold" && !measure.starts_with('…'));
        let usual = |wanted| {
            self.0.iter().find(|(game, measure, _)| *game == "factions" && *measure == wanted)
        };
        let mut growth: Vec<_> = large
            .filter_map(|&(_, measure, figure)| Some((measure, figure / usual(measure)?.2)))
            .collect();
        growth.sort_by(|a, b| b.1.total_cmp(&a.1));
        growth
    }

    pub fn print_targets(&self) {
        let growth = self.growth();
        let targets = [
            (
                "Parse RULES.INI, times as fast as rust-ini",
                self.worst("stock", &["… times as fast"]),
                10.0..=f64::MAX,
            ),
            (
                "`check` on stock, against only parsing with rust-ini",
                self.worst("stock", &["… times as long as only"]),
                0.0..=0.5,
            ),
            (
                "First frame on stock, against an empty window",
                self.worst("stock", &["… times as long as an empty"]),
                0.0..=1.25,
            ),
            (
                "Edit, undo, reload or switch on stock, ms",
                self.worst("stock", &RESPONSES),
                0.0..=16.0,
            ),
            (
                "Edit, undo, reload or switch on factions, ms",
                self.worst("factions", &RESPONSES),
                0.0..=50.0,
            ),
            (
                "Our work in one frame on factions, ms",
                self.worst("factions", &["One frame"]),
                0.0..=2.0,
            ),
            (
                "Ten times the input, the row that grows most",
                growth.first().map(|(_, factor)| *factor),
                0.0..=12.0,
            ),
            (
                "Memory with factions, MB beyond an empty window",
                self.worst("factions", &["Peak MB beyond"]),
                0.0..=60.0,
            ),
            ("With 500 maps: the index, ms", self.worst("stock", &["Index"]), 0.0..=300.0),
            (
                "With 500 maps: a local edit on stock, ms",
                self.worst("stock", &["Local"]),
                0.0..=16.0,
            ),
            (
                "With 500 maps: a local edit on factions, ms",
                self.worst("factions", &["Local"]),
                0.0..=50.0,
            ),
            (
                "With 500 maps: an edit of every map, ms",
                self.worst("stock", &["Every map"]),
                0.0..=1000.0,
            ),
            (
                "With 500 maps: MB beyond an empty window",
                self.worst("stock", &["Peak MB with the index"]),
                0.0..=100.0,
            ),
            (
                "With 500 maps, all edited: MB beyond an empty window",
                self.worst("stock", &["Peak MB with"]),
                0.0..=100.0,
            ),
        ];
        println!("\n| Measure | Target | Result | |\n|---|--:|--:|---|");
        for (measure, figure, range) in targets {
            let Some(figure) = figure else { continue };
            let target = if *range.start() > 0.0 {
                format!("≥ {}", range.start())
            } else {
                format!("≤ {}", range.end())
            };
            println!(
                "| {measure} | {target} | {} | {} |",
                rounded(figure),
                if range.contains(&figure) { "met" } else { "missed" }
            );
        }
        for (measure, factor) in growth.iter().filter(|(_, factor)| *factor > 12.0) {
            println!("- {measure}: {} times", rounded(*factor));
        }
    }
}
