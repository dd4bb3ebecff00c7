//! Whole processes. The baselines are this program, started again in another role.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use eframe::egui;
use rulestack::edit::{Editor, Outcome};
use rulestack::engine::Difficulty;
use rulestack::gui::App;
use rulestack::insight::check::Coverage;
use rulestack::insight::preview::Player;
use rulestack::sync::Task;
use rulestack::workspace::{OpenOptions, ProblemCache, Store, Workspace};

use crate::games::{Bench, parse_with_rust_ini};
use crate::{Figures, install, median, ratio, time};

/// Ends the process after `frames` frames and any background work, and prints its peak memory in MB.
struct Probe {
    app: Option<App>,
    frames: u64,
    /// A window that draws anything at all has the driver compile its shaders.
    has_label: bool,
}

fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse::<f64>().ok()
    });
    println!("{}", peak.unwrap_or(f64::NAN) / 1024.0);
}

impl eframe::App for Probe {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        if ui.ctx().cumulative_frame_nr() >= self.frames
            && (self.frames == 1 || !self.app.as_ref().is_some_and(App::is_busy))
        {
            print_peak_memory();
            std::process::exit(0);
        }
        if let Some(app) = &mut self.app {
            app.ui(ui, frame);
        } else if self.has_label {
            ui.label("Hello");
        }
        ui.ctx().request_repaint();
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.app.as_ref().map_or([0.0; 4], |app| app.clear_color(visuals))
    }
}

type Edit = fn(Editor<'_>) -> Outcome;

fn open_and_edit(game: &Path, edit: Option<Edit>) -> Workspace {
    let mut workspace = Workspace::open(game, OpenOptions::default(), Store::of_user()).unwrap();
    if let Some(edit) = edit {
        let change = edit(workspace.editor()).unwrap();
        workspace.apply(&change).unwrap();
    }
    workspace
}

/// Plays the role that the arguments name. False if they name none.
pub(crate) fn act_as_child(words: &[String]) -> bool {
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["as-parser", folder] => {
            for entry in std::fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ini")) {
                    std::mem::forget(parse_with_rust_ini(&std::fs::read(path).unwrap()).unwrap());
                }
            }
        }
        ["as-map-parser", folder] => {
            for entry in std::fs::read_dir(folder).unwrap() {
                // It gives up on a few maps part way, which only makes it look faster.
                drop(std::hint::black_box(parse_with_rust_ini(
                    &std::fs::read(entry.unwrap().path()).unwrap(),
                )));
            }
        }
        ["as-checker", game] => {
            let workspace = open_and_edit(Path::new(game), None);
            let coverage = Coverage { maps: true, scenarios: false };
            let found =
                workspace.inspection().run(coverage, &ProblemCache::default(), &Task::new());
            print_peak_memory();
            drop(found);
        }
        [role @ ("as-window" | "as-label" | "as-remover" | "as-renamer"), frames, game @ ..] => {
            let viewport = egui::ViewportBuilder::default().with_inner_size([1280.0, 720.0]);
            let empty = eframe::NativeOptions { viewport, ..Default::default() };
            let edit = match *role {
                "as-remover" => Some(install::remove_building as Edit),
                "as-renamer" => Some(install::rename_country as Edit),
                _ => None,
            };
            let open = |game: PathBuf| move || Some(open_and_edit(&game, edit));
            let (options, opened) =
                game.first().map(|game| rulestack::gui::prepare(open(game.into()))).unzip();
            let options = options.unwrap_or(empty);
            let probe = |ctx: &egui::Context| Probe {
                app: opened.map(|opened| App::new(ctx, opened.recv().unwrap())),
                frames: frames.parse().unwrap(),
                has_label: *role == "as-label",
            };
            eframe::run_native(
                "Probe",
                options,
                Box::new(|context| Ok(Box::new(probe(&context.egui_ctx)))),
            )
            .unwrap();
        }
        _ => return false,
    }
    true
}

/// Its output, unless it failed.
fn start(bench: &Bench, program: &Path, words: &[&str]) -> Option<Vec<u8>> {
    let output = Command::new(program)
        .args(words)
        .env("RULESTACK_HOME", bench.store().root)
        .current_dir(&bench.scratch)
        .stderr(Stdio::null())
        .output()
        .unwrap();
    // `check` ends with 1 if it finds errors.
    if matches!(output.status.code(), Some(0 | 1)) { Some(output.stdout) } else { None }
}

fn child(bench: &Bench, words: &[&str]) -> Option<Vec<u8>> {
    start(bench, &std::env::current_exe().unwrap(), words)
}

fn has_display(bench: &Bench) -> bool {
    child(bench, &["as-window", "1"]).is_some()
}

/// How many MB more than an empty window the game takes at its peak.
fn extra_memory(bench: &Bench, role: &str) -> f64 {
    let memory = |words: &[&str]| {
        median(|| String::from_utf8(child(bench, words).unwrap()).unwrap().trim().parse().unwrap())
    };
    memory(&[role, "5", bench.root.to_str().unwrap()]) - memory(&["as-window", "5"])
}

/// The commands that go through every map, against only parsing those with rust-ini.
pub(crate) fn whole_install(bench: &Bench, maps: &Path) -> Figures {
    let root = bench.root.to_str().unwrap();
    let run =
        |words: &[&str]| start(bench, Path::new(env!("CARGO_BIN_EXE_rulestack")), words).unwrap();
    let check = || run(&["check", root, "--all-maps"]);
    let export = || run(&["export", root, "--drop-unused", "--out", "out"]);
    let parse = || child(bench, &["as-map-parser", maps.to_str().unwrap()]).unwrap();
    let memory = String::from_utf8(child(bench, &["as-checker", root]).unwrap()).unwrap();
    let parsing = time(parse);
    let checking = time(check);
    let exporting = time(export);
    vec![
        ("`check --all-maps`", checking),
        ("… times as long as rust-ini takes for the maps", checking / parsing),
        ("… MB at its peak", memory.trim().parse().unwrap()),
        ("… lines of text", check().split(|&byte| byte == b'\n').count() as f64),
        ("`export --drop-unused`", exporting),
        ("… times as long as that parsing", exporting / parsing),
    ]
}

pub(crate) fn install_memory(bench: &Bench) -> Figures {
    if !has_display(bench) {
        return Vec::new();
    }
    vec![
        ("Peak MB with the index", extra_memory(bench, "as-window")),
        ("Peak MB with the building removed", extra_memory(bench, "as-remover")),
        ("Peak MB with the country renamed", extra_memory(bench, "as-renamer")),
    ]
}

pub(crate) fn measure(bench: &Bench) -> Figures {
    let mut figures = commands(bench);
    // Without a display these rows are left out.
    if has_display(bench) {
        figures.extend(first_frame(bench));
    }
    figures
}

fn commands(bench: &Bench) -> Figures {
    let root = bench.root.to_str().unwrap();
    let workspace = bench.open();
    let weapon = Bench::weapon(&workspace);
    let house = Player::all(workspace.analysis().ai(), Difficulty::Hard)[0].country.id.clone();
    let run =
        |words: &[&str]| start(bench, Path::new(env!("CARGO_BIN_EXE_rulestack")), words).unwrap();
    let check = || run(&["check", root]);
    let parse = || child(bench, &["as-parser", root]).unwrap();
    // A value that is there already would not be written.
    let mut damage = 100;
    let set = || {
        damage += 1;
        run(&["set", root, "RULES.INI", &weapon, "Damage", &damage.to_string()])
    };
    vec![
        ("`check`", time(check)),
        ("… times as long as only parsing with rust-ini", ratio(check, parse)),
        ("`get`", time(|| run(&["get", root, &weapon, "Damage"]))),
        ("`set`", time(set)),
        ("`dump --json`", time(|| run(&["dump", root, "--json"]))),
        ("`diff`", time(|| run(&["diff", root]))),
        ("`odds`", time(|| run(&["odds", root, "--house", &house, "--difficulty", "hard"]))),
        ("`export`", time(|| run(&["export", root, "--out", "out"]))),
    ]
}

fn first_frame(bench: &Bench) -> Figures {
    let ours = || child(bench, &["as-window", "1", bench.root.to_str().unwrap()]).unwrap();
    let against = |role| ratio(ours, || child(bench, &[role, "1"]).unwrap());
    vec![
        ("Start to the first frame", time(ours)),
        ("… times as long as an empty window", against("as-window")),
        ("… times as long as a window with one label", against("as-label")),
        ("Peak MB beyond an empty window", extra_memory(bench, "as-window")),
    ]
}
