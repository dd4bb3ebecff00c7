//! A game follows the engine that it carries, and takes any number of layers.

use rulestack::edit::Editor;
use rulestack::engine::{Engine, Kind, Lifetime, keys};
use rulestack::insight::check::{Silenced, check};
use rulestack::model::analysis::{Analysis, Stack, Verdict};
use rulestack::model::game::{Game, LayerId, LayerSet, MergedFiles, Mode, NoMaps, Scenario};

const SKIRMISH: Scenario = Scenario::new(Mode::Skirmish, false);

/// The standard engine, but with two members to a task force and no leaks.
fn other_engine() -> &'static Engine {
    let mut limits = Engine::standard().limits;
    limits.task_force_members = 2;
    let mut quirks = Engine::standard().quirks;
    quirks.lifetime = |_| Lifetime::Rebuilt;
    Box::leak(Box::new(Engine::new(Engine::standard().release, limits, quirks)))
}

fn small_game(engine: &'static Engine) -> Game {
    let rules = "[VehicleTypes]\n0=A\n1=B\n2=C\n";
    let ai = "[TaskForces]\n0=FORCE\n[FORCE]\n0=1,A\n1=1,B\n2=1,C\n";
    let multiplayer = "[General]\nBuildSpeed=5\n";
    let texts = [(LayerId::Rules, rules), (LayerId::Multiplayer, multiplayer), (LayerId::Ai, ai)];
    Game::from_texts(engine, &texts)
}

#[derive(Debug, PartialEq)]
struct Answers {
    members: usize,
    leaks: usize,
    warns_of_third_slot: bool,
    takes_fourth_slot: bool,
}

fn answers(analysis: &Analysis) -> Answers {
    let problems = check(analysis, &Silenced::default());
    let fourth_slot = Editor::new(analysis, &NoMaps).set(LayerId::Ai, "FORCE", "3", "1,A");
    Answers {
        members: analysis.ai().task_forces.get("FORCE").unwrap().members().count(),
        leaks: analysis.leaks().all.len(),
        warns_of_third_slot: problems.iter().any(|problem| problem.check.code == "unread-slot"),
        takes_fourth_slot: fourth_slot.is_ok(),
    }
}

#[test]
fn loading_checking_and_editing_follow_the_games_own_engine() {
    let standard = Analysis::new(small_game(Engine::standard()), SKIRMISH);
    assert_eq!(
        answers(&standard),
        Answers { members: 3, leaks: 1, warns_of_third_slot: false, takes_fourth_slot: true }
    );
    // The very same texts, so that nothing but the engine can tell the loads apart.
    let mut game = Game::new(other_engine());
    for layer in standard.game.slots() {
        let mut layer = (**layer).clone();
        layer.engine = game.engine;
        game = game.with(layer);
    }
    assert_eq!(
        answers(&standard.next(game, SKIRMISH)),
        Answers { members: 2, leaks: 0, warns_of_third_slot: true, takes_fourth_slot: false }
    );
}

const LOBBY_LAYERS: u8 = 250;

/// Each lobby layer sets the tank's cost to its own number.
fn game_with_lobby_layers() -> Analysis {
    let rules = "[VehicleTypes]\n0=TANK\n[TANK]\nCost=1000\n\
        [Warheads]\n0=Blast\n[Blast]\nVerses=1%,2%,3%,4%,5%\n";
    let extras: Vec<String> =
        (0..LOBBY_LAYERS).map(|number| format!("[TANK]\nCost={number}\n")).collect();
    let mut texts = vec![(LayerId::Rules, rules), (LayerId::Map, "[TANK]\nCost=2000\n")];
    for number in (0..LOBBY_LAYERS).rev() {
        texts.push((LayerId::Lobby(number), &extras[usize::from(number)]));
    }
    Analysis::new(
        Game::from_texts(Engine::standard(), &texts),
        Scenario { merged: MergedFiles::ALL, ..SKIRMISH },
    )
}

#[test]
fn lobby_layers_are_read_last_in_the_order_of_their_numbers() {
    let analysis = game_with_lobby_layers();
    let cost_after = |layers: LayerSet| {
        let rules = analysis.replays().of_layers(layers);
        rules.find(Kind::Vehicle, "TANK").unwrap().int(keys::techno::COST)
    };
    assert_eq!(cost_after(LayerSet::ALL), 249);
    // They are merged into the map, and read with it.
    assert_eq!(cost_after(LayerSet::through(LayerId::Lobby(170))), 249);
    assert_eq!(cost_after(LayerSet::before(LayerId::Lobby(170))), 1000);
    assert_eq!(cost_after(LayerSet::WITHOUT_LOBBY), 2000);
    assert_eq!(cost_after(LayerSet::GLOBAL), 1000);

    let trace = analysis.trace(Stack::Rules, "TANK", false);
    let lines = &trace.row("Cost").unwrap().assignments;
    assert_eq!(lines.len(), usize::from(LOBBY_LAYERS) + 2);
    let winner = lines.iter().find(|line| line.verdict == Verdict::Wins).unwrap();
    assert_eq!(winner.loc.layer, LayerId::Lobby(249));
}

#[test]
fn a_lobby_layer_is_edited_like_any_other() {
    let analysis = game_with_lobby_layers();
    let layer = LayerId::Lobby(170);
    let change = Editor::new(&analysis, &NoMaps).set(layer, "Blast", "Spread", "3").unwrap();
    assert_eq!(change.files.len(), 1);
    assert_eq!(
        change.after.game.layer(layer).unwrap().source.text(),
        "[TANK]\nCost=170\n\n[Blast]\nSpread=3\nVerses=1%,2%,3%,4%,5%\n"
    );
}
