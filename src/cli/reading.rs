//! Commands that only look.

use std::path::Path;

use serde::Serialize;
use serde_json::{Value, json};
use strum::IntoEnumIterator;

use super::{Failure, Output, remark};
use crate::ai::{Ai, AiKind, Team, plural};
use crate::analysis::{Analysis, Stack, Verdict};
use crate::balance::{Checksums, lobby_mismatch};
use crate::check::{Problem, misreadings};
use crate::game::{LayerSet, Loc, MapSource, file_name};
use crate::rules::BetweenGames;
use crate::schema::{TeamKey, TeamKeyType};
use crate::sync::both;
use crate::workspace::{OpenOptions, Workspace};

/// `file`, `path`, `line` and `inherited_from` added to a JSON object.
fn located(analysis: &Analysis, loc: Option<Loc>, mut object: Value) -> Value {
    let place = loc.and_then(|loc| analysis.game.place(loc));
    object["file"] = json!(place.as_ref().map(|place| place.file()));
    object["path"] = json!(place.as_ref().map(|place| place.path.to_string_lossy()));
    object["line"] = json!(place.as_ref().map(|place| place.line));
    object["inherited_from"] = json!(place.and_then(|place| place.inherited_from));
    object
}

pub(super) fn remark_on_misreadings(analysis: &Analysis, stack: Stack, is_relevant: impl Fn(&Problem) -> bool) {
    let problems: Vec<_> = misreadings(analysis, stack).into_iter().filter(is_relevant).collect();
    problems
        .iter()
        .take(5)
        .filter_map(|problem| Some((problem.place.as_ref()?, &problem.message)))
        .for_each(|(place, message)| remark(format!("note: {place}: {message}")));
    if problems.len() > 5 {
        remark(format!("note: `rulestack check` lists {} more.", problems.len() - 5));
    }
}

pub(super) fn get(workspace: &Workspace, section: &str, key: &str, output: &mut Output) -> Result<(), Failure> {
    let analysis = workspace.analysis();
    let traced = analysis.trace_key(section, key);
    let is_plain = traced.as_ref().is_ok_and(|row| {
        row.assignments.iter().any(|line| line.verdict == Verdict::Wins && Some(&line.text) == row.value.as_ref())
    });
    if !is_plain {
        let about = |text: &Option<String>, wanted: &str| {
            text.as_ref().is_none_or(|text| text.to_lowercase().contains(&wanted.to_lowercase()))
        };
        let is_rules_key = traced.as_ref().is_ok_and(|row| row.schema.is_some());
        remark_on_misreadings(analysis, if is_rules_key { Stack::Rules } else { Stack::Ai }, |problem| {
            about(&problem.section, section) && about(&problem.key, key)
                || problem.message.contains(&format!("[{section}]"))
        });
    }
    let row = traced?;
    let as_json = || {
        let line = |line: &crate::analysis::Assignment| {
            located(
                analysis,
                Some(line.loc),
                json!({ "value": line.text, "verdict": line.verdict.word(), "reason": analysis.reason(&line.verdict) }),
            )
        };
        let mut answer = located(analysis, row.source.map(|source| source.loc()), json!({ "value": row.value }));
        answer["between_games"] = json!(row.between_games.to_string());
        answer["assignments"] = row.assignments.iter().map(line).collect();
        answer
    };
    output.give(as_json, || {
        let source = row.source.map_or("the default".into(), |source| analysis.source_text(source));
        let mut lines = vec![match &row.value {
            Some(value) => format!("[{section}] {key} = {value}  ({source})"),
            None => format!("[{section}] {key} has no known value in a {}", analysis.scenario),
        }];
        for line in &row.assignments {
            let (place, reason) =
                (analysis.game.place(line.loc).map(|place| place.to_string()), analysis.reason(&line.verdict));
            lines.push(format!(
                "  {:<20} {:<12} {}{}",
                place.unwrap_or_default(),
                line.text,
                line.verdict.word(),
                reason.map(|reason| format!(": {reason}")).unwrap_or_default()
            ));
        }
        lines.extend(match row.between_games {
            BetweenGames::Resets | BetweenGames::Rewritten => vec![row.between_games.explanation().into()],
            BetweenGames::Leaks => {
                let leaks = analysis
                    .leaks()
                    .all
                    .iter()
                    .filter(|leak| leak.section.eq_ignore_ascii_case(section) && &*leak.key == key);
                leaks
                    .map(|leak| {
                        format!(
                            "It {}{}: {}.",
                            leak.verb(),
                            if leak.is_harmless { ", harmlessly" } else { "" },
                            leak.story()
                        )
                    })
                    .collect()
            }
        });
        lines.join("\n")
    });
    Ok(())
}

/// Written straight to text: a tree of values would take longer to build than the game does to load.
fn dump_json(ai: &Ai) -> impl Serialize {
    struct Keys<'a>(&'a Ai, &'a Team);
    impl Serialize for Keys<'_> {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let value = |key: TeamKey| match key.key_type() {
                TeamKeyType::Flag => Value::from(self.1.flag(key)),
                TeamKeyType::Number => Value::from(self.1.number(key)),
                TeamKeyType::Other => Value::from(self.0.team_value(self.1, key)),
            };
            serializer.collect_map(TeamKey::iter().map(|key| (key.name(), value(key))))
        }
    }
    #[derive(Serialize)]
    struct TeamJson<'a> {
        id: &'a str,
        keys: Keys<'a>,
    }
    #[derive(Serialize)]
    struct TriggerJson<'a> {
        id: &'a str,
        name: &'a str,
        team1: Option<&'a str>,
        team2: Option<&'a str>,
        condition: i32,
        object: Option<&'a str>,
        comparison: String,
        side: i32,
        weights: [i32; 3],
        skirmish: bool,
        difficulties: [bool; 3],
        enabled: bool,
    }
    #[derive(Serialize)]
    struct Dump<'a> {
        teams: Vec<TeamJson<'a>>,
        task_forces: Vec<Value>,
        scripts: Vec<Value>,
        triggers: Vec<TriggerJson<'a>>,
    }
    let force = |force: &crate::ai::TaskForce| {
        let members: Vec<_> = force.members().map(|member| (member.count, &*member.id)).collect();
        json!({ "id": &*force.head.id, "name": &*force.head.name, "group": force.group, "members": members })
    };
    let script = |script: &crate::ai::Script| {
        let lines: Vec<_> = script.lines.iter().map(|line| [line.mission, line.argument]).collect();
        json!({ "id": &*script.head.id, "name": &*script.head.name, "lines": lines })
    };
    let triggers = ai.triggers.all().iter().map(|trigger| TriggerJson {
        id: &trigger.head.id,
        name: &trigger.head.name,
        team1: trigger.teams[0].map(|team| &*ai[team].head.id),
        team2: trigger.teams[1].map(|team| &*ai[team].head.id),
        condition: trigger.condition,
        object: trigger.object.map(|object| &*ai.rules[object].id),
        comparison: trigger.comparison.to_string(),
        side: trigger.side,
        weights: trigger.weights,
        skirmish: trigger.in_skirmish,
        difficulties: crate::schema::Difficulty::ALL.map(|level| trigger.is_for(level)),
        enabled: trigger.is_enabled,
    });
    Dump {
        teams: ai.teams.all().iter().map(|team| TeamJson { id: &team.head.id, keys: Keys(ai, team) }).collect(),
        task_forces: ai.task_forces.all().iter().map(force).collect(),
        scripts: ai.scripts.all().iter().map(script).collect(),
        triggers: triggers.collect(),
    }
}

pub(super) fn dump(workspace: &Workspace, output: &mut Output) {
    let (analysis, ai) = (workspace.analysis(), workspace.analysis().ai());
    let of_kind = |kind: AiKind| {
        let lines = ai
            .handles(kind)
            .map(|handle| format!("  {:<24} {}: {}\n", ai.head(handle).id, ai.head(handle).name, ai.summary(handle)));
        format!("{}\n{}", plural(ai.count(kind), &kind.to_string()), lines.collect::<String>())
    };
    let is_in_ai = |problem: &Problem| problem.loc.is_some_and(|loc| LayerSet::AI.contains(loc.layer));
    both(
        || output.give(|| dump_json(ai), || AiKind::EDITABLE.map(of_kind).join("\n")),
        || remark_on_misreadings(analysis, Stack::Ai, is_in_ai),
    );
}

pub(super) fn diff(workspace: &Workspace, output: &mut Output) {
    let analysis = workspace.analysis();
    let multiplayer = LayerSet::of(&[crate::game::LayerId::Multiplayer, crate::game::LayerId::MultiplayerFs]);
    remark_on_misreadings(analysis, Stack::Rules, |problem| {
        problem.loc.is_some_and(|loc| multiplayer.contains(loc.layer))
    });
    let (changes, leaks) = (analysis.mode_differences(), &analysis.leaks().all);
    let as_json = || {
        let changes = changes.iter().map(|change| {
            json!({ "section": &*change.section, "key": &*change.key, "campaign": change.values[0], "skirmish": change.values[1], "implied": change.is_implied })
        });
        let leaks = leaks.iter().map(|leak| {
            let fields = json!({ "section": &*leak.section, "key": &*leak.key, "fresh": leak.fresh, "leaked": leak.leaked, "certain": leak.is_certain, "harmless": leak.is_harmless });
            located(analysis, Some(leak.loc), fields)
        });
        json!({ "changes": changes.collect::<Value>(), "leaks": leaks.collect::<Value>() })
    };
    output.give(as_json, || {
        let changed = changes.iter().map(|change| {
            let [campaign, skirmish] = change.values.each_ref().map(|value| value.as_deref().unwrap_or("not set"));
            format!(
                "  [{}] {}: {campaign} -> {skirmish}{}\n",
                change.section,
                change.key,
                if change.is_implied { " (implied)" } else { "" }
            )
        });
        let leaked = leaks.iter().map(|leak| {
            let harmless = if leak.is_harmless { " (harmless)" } else { "" };
            format!(
                "  [{}] {} {} from {}: {}{harmless}\n",
                leak.section,
                leak.key,
                leak.verb(),
                analysis.game.name(leak.loc.layer),
                leak.story()
            )
        });
        let (changed, leaked): (String, String) = (changed.collect(), leaked.collect());
        format!(
            "{} from campaign to skirmish\n{changed}\n{}\n{leaked}",
            plural(changes.len(), "difference"),
            plural(leaks.len(), "leak")
        )
    });
}

pub(super) fn maps(workspace: &Workspace, output: &mut Output) {
    let listed = workspace.maps().list();
    listed.iter().filter_map(|map| map.as_ref().err()).for_each(|error| remark(format!("note: {error}")));
    let as_json = || {
        let maps = listed.iter().flatten().map(|map| {
            let (file, path, mode) = (file_name(&map.path), map.path.to_string_lossy(), map.mode.to_string());
            json!({ "file": file, "path": path, "name": map.name, "mode": mode, "start_positions": map.start_positions, "overrides": map.overrides })
        });
        json!({ "maps": maps.collect::<Value>() })
    };
    output.give(as_json, || {
        let lines = listed.iter().flatten().map(|map| {
            let path = map.path.strip_prefix(workspace.root()).unwrap_or(&map.path).display().to_string();
            format!(
                "  {path:<48} {:<9} {:<18} {}\n",
                map.mode,
                plural(map.start_positions, "start position"),
                map.name.as_deref().unwrap_or_default()
            )
        });
        format!("{}\n{}", plural(listed.iter().flatten().count(), "map"), lines.collect::<String>())
    });
}

pub(super) fn checksum(workspace: &Workspace, against: Option<&Path>, output: &mut Output) -> Result<(), Failure> {
    let (game, firestorm) = (&workspace.analysis().game, workspace.analysis().scenario.firestorm);
    let other =
        against.map(|folder| Workspace::open(folder, OpenOptions::default(), workspace.store().clone())).transpose()?;
    let mismatches = other.map(|other| lobby_mismatch(game, &other.analysis().game, firestorm));
    let sums = Checksums::of(game, firestorm).named();
    let as_json = || {
        let mut answer: Value = sums.iter().cloned().collect();
        let differences = mismatches.iter().flatten().map(|found| json!({ "file": game.name(found.layer), "section": found.section, "ours": found.ours, "theirs": found.theirs }));
        mismatches.iter().for_each(|_| answer["differences"] = differences.clone().collect());
        answer
    };
    output.give(as_json, || {
        let verdict =
            mismatches.as_ref().filter(|found| found.is_empty()).map(|_| "The lobby would let that player in.".into());
        let differences = mismatches.iter().flatten().map(|found| format!("{}: {found}", game.name(found.layer)));
        sums.iter()
            .map(|(name, sum)| format!("{name:<6}{sum}"))
            .chain(differences)
            .chain(verdict)
            .collect::<Vec<_>>()
            .join("\n")
    });
    Ok(())
}
