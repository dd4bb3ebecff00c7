//! The figures of one run against their targets.

use crate::rounded;

/// One cell of a table.
struct Measured {
    game: &'static str,
    measure: &'static str,
    figure: f64,
}

/// All that one run has measured.
#[derive(Default)]
pub(crate) struct Results {
    all: Vec<Measured>,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// A bound on the largest of some figures.
struct Target {
    label: &'static str,
    game: &'static str,
    /// How the names of its measures begin.
    measures: &'static [&'static str],
    bound: Bound,
}

const RESPONSES: &[&str] = &["Undo", "Switch", "Duplicate a team", "Reload"];
/// By how much a time may grow with ten times the input.
const MOST_GROWTH: f64 = 12.0;

const TARGETS: &[Target] = &[
    Target {
        label: "Parse RULES.INI, times as fast as rust-ini",
        game: "stock",
        measures: &["… times as fast"],
        bound: Bound::AtLeast(10.0),
    },
    Target {
        label: "`check` on stock, against only parsing with rust-ini",
        game: "stock",
        measures: &["… times as long as only"],
        bound: Bound::AtMost(1.0),
    },
    Target {
        label: "First frame on stock, against an empty window",
        game: "stock",
        measures: &["… times as long as an empty"],
        bound: Bound::AtMost(1.25),
    },
    Target {
        label: "Edit, undo, reload or switch on stock, ms",
        game: "stock",
        measures: RESPONSES,
        bound: Bound::AtMost(16.0),
    },
    Target {
        label: "Edit, undo, reload or switch on factions, ms",
        game: "factions",
        measures: RESPONSES,
        bound: Bound::AtMost(50.0),
    },
    Target {
        label: "1,000 rules keys in one change on factions, ms",
        game: "factions",
        measures: &["Set up to 1,000 rules"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "Switch a lobby option on cncnet, ms",
        game: "cncnet",
        measures: &["Switch"],
        bound: Bound::AtMost(16.0),
    },
    Target {
        label: "A map of 200 × 200 is opened and drawn, ms",
        game: "cncnet",
        measures: &["Open a map"],
        bound: Bound::AtMost(50.0),
    },
    Target {
        label: "Our work in one frame while it pans, ms",
        game: "cncnet",
        measures: &["Pan it"],
        bound: Bound::AtMost(2.0),
    },
    Target {
        label: "The sheet of factions sorts, filters or scrolls, ms",
        game: "factions",
        measures: &["Sheet:"],
        bound: Bound::AtMost(16.0),
    },
    Target {
        label: "1,000 of its cells change, ms",
        game: "factions",
        measures: &["Change up to 1,000 cells", "Import as many"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "All matchups, or all tech trees, of factions, ms",
        game: "factions",
        measures: &["Matchups", "Tech trees"],
        bound: Bound::AtMost(50.0),
    },
    Target {
        label: "Grouped odds, the opening and the findings of factions, ms",
        game: "factions",
        measures: &["Odds by"],
        bound: Bound::AtMost(16.0),
    },
    Target {
        label: "Copy a side of factions, ms",
        game: "factions",
        measures: &["Copy a side"],
        bound: Bound::AtMost(200.0),
    },
    Target {
        label: "Compare two versions of factions, ms",
        game: "factions",
        measures: &["Compare with another folder"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "Our work in one frame on factions, ms",
        game: "factions",
        measures: &["One frame"],
        bound: Bound::AtMost(2.0),
    },
    Target {
        label: "Memory with factions, MB beyond an empty window",
        game: "factions",
        measures: &["Peak MB beyond"],
        bound: Bound::AtMost(60.0),
    },
    Target {
        label: "With 500 maps: the index, ms",
        game: "stock",
        measures: &["Index"],
        bound: Bound::AtMost(300.0),
    },
    Target {
        label: "With 500 maps: a local edit on stock, ms",
        game: "stock",
        measures: &["Local"],
        bound: Bound::AtMost(16.0),
    },
    Target {
        label: "With 500 maps: a local edit on factions, ms",
        game: "factions",
        measures: &["Local"],
        bound: Bound::AtMost(50.0),
    },
    Target {
        label: "With 500 maps: an edit of every map, ms",
        game: "stock",
        measures: &["Every map"],
        bound: Bound::AtMost(1000.0),
    },
    Target {
        label: "With 500 maps: `check --all-maps`, against rust-ini",
        game: "stock",
        measures: &["… times as long as rust-ini takes"],
        bound: Bound::AtMost(0.5),
    },
    Target {
        label: "With 500 maps: its peak, MB",
        game: "stock",
        measures: &["… MB at its peak"],
        bound: Bound::AtMost(150.0),
    },
    Target {
        label: "With 500 maps: `export --drop-unused`, against rust-ini",
        game: "stock",
        measures: &["… times as long as that parsing"],
        bound: Bound::AtMost(1.0),
    },
    Target {
        label: "With 500 maps: all problems after one is saved, ms",
        game: "stock",
        measures: &["Whole-mod problems"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "With 500 maps: MB beyond an empty window",
        game: "stock",
        measures: &["Peak MB with the index"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "With 500 maps, all edited: MB beyond an empty window",
        game: "stock",
        measures: &["Peak MB with"],
        bound: Bound::AtMost(100.0),
    },
    Target {
        label: "From 50 maps to 500, the time or memory that grows most",
        game: "stock",
        measures: &["Ten times the maps"],
        bound: Bound::AtMost(MOST_GROWTH),
    },
];

/// By how much one time grows from factions to tenfold.
struct Growth {
    measure: &'static str,
    factor: f64,
}

fn print_row(label: &str, figure: f64, bound: Bound) {
    let (target, is_met) = match bound {
        Bound::AtLeast(least) => (format!("≥ {least}"), figure >= least),
        Bound::AtMost(most) => (format!("≤ {most}"), figure <= most),
    };
    let verdict = if is_met { "met" } else { "missed" };
    println!("| {label} | {target} | {} | {verdict} |", rounded(figure));
}

impl Results {
    pub(crate) fn add(&mut self, game: &'static str, measure: &'static str, figure: f64) {
        self.all.push(Measured { game, measure, figure });
    }

    fn of_game(&self, game: &str) -> impl Iterator<Item = &Measured> {
        self.all.iter().filter(move |measured| measured.game == game)
    }

    /// `None` if this run did not measure it.
    fn largest(&self, target: &Target) -> Option<f64> {
        let counts = |measured: &&Measured| {
            target.measures.iter().any(|start| measured.measure.starts_with(start))
        };
        self.of_game(target.game).filter(counts).map(|measured| measured.figure).reduce(f64::max)
    }

    /// The most first. Ratios are left out, and so are the matchups, whose answer is a square.
    fn growth(&self) -> Vec<Growth> {
        let mut growth = Vec::new();
        for large in self.of_game("tenfold") {
            if large.measure.starts_with('…') || large.measure.starts_with("Matchups") {
                continue;
            }
            if let Some(usual) =
                self.of_game("factions").find(|usual| usual.measure == large.measure)
            {
                growth.push(Growth { measure: large.measure, factor: large.figure / usual.figure });
            }
        }
        growth.sort_by(|a, b| b.factor.total_cmp(&a.factor));
        growth
    }

    pub(crate) fn print_targets(&self) {
        println!("\n| Measure | Target | Result | |\n|---|--:|--:|---|");
        for target in TARGETS {
            if let Some(figure) = self.largest(target) {
                print_row(target.label, figure, target.bound);
            }
        }
        let growth = self.growth();
        if let Some(most) = growth.first() {
            let label = "Ten times the input, the row that grows most";
            print_row(label, most.factor, Bound::AtMost(MOST_GROWTH));
        }
        for Growth { measure, factor } in growth {
            if factor > MOST_GROWTH {
                println!("- {measure}: {} times", rounded(factor));
            }
        }
    }
}
