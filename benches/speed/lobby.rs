//! The lobby's options, on the one game of the corpus that has a client. Nothing is written.

use std::path::PathBuf;

use rulestack::engine::AiKind;
use rulestack::insight::check::{Silenced, check};
use rulestack::model::game::LobbyChoice;
use rulestack::workspace::{OpenOptions, Store, Workspace};

use crate::targets::Results;
use crate::{median, milliseconds, rounded};

pub(crate) fn print_table(results: &mut Results) {
    let Some(corpus) = std::env::var_os("RULESTACK_CORPUS").map(PathBuf::from) else { return };
    let home = tempfile::tempdir().unwrap();
    let open = || {
        let store = Store { root: home.path().into() };
        let workspace =
            Workspace::open(&corpus.join("cncnet"), OpenOptions::default(), store).unwrap();
        workspace.analysis().ai();
        workspace
    };
    let lobby = open().analysis().game.lobby.clone().unwrap();
    let mut slowest: f64 = 0.0;
    for option in &lobby.options {
        let mut choice = LobbyChoice::default();
        choice.set(option, (option.default + 1) % option.items.len());
        // A workspace of its own has loaded nothing that it could reuse.
        let switch = || {
            let mut workspace = open();
            milliseconds(|| {
                workspace.choose_lobby(choice.clone());
                workspace.analysis().outline();
                workspace.analysis().ai().count(AiKind::Team)
            })
        };
        slowest = slowest.max(median(switch));
    }
    let checks = median(|| {
        let workspace = open();
        milliseconds(|| check(workspace.analysis(), &Silenced::default()))
    });

    println!("\n| lobby | cncnet |\n|---|--:|");
    let figures = [
        ("Switch the slowest option", slowest),
        ("All checks, with each option (in the background)", checks),
    ];
    for (measure, figure) in figures {
        println!("| {measure} | {} |", rounded(figure));
        results.add("cncnet", measure, figure);
    }
}
