//! Runs the checks on `game.ini` with a few lines changed.

use ini::Ini;
use rulestack::engine::Release;
use rulestack::insight::check::{Problem, Silenced, check};
use rulestack::model::analysis::Analysis;
use rulestack::model::game::{Game, LayerId, ScenarioChoice};

/// One mistake that a check has to find, and a change that looks like it but is sound.
///
/// Both are changes with a space between them. `Pop.ROF=0` sets a key of the rules, and `Pop.ROF=`
/// removes it. A change that begins with `ai:`, `mp:`, `map:` or `art:` goes to that file instead.
pub(super) struct Case {
    pub code: &'static str,
    pub mistake: &'static str,
    pub near_miss: &'static str,
}

pub(super) const fn case(
    code: &'static str,
    mistake: &'static str,
    near_miss: &'static str,
) -> Case {
    Case { code, mistake, near_miss }
}

fn apply(text: &mut Ini, change: &str) {
    let (name, value) = change.split_once('=').unwrap();
    let (section, key) = name.split_once('.').unwrap();
    if value.is_empty() {
        text.delete_from(Some(section), key).unwrap();
    } else {
        text.set_to(Some(section), key.into(), value.into());
    }
}

fn written(text: &Ini) -> String {
    let mut bytes = Vec::new();
    text.write_to_policy(&mut bytes, ini::EscapePolicy::Nothing).unwrap();
    String::from_utf8(bytes).unwrap()
}

pub(super) fn game_after(changes: &str, release: Release) -> Analysis {
    let mut rules = Ini::load_from_str(include_str!("game.ini")).unwrap();
    let mut others = [
        ("ai:", LayerId::Ai),
        ("mp:", LayerId::Multiplayer),
        ("map:", LayerId::Map),
        ("art:", LayerId::Art),
    ]
    .map(|(prefix, layer)| (prefix, layer, Ini::new()));
    let changes = &format!("art:WALL.ToOverlay=FENCE {changes}");
    for change in changes.split_whitespace() {
        match others.iter_mut().find(|(prefix, ..)| change.starts_with(prefix)) {
            Some((prefix, _, text)) => apply(text, &change[prefix.len()..]),
            None => apply(&mut rules, change),
        }
    }

    let mut texts = vec![(LayerId::Rules, written(&rules))];
    for (prefix, layer, text) in &others {
        if changes.contains(prefix) {
            texts.push((*layer, written(text)));
        }
    }
    let texts: Vec<(LayerId, &str)> = texts.iter().map(|(layer, text)| (*layer, &**text)).collect();
    let game = Game::from_texts(release.engine(), &texts);
    Analysis::new(game.clone(), game.scenario(ScenarioChoice::default()))
}

pub(super) fn problems_of(code: &str, analysis: &Analysis) -> Vec<Problem> {
    let mut problems = check(analysis, &Silenced::default());
    problems.retain(|problem| problem.check.code == code);
    problems
}
