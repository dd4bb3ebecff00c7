//! Seeded random clicks and keys.

use eframe::egui::accesskit::Action;
use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::{By, NodeT, Queryable};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::Window;
use crate::common::Mod;

/// These leave the game, start other programs, or write something that is no edit.
const SHUNNED: &[&str] = &[
    "text editor",
    "Browse",
    "Open",
    "Quit",
    "Recent",
    "Silence",
    "elsewhere",
    "Export…",
    "Save as",
    "Save patch",
    "Lay over",
    "Use another",
    "Compare with",
    "Engine release",
    "Hide old ones",
];
const KEYS: [Key; 7] =
    [Key::Enter, Key::Escape, Key::ArrowDown, Key::ArrowUp, Key::Delete, Key::F2, Key::Backspace];
const SHORTCUTS: [Key; 12] = [
    Key::Z,
    Key::Y,
    Key::D,
    Key::N,
    Key::M,
    Key::S,
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num7,
];

fn play(seed: u8, steps: usize) {
    let (game, mut random) = (Mod::sample(), TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let (mut window, mut has_edited) = (Window::open(&game), false);
    for _ in 0..steps {
        let (kind, pick) = (random.next_u32() % 10, random.next_u32() as usize);
        match kind {
            // Enter in the palette could run a shunned command.
            _ if window.shows("A team, unit, key, map or command") => {
                window.harness.key_press(Key::Escape);
            }
            0 => window.harness.key_press(KEYS[pick % KEYS.len()]),
            1 => window
                .harness
                .key_press_modifiers(Modifiers::COMMAND, SHORTCUTS[pick % SHORTCUTS.len()]),
            2 => window.harness.event(eframe::egui::Event::Text(
                ["3", "-1", "é;", "e", ",", "99999999999"][pick % 6].into(),
            )),
            _ => {
                let is_allowed = |node: &egui_kittest::Node<'_>| {
                    let (node, label) =
                        (node.accesskit_node(), node.accesskit_node().label().unwrap_or_default());
                    node.data().supports_action(Action::Click)
                        && !label.is_empty()
                        && !SHUNNED.iter().any(|word| label.contains(word))
                };
                let controls: Vec<_> =
                    window.harness.query_all(By::new()).filter(is_allowed).collect();
                // Later controls are those of the view or the dialog.
                controls[(pick % controls.len()).max(pick / 997 % controls.len())]
                    .click_accesskit();
            }
        }
        window.harness.run_steps(2);
        has_edited |= window.harness.state().workspace().undo_label().is_some();
    }
    (0..3).for_each(|_| _ = window.press(Modifiers::NONE, Key::Escape));
    for _ in 0..steps {
        if window.harness.state().workspace().undo_label().is_some() {
            window.ctrl(Key::Z);
        }
    }
    assert!(has_edited);
    assert_eq!(window.save(), [""; 0], "seed {seed}");
}

/// `RULESTACK_MONKEYS` asks for more seeds.
#[test]
fn random_use_never_panics_and_undo_restores_every_byte() {
    let seeds = std::env::var("RULESTACK_MONKEYS").map_or(3, |count| count.parse().unwrap());
    (0..seeds).for_each(|seed| play(seed, 300));
}
