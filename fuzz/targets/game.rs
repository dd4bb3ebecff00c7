//! From load through check to export. Form feeds divide the input into files.
#![no_main]

use rulestack::edit::Editor;
use rulestack::edit::export::{Options, export};
use rulestack::engine::Engine;
use rulestack::insight::check::{Silenced, check};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::{Game, LayerId, NoMaps, ScenarioChoice};

/// The AI first, since most inputs have no form feed.
fn layers() -> impl Iterator<Item = LayerId> {
    let others = LayerId::built_in().filter(|&layer| layer != LayerId::Ai);
    std::iter::once(LayerId::Ai).chain(others)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let game = Game::from_texts(
        Engine::standard(),
        &layers().zip(text.split('\x0c')).collect::<Vec<_>>(),
    );
    let analysis = Analysis::new(game.clone(), game.scenario(ScenarioChoice::default()));
    check(&analysis, &Silenced::default());
    // A refusal is a right answer: the export has proved that it would change something.
    let _ = export(
        Editor::new(&analysis, &NoMaps),
        Options { drop_unused: bytes.len() % 2 == 0, ..Options::default() },
    );
});
