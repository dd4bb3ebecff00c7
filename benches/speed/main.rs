//! Prints the tables of `docs/speed.md`. Its targets are ratios within one run, which no benchmark library reports.

#![expect(clippy::unwrap_used, reason = "a panic is how a benchmark fails")]

mod games;
mod install;
mod library;
mod processes;
mod targets;
mod window;

use std::time::Instant;

use games::Bench;
use targets::Results;

/// Measures with their results in milliseconds, or in the unit that they name.
pub type Figures = Vec<(&'static str, f64)>;

type Table = (&'static str, fn(&Bench) -> Figures);

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let _result = std::hint::black_box(work());
    start.elapsed().as_secs_f64() * 1000.0
}

/// Of at least 7 runs, and of as many as 41 where that takes under a second.
pub fn median(mut run: impl FnMut() -> f64) -> f64 {
    let (start, mut results) = (Instant::now(), Vec::new());
    while results.len() < 7 || results.len() < 41 && start.elapsed().as_millis() < 1000 {
        results.push(run());
    }
    results.sort_by(f64::total_cmp);
    results[results.len() / 2]
}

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
    let tables: [Table; 4] = [
        ("library", library::measure),
        ("window", window::measure),
        ("processes", processes::measure),
        ("install", install::measure),
    ];
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let mut games = Bench::all();
    if games.iter().any(|game| is_named(game.name)) {
        games.retain(|game| is_named(game.name));
    }
    let mut results = Results::default();
    for (table, measure) in tables
        .into_iter()
        .filter(|table| is_named(table.0) || !tables.iter().any(|other| is_named(other.0)))
    {
        let is_measured = |game: &&Bench| table != "install" || game.is_real();
        let games: Vec<&Bench> = games.iter().filter(is_measured).collect();
        if games.is_empty() {
            continue;
        }
        let columns: Vec<_> = games.iter().map(|game| measure(game)).collect();
        let names: String = games.iter().map(|game| format!(" {} |", game.name)).collect();
        println!("\n| {table} |{names}\n|---|{}", "--:|".repeat(games.len()));
        for (row, (measure, _)) in columns[0].iter().enumerate() {
            let cells: String =
                columns.iter().map(|column| format!(" {} |", rounded(column[row].1))).collect();
            println!("| {measure} |{cells}");
            results.0.extend(
                games
                    .iter()
                    .zip(&columns)
                    .map(|(game, column)| (game.name, *measure, column[row].1)),
            );
        }
    }
    results.print_targets();
}

pub fn rounded(figure: f64) -> String {
    format!("{figure:.*}", if figure < 1.95 { 2 } else { usize::from(figure < 20.0) })
}
