//! Prints the tables of `docs/speed.md`. Its targets are ratios within one run, which no benchmark
//! library reports.

#![expect(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

#[path = "../../tests/all/archive.rs"]
mod archive;
mod balance;
mod games;
mod install;
mod library;
mod lobby;
mod map;
mod pictures;
mod processes;
mod targets;
mod window;

use std::time::Instant;

use games::Bench;
use targets::Results;

/// Measures with their results in milliseconds, or in the unit that they name.
pub type Figures = Vec<(&'static str, f64)>;

/// One of the tables that are printed, with a column for each game.
struct Table {
    name: &'static str,
    measure: fn(&Bench) -> Figures,
    /// Whether it uses the corpus's maps, which are only for the games that people play.
    needs_real_game: bool,
}

const TABLES: [Table; 6] = [
    Table { name: "library", measure: library::measure, needs_real_game: false },
    Table { name: "window", measure: window::measure, needs_real_game: false },
    Table { name: "pictures", measure: pictures::measure, needs_real_game: false },
    Table { name: "balance", measure: balance::measure, needs_real_game: false },
    Table { name: "processes", measure: processes::measure, needs_real_game: false },
    Table { name: "install", measure: install::measure, needs_real_game: true },
];

/// How long one run takes, without dropping its result.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// Of at least 7 runs, and of as many as 41 where that takes under a second.
pub fn median(mut run: impl FnMut() -> f64) -> f64 {
    let start = Instant::now();
    let mut results = Vec::new();
    while results.len() < 7 || (results.len() < 41 && start.elapsed().as_millis() < 1000) {
        results.push(run());
    }
    results.sort_by(f64::total_cmp);
    results[results.len() / 2]
}

/// The median time of some work.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    median(|| milliseconds(&mut work))
}

/// The two take turns, so that a busy moment of the machine slows both.
pub fn ratio<A, B>(mut ours: impl FnMut() -> A, mut baseline: impl FnMut() -> B) -> f64 {
    median(|| milliseconds(&mut ours) / milliseconds(&mut baseline))
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if processes::act_as_child(&words) {
        return;
    }
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let mut games = Bench::all();
    if games.iter().any(|game| is_named(game.name)) {
        games.retain(|game| is_named(game.name));
    }
    let names_a_table =
        is_named("lobby") || is_named("map") || TABLES.iter().any(|table| is_named(table.name));
    let mut results = Results::default();
    for table in &TABLES {
        if is_named(table.name) || !names_a_table {
            print_table(table, &games, &mut results);
        }
    }
    if is_named("lobby") || words.is_empty() {
        lobby::print_table(&mut results);
    }
    if is_named("map") || words.is_empty() {
        map::print_table(&mut results);
    }
    results.print_targets();
}

fn print_table(table: &Table, games: &[Bench], results: &mut Results) {
    let games: Vec<&Bench> =
        games.iter().filter(|game| game.is_real() || !table.needs_real_game).collect();
    for game in &games {
        game.forget_unsaved_edits();
    }
    let columns: Vec<Figures> = games.iter().map(|game| (table.measure)(game)).collect();
    let Some(first_column) = columns.first() else { return };
    let names: Vec<&str> = games.iter().map(|game| game.name).collect();
    println!("\n| {} | {} |", table.name, names.join(" | "));
    println!("|---|{}", "--:|".repeat(games.len()));
    for (row, &(measure, _)) in first_column.iter().enumerate() {
        let mut cells = Vec::new();
        for (game, column) in games.iter().zip(&columns) {
            let (_, figure) = column[row];
            cells.push(rounded(figure));
            results.add(game.name, measure, figure);
        }
        println!("| {measure} | {} |", cells.join(" | "));
    }
}

/// To two or three digits, which is all that the runs agree on.
pub fn rounded(figure: f64) -> String {
    let decimals = match figure {
        ..1.95 => 2,
        ..20.0 => 1,
        _ => 0,
    };
    format!("{figure:.decimals$}")
}
